#include "backends/opencl/staging/host_window.hpp"

#include <map>
#include <mutex>
#include <new>

#include "core/integers.hpp"
#include "core/layout.hpp"
#include "core/view_facts.hpp"

namespace ballast::opencl {
namespace {

constexpr Index page_bytes = 4096;

// Tracks the ranges of host memory that windows cover. A forked child never gets here, as it does not use the driver.
class Claims {
 public:
  static Claims& of_process() {
    static auto* const claims = new Claims;
    return *claims;
  }

  bool add(std::span<std::byte> extent) {
    std::byte* const end = extent.data() + extent.size();
    const std::lock_guard lock(mutex_);
    const auto after = ends_.lower_bound(end);
    if (after != ends_.begin() && std::less()(extent.data(), std::prev(after)->second)) return false;
    ends_.emplace(extent.data(), end);
    return true;
  }

  void remove(std::byte* first) {
    const std::lock_guard lock(mutex_);
    ends_.erase(first);
  }

 private:
  std::mutex mutex_;
  std::map<std::byte*, std::byte*> ends_;  // This maps the start of each range to its end.
};

}  // namespace

void HostWindow::Free::operator()(std::byte* memory) const { ::operator delete (memory, std::align_val_t{page_bytes}); }

void HostWindow::Unclaim::operator()(std::byte* first) const { Claims::of_process().remove(first); }

std::span<std::byte> HostWindow::extent_of(const View& view, Index batch_count) {
  const Range used = footprint(view, batch_count);
  std::byte* const first = host_address(view, used.begin);
  return {first - reinterpret_cast<std::uintptr_t>(first) % page_bytes, host_address(view, used.end)};
}

HostWindow::HostWindow(const compute::context& context, const View& view, Index batch_count) : view_(view) {
  const std::span<std::byte> extent = extent_of(view, batch_count);
  view_.offset = (host_address(view, view.offset) - extent.data()) / bytes_of(view.type);
  if (Claims::of_process().add(extent)) {
    claimed_.reset(extent.data());
    view_.data = extent.data();
  } else {
    copy_.reset(static_cast<std::byte*>(
        ::operator new (round_up(std::ssize(extent), page_bytes), std::align_val_t{page_bytes})));
    view_.data = copy_.get();
    copy_stored(view, view_, batch_count);
  }
  buffer_ = compute::buffer(context, extent.size(), CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, view_.data);
  view_.memory = Memory::opencl;
  view_.data = buffer_.get();
}

}  // namespace ballast::opencl
