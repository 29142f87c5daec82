#pragma once

#include <array>

#include "backends/opencl/device/device.hpp"

namespace ballast::test {

// The device that BALLAST_DEVICE names, in a context that no plugin owns.
opencl::Device& callers_device();

// A call on Operands in host memory, moved to buffers of that context, padding and all.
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
