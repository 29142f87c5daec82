#include "backends/opencl/entry/caller_engines.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <map>
#include <set>
#include <vector>

#include "backends/opencl/driver/host_process.hpp"
#include "core/call_facts.hpp"
#include "core/threads.hpp"

namespace ballast::opencl {

using Clock = std::chrono::steady_clock;

namespace {

// A caller that frees all its buffers between two steps should not pay for new scratch memory each time.
constexpr Clock::duration first_pause = std::chrono::milliseconds(500);
constexpr Clock::duration longest_pause = std::chrono::seconds(16);
constexpr Index most_idle_contexts = 32;

using EnginesByDevice = std::map<cl_device_id, std::shared_ptr<Engine>>;

// The process must not take the driver apart while another thread hands objects back to it.
void use_driver_before_exit(const std::function<void()>& action) {
  static auto* const in_use = new std::mutex;
  [[maybe_unused]] static const int registered = std::atexit([] {
    if (!was_forked()) const std::lock_guard wait(*in_use);
  });
  const std::lock_guard lock(*in_use);
  if (!driver_is_gone()) guarded(action);
}

// Some drivers count a context's queues and programs among its references, and others only what is retained by name.
bool counts_objects(const compute::context& context) {
  const auto before = context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT);
  const auto probe = compute::program::create_with_source(" ", context);
  return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT) > before;
}

// Frees the engines' memory, and says whether anyone else still holds their context.
bool rest(const EnginesByDevice& engines) {
  if (engines.empty()) return false;
  constexpr Index handles = 3;  // of the device, its programs and its pool
  const compute::context& context = engines.begin()->second->device().context;
  const bool with_objects = counts_objects(context);
  Index own = 0;
  for (const auto& [device, engine] : engines) {
    engine->release_idle();
    own += handles + (with_objects ? 1 + engine->device().programs.count() : 0);
  }
  return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT) > own;
}

}  // namespace

// The driver calls back with its own locks held, so nothing calls the driver while it holds this mutex.
struct CallerEngines::Registry {
  struct Entry {
    EnginesByDevice engines;
    std::set<cl_mem> buffers;
    Clock::time_point last_seen;
    Clock::time_point next_look;  // counts while there are no buffers
  };
  using Contexts = std::map<cl_context, Entry>;

  std::mutex mutex;
  std::condition_variable changed;
  Contexts contexts;
  bool closing = false;

  void touch(Entry& entry) {
    if (!entry.buffers.empty()) return;
    entry.last_seen = Clock::now();
    entry.next_look = entry.last_seen + first_pause;
    changed.notify_one();
  }

  // A caller that makes a new context has often just released another.
  void look_at_all_now() {
    for (auto& [context, entry] : contexts) entry.next_look = {};
    changed.notify_one();
  }

  void forget(cl_mem buffer) {
    const std::lock_guard lock(mutex);
    for (auto& [context, entry] : contexts) {
      if (entry.buffers.erase(buffer) > 0) touch(entry);
    }
  }

  void reap() {
    std::unique_lock lock(mutex);
    while (!closing && !driver_is_gone()) {
      const Index idle = std::ranges::count_if(contexts, [](const auto& item) { return item.second.buffers.empty(); });
      const auto next = earliest_idle(&Entry::next_look);
      if (idle == 0) {
        changed.wait(lock);
      } else if (const Clock::time_point due = next->second.next_look; due <= Clock::now()) {
        look_at(next->first, lock);
      } else if (idle > most_idle_contexts) {
        drop(earliest_idle(&Entry::last_seen), lock);
      } else {
        changed.wait_until(lock, due);
      }
    }
  }

 private:
  Contexts::iterator earliest_idle(Clock::time_point Entry::*time) {
    return std::ranges::min_element(contexts, {}, [&](const auto& item) {
      return item.second.buffers.empty() ? item.second.*time : Clock::time_point::max();
    });
  }

  // Nothing says when the caller releases the context, so the looks go on, ever more seldom.
  void look_at(cl_context context, std::unique_lock<std::mutex>& lock) {
    Entry& entry = contexts.at(context);
    const Clock::time_point seen = entry.last_seen;
    entry.next_look = Clock::now() + std::clamp(Clock::now() - seen, first_pause, longest_pause);
    EnginesByDevice engines = entry.engines;
    lock.unlock();
    bool is_held = true;
    use_driver_before_exit([&] { is_held = rest(std::exchange(engines, {})); });
    lock.lock();
    const auto found = contexts.find(context);
    if (!is_held && found != contexts.end() && found->second.buffers.empty() && found->second.last_seen == seen)
      drop(found, lock);
  }

  void drop(Contexts::iterator place, std::unique_lock<std::mutex>& lock) {
    Contexts::node_type dropped = contexts.extract(place);
    lock.unlock();
    use_driver_before_exit([&] { dropped = {}; });
    lock.lock();
    // The process is ending, and the engines stay for good.
    if (dropped) abandoned_.push_back(std::move(dropped));
  }

  std::vector<Contexts::node_type> abandoned_;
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
  std::shared_ptr<Engine> engine;
  if (const EnginesByDevice& known = registry_->contexts[context].engines; known.contains(device)) {
    engine = known.at(device);
  } else {
    registry_->look_at_all_now();
    lock.unlock();
    engine = make(compute::context(context), compute::device(device));
    lock.lock();
  }
  Registry::Entry& entry = registry_->contexts[context];
  entry.engines[device] = engine;
  registry_->touch(entry);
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
