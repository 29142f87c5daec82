#include "backends/opencl/driver/time_limit.hpp"

#include <atomic>
#include <future>

#include "core/os/host_process.hpp"
#include "core/os/threads.hpp"

namespace ballast::opencl {
namespace {

thread_local int open_limits = 0;

// This list only grows, and is never freed.
struct HungDevice {
  cl_device_id device;
  const HungDevice* next;
};
std::atomic<const HungDevice*> hung_devices{nullptr};

// The time is counted in short waits, so that a process that was suspended loses only one of them.
bool ends_in_time(const std::future<void>& done) {
  constexpr std::chrono::seconds tick{1};
  for (auto left = hanging_time; left.count() > 0; left -= tick) {
    if (done.wait_for(tick) == std::future_status::ready) return true;
  }
  return false;
}

}  // namespace

TimeLimit::TimeLimit() { ++open_limits; }
TimeLimit::~TimeLimit() { --open_limits; }
bool TimeLimit::applies() { return open_limits > 0; }

void run_bounded(cl_device_id device, std::function<void()> work) {
  if (!TimeLimit::applies() || holds_loader_lock()) return work();
  if (has_hung(device)) throw Error(Status::failed, "the driver has hung in another self-check");
  const auto task = std::make_shared<std::packaged_task<void()>>(std::move(work));
  std::future<void> done = task->get_future();
  std::thread thread;
  try {
    thread = background_thread(in_this_threads_locale([task] { (*task)(); }));
  } catch (const std::system_error&) {
    // A process that is short of threads goes without the limit.
    (*task)();
  }
  if (!ends_in_time(done)) {
    thread.detach();
    auto* const entry = new HungDevice{device, hung_devices};
    while (!hung_devices.compare_exchange_weak(entry->next, entry)) continue;
    throw Hang();
  }
  if (thread.joinable()) thread.join();
  done.get();
}

bool has_hung(cl_device_id device) {
  for (const HungDevice* entry = hung_devices; entry != nullptr; entry = entry->next) {
    if (entry->device == device) return true;
  }
  return false;
}

}  // namespace ballast::opencl
