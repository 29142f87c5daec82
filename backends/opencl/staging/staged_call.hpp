#pragma once

#include <boost/container/static_vector.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "backends/opencl/driver/device.hpp"
#include "backends/opencl/staging/host_window.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// Moves a call's host operands to device buffers. The host's output changes only in `commit`, which cannot fail.
class StagedCall {
 public:
  // `call` must outlive this object.
  StagedCall(const Call& call, Device& device, Sequence& sequence);
  StagedCall(const StagedCall&) = delete;
  StagedCall& operator=(const StagedCall&) = delete;
  ~StagedCall();

  [[nodiscard]] const Call& on_device() const { return call_ ? *call_ : original_; }
  // Returns whether any operand is in host memory, which makes the call synchronous.
  [[nodiscard]] bool has_host_operands() const { return !copies_.empty() || !read_in_place_.empty(); }

  void upload();
  void download();
  // Copies the results to the host's operands. Call it after the sequence has finished.
  void commit() noexcept;

 private:
  struct Copy {
    View host;
    View staging;
    Index bytes;
    bool is_read;
    bool is_written;
    BufferPool::Lease block;
    // One of these two holds the staging memory.
    std::optional<Spares<PinnedBuffer>::Lease> page{};
    std::unique_ptr<std::byte[]> memory{};
  };

  void stage(View& view, bool is_read, bool is_written, Device& device);
  bool read_in_place(View& view, const Device& device);

  const Call& original_;
  std::optional<Call> call_;  // This is empty if no operand is in host memory.
  Sequence& sequence_;
  bool is_committed_ = false;
  boost::container::static_vector<Copy, 3> copies_;
  std::vector<HostWindow> read_in_place_;
};

}  // namespace ballast::opencl
