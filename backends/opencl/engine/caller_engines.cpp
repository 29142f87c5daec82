#include "backends/opencl/engine/caller_engines.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <map>
#include <set>

#include "backends/opencl/device/host_process.hpp"
#include "support/call_facts.hpp"
#include "support/threads.hpp"

namespace ballast::opencl {

using Clock = std::chrono::steady_clock;

struct ContextEntry {
  std::map<cl_device_id, std::shared_ptr<Engine>> engines;
  std::set<cl_mem> buffers;
  Clock::time_point last_seen;
};

namespace {

// A caller that frees all its buffers between two steps should not pay for new self-checks each time.
constexpr std::chrono::milliseconds grace{500};

// The process must not take the driver apart while another thread hands objects back to it.
void release_before_exit(std::unique_ptr<ContextEntry> entry) {
  static std::mutex releasing;
  const std::lock_guard lock(releasing);
  std::atexit([] {
    if (!was_forked()) const std::lock_guard wait(releasing);
  });
  if (driver_is_gone()) static_cast<void>(entry.release());  // NOLINT(bugprone-unused-return-value)
  entry.reset();
}

}  // namespace

// The driver calls back with its own locks held, so nothing calls the driver while it holds this mutex.
struct CallerEngines::Registry {
  std::mutex mutex;
  std::condition_variable changed;
  std::map<cl_context, ContextEntry> contexts;
  bool closing = false;

  void forget(cl_mem buffer) {
    const std::lock_guard lock(mutex);
    for (auto& [context, entry] : contexts) {
      if (entry.buffers.erase(buffer) == 0 || !entry.buffers.empty()) continue;
      entry.last_seen = Clock::now();
      changed.notify_one();
    }
  }

  void reap() {
    std::unique_lock lock(mutex);
    while (!closing) {
      const auto due = [](const auto& item) {
        return item.second.buffers.empty() ? item.second.last_seen + grace : Clock::time_point::max();
      };
      const auto first = std::ranges::min_element(contexts, {}, due);
      if (first == contexts.end() || !first->second.buffers.empty()) {
        changed.wait(lock);
      } else if (due(*first) > Clock::now()) {
        changed.wait_until(lock, due(*first));
      } else {
        auto entry = std::make_unique<ContextEntry>(std::move(contexts.extract(first).mapped()));
        lock.unlock();
        release_before_exit(std::move(entry));
        lock.lock();
      }
    }
  }
};

CallerEngines::CallerEngines() : registry_(std::make_shared<Registry>()) {}

CallerEngines::~CallerEngines() {
  std::unique_lock lock(registry_->mutex);
  registry_->closing = true;
  const auto contexts = std::exchange(registry_->contexts, {});
  lock.unlock();
  registry_->changed.notify_one();
  if (reaper_.joinable()) reaper_.join();
}

std::shared_ptr<Engine> CallerEngines::for_call(const Call& call, const Maker& make) {
  const compute::command_queue queue(static_cast<cl_command_queue>(call.queue->queue));
  auto* const context = queue.get_info<cl_context>(CL_QUEUE_CONTEXT);
  auto* const device = queue.get_info<cl_device_id>(CL_QUEUE_DEVICE);
  if (!reaper_.joinable()) reaper_ = background_thread([registry = registry_] { guarded([&] { registry->reap(); }); });
  for (const View* view : {&call.a, &call.b, &call.c}) {
    const bool is_used = view == &call.c || reads_inputs(call) || call.writes_b();
    if (is_used && view->memory == Memory::opencl && !view->empty()) watch(static_cast<cl_mem>(view->data), context);
  }

  std::unique_lock lock(registry_->mutex);
  std::shared_ptr<Engine> engine = registry_->contexts[context].engines[device];
  if (!engine) {
    lock.unlock();
    engine = make(compute::context(context), compute::device(device));
    lock.lock();
  }
  ContextEntry& entry = registry_->contexts[context];
  entry.engines[device] = engine;
  entry.last_seen = Clock::now();
  if (entry.buffers.empty()) registry_->changed.notify_one();
  return engine;
}

void CallerEngines::watch(cl_mem buffer, cl_context context) {
  std::unique_lock lock(registry_->mutex);
  if (!registry_->contexts[context].buffers.insert(buffer).second) return;
  lock.unlock();
  using Watcher = std::weak_ptr<Registry>;
  const auto on_death = [](cl_mem dead, void* data) {
    const std::unique_ptr<Watcher> watcher(static_cast<Watcher*>(data));
    if (const auto registry = watcher->lock(); registry && !was_forked()) registry->forget(dead);
  };
  auto* const watcher = new Watcher(registry_);
  if (clSetMemObjectDestructorCallback(buffer, on_death, watcher) != CL_SUCCESS) on_death(buffer, watcher);
}

}  // namespace ballast::opencl
