#include "backends/opencl/driver/discovery.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>

#include "backends/opencl/driver/driver_headroom.hpp"
#include "backends/opencl/driver/unloadable.hpp"
#include "core/error.hpp"
#include "core/os/host_process.hpp"
#include "core/text.hpp"

namespace ballast::opencl {
namespace {

using tuning::Vendor;

Vendor vendor_named(const std::string& name) {
  constexpr std::array<std::pair<std::string_view, Vendor>, 7> vendors{{{"nvidia", Vendor::nvidia},
                                                                        {"advanced micro", Vendor::amd},
                                                                        {"amd", Vendor::amd},
                                                                        {"intel", Vendor::intel},
                                                                        {"apple", Vendor::apple},
                                                                        {"qualcomm", Vendor::qualcomm},
                                                                        {"arm", Vendor::arm}}};
  const std::string text = folded(name);
  for (const auto& [part, vendor] : vendors) {
    if (text.find(part) != std::string::npos) return vendor;
  }
  return Vendor::other;
}

// A driver may pad its list with zeros, as Wine's does. Boost.Compute then misses the last name.
bool has_extension(const compute::device& device, std::string_view name) {
  const auto list = device.get_info<std::string>(CL_DEVICE_EXTENSIONS);
  return fmt::format(" {} ", list.c_str()).find(fmt::format(" {} ", name)) != std::string::npos;
}

std::string architecture_of(const compute::device& device) {
  if (has_extension(device, "cl_nv_device_attribute_query")) {
    return fmt::format("sm_{}{}", device.get_info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
                       device.get_info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
  }
  // Intel's matrix units come in two forms, which differ in the least size of a sub-group.
  if (has_extension(device, "cl_intel_subgroup_matrix_multiply_accumulate")) {
    const auto sizes = device.get_info<std::vector<std::size_t>>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
    if (!sizes.empty()) return fmt::format("xmx{}", std::ranges::min(sizes));
  }
  // AMD names a device after its architecture, as in "gfx1010:xnack-".
  const std::string name = device.name();
  return name.starts_with("gfx") ? name.substr(0, name.find(':')) : "";
}

DeviceKind kind_of(const compute::device& device) {
  if ((device.type() & CL_DEVICE_TYPE_GPU) != 0) return DeviceKind::gpu;
  return (device.type() & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::cpu : DeviceKind::other;
}

constexpr Version least_version{1, 2};

// Parses "OpenCL 1.2 ..." or "OpenCL C 1.2 ...". Any other wording is taken to mean the lowest usable version.
Version version_in(const std::string& text) {
  Version version;
  return std::sscanf(text.c_str(), "%*[^0-9]%d.%d", &version.first, &version.second) == 2 ? version : least_version;
}

std::string_view defect_of(const compute::device& device) {
  if (!device.name().starts_with("llvmpipe")) return {};
  return "its driver ends a work-item's loops after 65535 turns, so large calls give wrong results";
}

std::optional<std::string> why_unusable(const compute::device& device, const Settings& settings) {
  // The device version is checked first, since OpenCL 1.0 has no query for the language version.
  for (const cl_device_info what : {CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION}) {
    const auto text = device.get_info<std::string>(what);
    if (version_in(text) < least_version) return fmt::format("it has {}, and OpenCL C 1.2 is needed", trimmed(text));
  }
  if (device.get_info<cl_bool>(CL_DEVICE_AVAILABLE) == CL_FALSE) return "it is not available";
  if (device.get_info<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE) return "its driver has no compiler";
  if (!defect_of(device).empty() && folded(settings.device) != "llvmpipe")
    return fmt::format("{}; BALLAST_DEVICE=llvmpipe uses it nevertheless", defect_of(device));
  return std::nullopt;
}

// The Khronos ICD loader splits OCL_ICD_FILENAMES in place, so the host's child processes would see only the first
// driver. This function restores the variable afterwards.
cl_uint count_platforms() {
  char* const list = std::getenv("OCL_ICD_FILENAMES");
  const std::string whole = list != nullptr ? list : "";
  cl_uint count = 0;
  const cl_int status = clGetPlatformIDs(0, nullptr, &count);
  if (list != nullptr && whole != list) whole.copy(list, whole.size());
  return status == CL_SUCCESS ? count : 0;
}

std::vector<cl_platform_id> platform_ids() {
  const cl_uint count = count_platforms();
  if (count == 0) throw Error(Status::failed, "{}", why_no_platform());
  std::vector<cl_platform_id> ids(count);
  require_success(clGetPlatformIDs(count, ids.data(), nullptr));
  return ids;
}

}  // namespace

FoundDevice describe(const compute::device& device) {
  const auto as_index = [](auto value) { return static_cast<Index>(value); };
  DeviceInfo info{.identity = {.name = std::string(trimmed(device.name())),
                               .vendor = vendor_named(device.vendor()),
                               .kind = kind_of(device),
                               .architecture = architecture_of(device),
                               .platform = device.platform().name(),
                               .driver = device.driver_version()},
                  .compute_units = std::max<Index>(device.compute_units(), 1),
                  .max_group_size = as_index(device.max_work_group_size()),
                  .local_memory_bytes = as_index(device.local_memory_size()),
                  .memory_bytes = as_index(device.global_memory_size()),
                  .max_allocation_bytes = as_index(device.max_memory_alloc_size()),
                  .vector_bytes = 4 * std::max<Index>(device.get_info<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), 1),
                  .has_float64 = has_extension(device, "cl_khr_fp64"),
                  .shares_host_memory = device.get_info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE};
  const auto extents = device.get_info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  std::copy_n(extents.begin(), std::min(extents.size(), info.max_group_extents.size()), info.max_group_extents.begin());
  return {device, info, device.vendor(), version_in(device.get_info<std::string>(CL_DEVICE_OPENCL_C_VERSION)),
          defect_of(device)};
}

std::vector<FoundDevice> find_devices(const Settings& settings, std::vector<SkippedDevice>* skipped) {
  const Log log = settings.log();
  require_headroom_to_start();
  const DriverStart scope;
  std::vector<FoundDevice> devices;
  std::string trouble;
  for (cl_platform_id id : platform_ids()) {
    try {
      for (const compute::device& device : compute::platform(id).devices()) {
        const auto reason = why_unusable(device, settings);
        if (!reason) {
          devices.push_back(describe(device));
          continue;
        }
        const SkippedDevice entry{std::string(trimmed(device.name())), device.platform().name(), *reason};
        trouble = fmt::format(" ({}: {})", entry.name, entry.reason);
        log.info("skipping {} on {}: {}", entry.name, entry.platform, entry.reason);
        if (skipped != nullptr) skipped->push_back(entry);
      }
    } catch (const compute::opencl_error& error) {
      // One broken driver must not hide the others.
      trouble = fmt::format(" ({})", error.what());
      log.info("an OpenCL driver cannot list its devices{}", trouble);
    }
  }
  if (devices.empty()) throw Error(Status::failed, "the OpenCL drivers offer no usable device{}", trouble);
  return devices;
}

}  // namespace ballast::opencl
