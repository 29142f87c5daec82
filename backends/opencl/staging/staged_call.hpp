#pragma once

#include <memory>
#include <vector>

#include "backends/opencl/driver/device.hpp"
#include "backends/opencl/staging/host_window.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// A call with its host operands moved to device buffers. The host's output changes only in `commit`, which cannot fail.
class StagedCall {
 public:
  StagedCall(const Call& call, Device& device, Sequence& sequence);
  StagedCall(const StagedCall&) = delete;
  StagedCall& operator=(const StagedCall&) = delete;
  ~StagedCall();

  [[nodiscard]] const Call& on_device() const { return call_; }
  // Whether any operand is in host memory, which makes the call synchronous.
  [[nodiscard]] bool has_host_operands() const { return !copies_.empty() || !read_in_place_.empty(); }

  void upload();
  void download();
  // After the sequence has finished.
  void commit() const noexcept;

 private:
  struct Copy {
    View host;
    View staging;
    Index bytes;
    bool is_read;
    bool is_written;
    std::unique_ptr<std::byte[]> memory;
    BufferPool::Lease block;
  };

  void stage(View& view, bool is_read, bool is_written, Device& device);
  bool read_in_place(View& view, const Device& device);

  Call call_;
  Sequence& sequence_;
  std::vector<Copy> copies_;
  std::vector<HostWindow> read_in_place_;
};

}  // namespace ballast::opencl
