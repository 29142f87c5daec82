#pragma once

#include <array>

#include "tests/device/callers_device.hpp"

namespace ballast::test {

// Copies a call's host Operands, including their padding, into OpenCL buffers that the caller owns.
class BufferedCall {
 public:
  explicit BufferedCall(const Call& on_host);
  BufferedCall(const BufferedCall&) = delete;
  BufferedCall& operator=(const BufferedCall&) = delete;

  [[nodiscard]] const Call& call() const { return call_; }
  void upload_output();
  void download_output();

 private:
  Call call_;
  void* host_output_;
  ballast_queue queue_;
  std::array<boost::compute::buffer, 3> buffers_;
};

}  // namespace ballast::test
