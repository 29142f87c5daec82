#include "backends/opencl/entry/engines.hpp"

#include "backends/opencl/driver/selection.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "core/os/host_process.hpp"
#include "tuning_db/costs/costs_file.hpp"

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

// A bad file is only logged here, since libballast warns about it under the `auto` backend.
costs::Costs stored_costs(const Log& log) {
  try {
    return costs::read_costs(costs::costs_file());
  } catch (const std::exception& error) {
    log.info("ranking devices without {}: {}", costs::costs_file().string(), error.what());
    return {};
  }
}

void require_driver() {
  if (const auto reason = driver_is_gone()) throw Error(Status::failed, "{}", *reason);
}

}  // namespace

std::unique_lock<std::recursive_mutex> Engines::lock() {
  // In a forked child the lock may be held by a thread that no longer exists. The claim keeps every such child out.
  claim_driver();
  require_driver();
  // A driver may wait for threads of its own.
  if (holds_loader_lock()) throw Error(Status::failed, "OpenCL cannot be used while a DLL is being loaded or unloaded");
  is_used_ = true;
  return std::unique_lock(mutex_);
}

const costs::Costs& Engines::measured() {
  const auto held = lock();
  if (!measured_) measured_ = stored_costs(host_.log());
  return *measured_;
}

FoundDevice Engines::with_integer_choice(FoundDevice found) {
  const costs::DeviceCosts* entry = measured().find(name_in_costs(found.info));
  const Index wins_from =
      entry != nullptr && integer_double_ == IntegerDouble::automatic ? entry->integers.least_extent : 0;
  found.info.least_integer_extent =
      least_integer_extent_.value_or(integer_double_ == IntegerDouble::on ? 1 : wins_from);
  return found;
}

void Engines::collect_tallies() {
  if (!is_used_ || driver_is_gone()) return;
  std::vector<std::shared_ptr<Engine>> all = callers_.all();
  {
    const auto held = lock();
    for (const auto& [rank, engine] : own_) all.push_back(engine);
  }
  for (const auto& engine : all) {
    if (engine) engine->collect_tallies();
  }
}

void Engines::discover() {
  if (discovery_failure_) throw Error(*discovery_failure_);
  if (!ranked_.empty()) return;
  try {
    skipped_.clear();
    devices_ = find_devices(host_.settings(), &skipped_);
    for (FoundDevice& found : devices_) found = with_integer_choice(found);
    ranked_ = rank_devices(devices_, host_.settings(), measured());
  } catch (const Error& error) {
    discovery_failure_ = error;
    throw;
  }
  for (const FoundDevice& found : devices_)
    descriptions_.push_back(description_of(found, &found == &devices_[ranked_.front()]));
}

std::span<const ballast_device> Engines::descriptions() {
  const auto held = lock();
  discover();
  return descriptions_;
}

const FoundDevice& Engines::selected() {
  const auto held = lock();
  discover();
  return devices_[ranked_.front()];
}

std::vector<std::pair<std::size_t, const FoundDevice*>> Engines::candidates() {
  const auto held = lock();
  discover();
  std::vector<std::pair<std::size_t, const FoundDevice*>> candidates;
  candidates.reserve(ranked_.size());
  for (const std::size_t index : ranked_) candidates.emplace_back(index, &devices_[index]);
  return candidates;
}

std::span<const SkippedDevice> Engines::skipped() {
  const auto held = lock();
  guarded([this] { discover(); });
  return skipped_;
}

const costs::DeviceCosts* Engines::measured_costs() {
  const DeviceInfo& device = selected().info;
  return measured().find(name_in_costs(device));
}

const tuning::Database& Engines::database() {
  const auto held = lock();
  if (!database_) database_ = open_database(host_.settings());
  return *database_;
}

std::shared_ptr<Engine> Engines::own(std::size_t rank) {
  const auto held = lock();
  discover();
  std::shared_ptr<Engine>& engine = own_[rank];
  if (engine) return engine;
  const FoundDevice& found = devices_[ranked_.at(rank)];
  const DriverStart scope;
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(found.device.platform().id()), 0};
  engine = Engine::share(
      std::make_unique<Engine>(compute::context(found.device, properties.data()), found, database(), host_));
  return engine;
}

CallerObjects Engines::checked_objects_of(const Call& call) {
  try {
    CallerObjects objects = callers_.objects_of(call);
    try {
      check_caller_objects(call, objects.context, objects.buffers);
    } catch (const Error&) {
      // NVIDIA's driver can give a new buffer the handle of a destroyed one before it reports the destruction. So only
      // the driver's own word may refuse a call.
      objects.buffers = facts_of_operands(call);
      check_caller_objects(call, objects.context, objects.buffers);
    }
    return objects;
  } catch (const compute::opencl_error& error) {
    throw Error(Status::invalid, "the driver does not accept the call's queue, events or buffers: {}", error.what());
  }
}

std::shared_ptr<Engine> Engines::first_engine_for(const CallerObjects& objects) {
  const auto held = lock();
  // The tools borrow our own context, so that their calls run on the parameters that they have pinned there.
  for (const auto& [rank, engine] : own_) {
    if (engine && engine->device().context.get() == objects.context) return engine;
  }
  const DriverScope scope;
  return callers_.keep(
      objects, Engine::share(std::make_unique<Engine>(compute::context(objects.context),
                                                      with_integer_choice(describe(compute::device(objects.device))),
                                                      database(), host_)));
}

std::shared_ptr<Engine> Engines::callers(const CallerObjects& objects) {
  require_driver();
  return objects.engine ? objects.engine : first_engine_for(objects);
}

void Engines::run(const Call& call, const CallerObjects& objects, bool& output_touched) {
  if (call.queue != nullptr) {
    require_driver();
    if (objects.engine) return objects.engine->run(call, objects.buffers, output_touched);
    return first_engine_for(objects)->run(call, objects.buffers, output_touched);
  }
  for (std::size_t rank = 0;;) {
    std::shared_ptr<Engine> engine;
    try {
      engine = own(rank);
      return engine->run(call, {}, output_touched);
    } catch (const LadderExhausted& error) {
      if (!move_on(rank, call, error)) throw;
    } catch (const compute::opencl_error& error) {
      if (engine || !move_on(rank, call, error)) throw;
    }
  }
}

// Advances `rank` to the next device that supports the call's precision. Returns false if there is none.
bool Engines::move_on(std::size_t& rank, const Call& call, const std::exception& cause) {
  const auto all = candidates();
  const DeviceInfo& failed = all.at(rank).second->info;
  const bool needs_double = needs_float64(call.type()) || needs_float64(call.accumulator);
  do {
    if (++rank == all.size()) return false;
  } while (needs_double && !all[rank].second->info.has_float64);

  const tuning::DeviceIdentity& next = all[rank].second->info.identity;
  const Note note{
      .device = failed.identity.name,
      .family = "device",
      .precision = std::string(precision_name(call.type())),
      .from = "opencl",
      .to = "opencl",
      .detail = fmt::format("{}; trying the next device first, {} on {}", cause.what(), next.name, next.platform)};
  if (host_.is_news(note.precision + note.detail)) {
    host_.note(note);
    host_.log().warn("{}", note.detail);
  }
  return true;
}

}  // namespace ballast::opencl
