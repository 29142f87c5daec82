#include "backends/opencl/driver/programs.hpp"

#include <algorithm>
#include <vector>

#include "backends/opencl/driver/driver_headroom.hpp"
#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/driver/launch.hpp"
#include "backends/opencl/driver/time_limit.hpp"
#include "core/text.hpp"

namespace ballast::opencl {
namespace {

// A hung compiler holds the program's lock, so the thread that gives up on it must not be the one to release it.
using SharedProgram = std::shared_ptr<const compute::program>;

// A caller's context may hold other devices; Boost.Compute would build for them all.
cl_int build_for(const SharedProgram& program, cl_device_id device, const std::string& options) {
  const auto code = std::make_shared<cl_int>();
  // Without -w, some drivers print their warnings on the host's stderr.
  run_bounded(device, [code, program, device, quiet = options + " -w"] {
    *code = clBuildProgram(program->get(), 1, &device, quiet.c_str(), nullptr, nullptr);
  });
  return *code;
}

std::string first_error(std::string_view log) {
  constexpr std::size_t longest = 240;
  if (const auto error = log.find("error"); error != std::string_view::npos)
    log.remove_prefix(log.rfind('\n', error) + 1);
  log = trimmed(log);
  return std::string(log.substr(0, std::min(log.find('\n'), longest)));
}

std::vector<unsigned char> binary_for(const compute::program& program, const compute::device& device) {
  const auto devices = program.get_info<std::vector<cl_device_id>>(CL_PROGRAM_DEVICES);
  const auto index = static_cast<std::size_t>(std::ranges::find(devices, device.id()) - devices.begin());
  const auto sizes = program.get_info<std::vector<std::size_t>>(CL_PROGRAM_BINARY_SIZES);
  std::vector<std::vector<unsigned char>> binaries;
  std::vector<unsigned char*> places;
  binaries.reserve(sizes.size());
  places.reserve(sizes.size());
  for (const std::size_t size : sizes) places.push_back(binaries.emplace_back(size).data());
  require_success(clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, places.size() * sizeof(unsigned char*),
                                   places.data(), nullptr));
  return binaries.at(index);
}

}  // namespace

Programs::Programs(compute::context context, compute::device device, const DeviceInfo& info, const Settings& settings)
    : context_(std::move(context)),
      device_(std::move(device)),
      device_key_(fmt::format("{}\n{}\n{}\n{}\n{}\n", info.identity.name, device_.version(), info.identity.platform,
                              device_.platform().version(), info.identity.driver)),
      log_(settings.log()),
      cache_(settings.cache_dir, log_) {}

std::string Programs::cache_key(const Program& program) const {
  return device_key_ + program.options() + '\n' + program.source();
}

std::optional<compute::program> Programs::load(const Program& program) const {
  const auto binary = cache_.load(cache_key(program));
  if (!binary) return std::nullopt;
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary->data());
  const std::size_t size = binary->size();
  cl_device_id device = device_.id();
  const SharedProgram loaded = std::make_shared<compute::program>(
      clCreateProgramWithBinary(context_.get(), 1, &device, &size, &bytes, nullptr, nullptr), false);
  if (loaded->get() == nullptr || build_for(loaded, device, program.options()) != CL_SUCCESS) return std::nullopt;
  return *loaded;
}

compute::program Programs::compile(const Program& program) const {
  log_.info("building a program with {}", program.options());
  const SharedProgram compiled =
      std::make_shared<compute::program>(compute::program::create_with_source(program.source(), context_));
  const cl_int code = build_for(compiled, device_.id(), program.options());
  if (code == CL_SUCCESS) return *compiled;
  const auto text = compiled->get_build_info<std::string>(CL_PROGRAM_BUILD_LOG, device_);
  log_.info("the compiler's log:\n{}", text);
  throw KernelFault(Verdict::failed_to_build,
                    trimmed(text).empty() ? compute::opencl_error::to_string(code) : first_error(text));
}

Programs::Built* Programs::find(const Program& program) {
  const std::lock_guard lock(mutex_);
  const auto found = built_.find(program);
  return found != built_.end() ? &found->second : nullptr;
}

Programs::Built& Programs::built(const Program& program) {
  if (Built* found = find(program)) return *found;
  const std::lock_guard building(building_);
  if (Built* found = find(program)) return *found;
  require_headroom_to_build();
  require_disk_to_build(device_.platform().name());
  const auto loaded = load(program);
  Built entry{loaded ? *loaded : compile(program), loaded.has_value()};
  const std::lock_guard lock(mutex_);
  return built_.emplace(program, std::move(entry)).first->second;
}

Programs::KernelLease Programs::kernel(const Program& program, std::string_view name) {
  try {
    Built& entry = built(program);
    std::unique_lock lock(mutex_);
    Spares<compute::kernel>& spares = entry.kernels[name];
    lock.unlock();
    return spares.take(entry.program, std::string(name));
  } catch (const compute::opencl_error& error) {
    blame(name, error);
  }
}

Index Programs::count() const {
  const std::lock_guard lock(mutex_);
  return std::ssize(built_);
}

void Programs::save(const Program& program) {
  Built& entry = built(program);
  const std::lock_guard building(building_);
  if (std::exchange(entry.saved, true) || !cache_.usable()) return;
  try {
    // PoCL compiles at this point.
    const auto binary = std::make_shared<std::vector<unsigned char>>();
    run_bounded(device_.id(),
                [binary, built = entry.program, device = device_] { *binary = binary_for(built, device); });
    cache_.store(cache_key(program), {reinterpret_cast<const char*>(binary->data()), binary->size()});
  } catch (const Hang&) {
    throw;
  } catch (const std::exception& error) {
    log_.info("the driver gives no binary to keep: {}", error.what());
  }
}

}  // namespace ballast::opencl
