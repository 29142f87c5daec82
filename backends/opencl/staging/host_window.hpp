#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include "backends/opencl/driver/compute.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Wraps an input in host memory in a buffer, so that a device with shared memory reads it in place.
//
// OpenCL leaves buffers over overlapping host memory undefined. So an input whose pages are in another window of this
// process is copied first, in the same layout, which keeps the result the same whichever thread came first.
class HostWindow {
 public:
  // Returns the memory that a window on `view` spans. It starts on a page boundary, because kernels rely on aligned
  // buffers, and the start of a page is readable if any of it is.
  static std::span<std::byte> extent_of(const View& view, Index batch_count);

  HostWindow(const compute::context& context, const View& view, Index batch_count);

  [[nodiscard]] const View& on_device() const { return view_; }

 private:
  struct Unclaim {
    void operator()(std::byte* first) const;
  };
  struct Free {
    void operator()(std::byte* memory) const;
  };

  // One of these two holds the memory, which outlasts the buffer.
  std::unique_ptr<std::byte, Unclaim> claimed_;
  std::unique_ptr<std::byte, Free> copy_;
  compute::buffer buffer_;
  View view_;
};

}  // namespace ballast::opencl
