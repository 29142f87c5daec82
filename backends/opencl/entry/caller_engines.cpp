#include "backends/opencl/entry/caller_engines.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <map>
#include <unordered_map>
#include <vector>

#include "core/call_facts.hpp"
#include "core/os/host_process.hpp"
#include "core/os/threads.hpp"

namespace ballast::opencl {

using Clock = std::chrono::steady_clock;

namespace {

// A caller that frees all its buffers between two steps should not pay for new scratch memory each time.
constexpr Clock::duration first_pause = std::chrono::milliseconds(500);
constexpr Clock::duration longest_pause = std::chrono::seconds(16);
constexpr Index most_idle_contexts = 32;

using EnginesByDevice = std::map<cl_device_id, std::shared_ptr<Engine>>;

// Runs `action` and holds up exit meanwhile, so that the driver is not torn down while this thread releases objects.
void use_driver_before_exit(const std::function<void()>& action) {
  static auto* const in_use = new std::mutex;
  [[maybe_unused]] static const int registered = std::atexit([] {
    if (!threads_are_gone()) const std::lock_guard wait(*in_use);
  });
  const std::lock_guard lock(*in_use);
  if (!driver_is_gone()) guarded(action);
}

// Returns whether a context's reference count includes its queues and programs. Some drivers count only explicit
// retains.
bool counts_objects(const compute::context& context) {
  const auto before = context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT);
  const auto probe = compute::program::create_with_source(" ", context);
  return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT) > before;
}

// Frees the engines' idle memory, and returns whether anyone else still holds their context.
bool rest(const EnginesByDevice& engines) {
  if (engines.empty()) return false;
  constexpr Index handles = 3;  // The Device, its Programs and its BufferPool each hold one.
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

// The driver runs callbacks with its own locks held, so no code may call the driver while it holds `mutex`.
struct CallerEngines::Registry {
  struct Entry {
    EnginesByDevice engines;
    Index live_buffers = 0;
    Clock::time_point last_seen;
    Clock::time_point next_look;  // The reaper checks the context at this time, if it has no live buffers.
  };
  using Contexts = std::map<cl_context, Entry>;

  std::mutex mutex;
  std::condition_variable changed;
  Contexts contexts;
  std::unordered_map<cl_mem, BufferFacts> buffers;
  bool closing = false;

  void touch(Entry& entry) {
    if (entry.live_buffers > 0) return;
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
    const auto known = buffers.extract(buffer);
    if (!known || closing) return;
    Entry& entry = contexts.at(known.mapped().context);
    if (--entry.live_buffers == 0 && entry.engines.empty()) {
      contexts.erase(known.mapped().context);
    } else {
      touch(entry);
    }
  }

  void reap() {
    std::unique_lock lock(mutex);
    while (!closing && !driver_is_gone()) {
      const Index idle =
          std::ranges::count_if(contexts, [](const auto& item) { return item.second.live_buffers == 0; });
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
      return item.second.live_buffers == 0 ? item.second.*time : Clock::time_point::max();
    });
  }

  // OpenCL does not report when the caller releases a context, so this polls at growing intervals.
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
    if (!is_held && found != contexts.end() && found->second.live_buffers == 0 && found->second.last_seen == seen)
      drop(found, lock);
  }

  void drop(Contexts::iterator place, std::unique_lock<std::mutex>& lock) {
    Contexts::node_type dropped = contexts.extract(place);
    lock.unlock();
    use_driver_before_exit([&] { dropped = {}; });
    lock.lock();
    // If the process is exiting, the engines cannot be released and are kept forever.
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

CallerObjects CallerEngines::objects_of(const Call& call) {
  CallerObjects objects;
  // A new queue may reuse the address of a released one without notice, so a queue's properties cannot be cached.
  auto* const queue = static_cast<cl_command_queue>(call.queue->queue);
  require_success(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &objects.context, nullptr));
  require_success(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &objects.device, nullptr));
  const std::array handles{call.a.data, call.b.data, call.c.data};
  std::array<bool, 3> is_missing = operands_in_buffers(call);
  {
    const std::lock_guard lock(registry_->mutex);
    for (std::size_t slot = 0; slot < handles.size(); ++slot) {
      const auto known =
          is_missing[slot] ? registry_->buffers.find(static_cast<cl_mem>(handles[slot])) : registry_->buffers.end();
      if (known == registry_->buffers.end()) continue;
      objects.buffers[slot] = known->second;
      is_missing[slot] = false;
    }
    if (const auto entry = registry_->contexts.find(objects.context); entry != registry_->contexts.end()) {
      const EnginesByDevice& engines = entry->second.engines;
      if (const auto known = engines.find(objects.device); known != engines.end()) objects.engine = known->second;
      registry_->touch(entry->second);
    }
  }
  for (std::size_t slot = 0; slot < handles.size(); ++slot) {
    if (is_missing[slot]) objects.buffers[slot] = watch(static_cast<cl_mem>(handles[slot]));
  }
  return objects;
}

std::shared_ptr<Engine> CallerEngines::keep(const CallerObjects& objects, std::shared_ptr<Engine> engine) {
  reaper_started_.run(
      [this] { reaper_ = background_thread([registry = registry_] { guarded([&] { registry->reap(); }); }); });
  const std::lock_guard lock(registry_->mutex);
  registry_->look_at_all_now();
  Registry::Entry& entry = registry_->contexts[objects.context];
  registry_->touch(entry);
  return entry.engines.try_emplace(objects.device, engine).first->second;
}

std::vector<std::shared_ptr<Engine>> CallerEngines::all() const {
  std::vector<std::shared_ptr<Engine>> engines;
  const std::lock_guard lock(registry_->mutex);
  for (const auto& [context, entry] : registry_->contexts) {
    for (const auto& [device, engine] : entry.engines) engines.push_back(engine);
  }
  return engines;
}

BufferFacts CallerEngines::watch(cl_mem buffer) {
  const BufferFacts facts = facts_of(buffer);
  std::unique_lock lock(registry_->mutex);
  Registry::Entry& entry = registry_->contexts[facts.context];
  if (!registry_->buffers.emplace(buffer, facts).second) return facts;
  ++entry.live_buffers;
  lock.unlock();
  using Watcher = std::weak_ptr<Registry>;
  const auto on_death = [](cl_mem dead, void* data) {
    const std::unique_ptr<Watcher> watcher(static_cast<Watcher*>(data));
    if (const auto registry = watcher->lock(); registry && !threads_are_gone()) registry->forget(dead);
  };
  auto* const watcher = new Watcher(registry_);
  if (clSetMemObjectDestructorCallback(buffer, on_death, watcher) != CL_SUCCESS) on_death(buffer, watcher);
  return facts;
}

}  // namespace ballast::opencl
