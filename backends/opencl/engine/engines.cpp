#include "backends/opencl/engine/engines.hpp"

#include "backends/opencl/device/host_process.hpp"
#include "backends/opencl/device/selection.hpp"
#include "backends/opencl/ladder/rungs.hpp"

namespace ballast::opencl {
namespace {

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
  if (call.queue == nullptr) return own();
  const auto held = lock();
  if (own_ && own_->device().queue.get() == call.queue->queue) return own_;
  return callers_.for_call(call, [&](const compute::context& context, const compute::device& device) {
    const DriverScope scope;
    return std::make_shared<Engine>(context, describe(device), database(), host_);
  });
}

}  // namespace ballast::opencl
