#include "backends/opencl/engines.hpp"

#include <algorithm>

#include "backends/opencl/device/host_process.hpp"
#include "backends/opencl/ladder/rungs.hpp"

namespace ballast::opencl {
namespace {

// An engine keeps its context alive, so a host that makes context after context must not pile them up.
constexpr std::size_t most_caller_contexts = 8;

ballast_device description_of(const FoundDevice& found, bool selected) {
  const DeviceInfo& info = found.info;
  const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0U; };
  return {.size = sizeof(ballast_device),
          .kind = static_cast<std::uint32_t>(info.identity.kind),
          .flags = flag(selected, BALLAST_DEVICE_SELECTED) | flag(info.has_float64, BALLAST_DEVICE_HAS_FLOAT64),
          .compute_units = static_cast<std::uint32_t>(info.compute_units),
          .memory_bytes = static_cast<std::uint64_t>(info.memory_bytes),
          .name = info.identity.name.c_str(),
          .vendor = found.vendor.c_str(),
          .platform = info.identity.platform.c_str(),
          .driver = info.identity.driver.c_str()};
}

}  // namespace

std::unique_lock<std::recursive_mutex> Engines::lock() {
  // First, since in a forked child the lock may belong to a thread that is not there.
  if (const auto reason = driver_is_gone()) throw Error(Status::failed, "{}", *reason);
  return std::unique_lock(mutex_);
}

void Engines::discover() {
  if (discovery_failure_) throw Error(*discovery_failure_);
  if (!devices_.empty()) return;
  try {
    devices_ = find_devices(host_.log());
  } catch (const Error& error) {
    discovery_failure_ = error;
    throw;
  }
  selected_ = select_device(devices_, host_.settings().device, host_.log());
  for (const FoundDevice& found : devices_)
    descriptions_.push_back(description_of(found, &found == &devices_[selected_]));
}

std::span<const ballast_device> Engines::descriptions() {
  const auto held = lock();
  discover();
  return descriptions_;
}

const FoundDevice& Engines::selected() {
  const auto held = lock();
  discover();
  return devices_[selected_];
}

const tuning::Database& Engines::database() {
  const auto held = lock();
  if (!database_) database_ = open_database(host_.settings());
  return *database_;
}

std::shared_ptr<Engine> Engines::own() {
  const auto held = lock();
  if (own_) return own_;
  const FoundDevice& found = selected();
  const DriverStart scope;
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(found.device.platform().id()), 0};
  own_ = std::make_shared<Engine>(compute::context(found.device, properties.data()), found, database(), host_);
  return own_;
}

std::shared_ptr<Engine> Engines::for_call(const Call& call) {
  return call.queue != nullptr ? for_queue(static_cast<cl_command_queue>(call.queue->queue)) : own();
}

std::shared_ptr<Engine> Engines::for_queue(cl_command_queue handle) {
  const auto held = lock();
  const compute::command_queue queue(handle);
  auto* const context = queue.get_info<cl_context>(CL_QUEUE_CONTEXT);
  auto* const device = queue.get_info<cl_device_id>(CL_QUEUE_DEVICE);
  const auto serves = [&](const std::shared_ptr<Engine>& engine) {
    return engine && engine->device().context.get() == context && engine->device().handle.id() == device;
  };
  if (serves(own_)) return own_;
  if (const auto known = std::ranges::find_if(callers_, serves); known != callers_.end()) {
    callers_.splice(callers_.begin(), callers_, known);
  } else {
    const DriverScope scope;
    callers_.push_front(
        std::make_shared<Engine>(compute::context(context), describe(compute::device(device)), database(), host_));
    if (callers_.size() > most_caller_contexts) callers_.pop_back();
  }
  return callers_.front();
}

}  // namespace ballast::opencl
