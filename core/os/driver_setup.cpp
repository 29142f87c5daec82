#include "core/os/driver_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "core/os/file.hpp"
#include "core/os/headroom.hpp"
#include "core/text.hpp"

namespace ballast {
namespace {

std::string value_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? fmt::format("={}", value) : "";
}

std::string first_line(const std::filesystem::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

std::set<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::error_code ignored;
  return {std::filesystem::directory_iterator(folder, ignored), {}};
}

std::string describe_driver_files(std::time_t& last_installed) {
  std::string text;
  for (const char* place : {"/etc/OpenCL/vendors", static_cast<const char*>(std::getenv("OCL_ICD_VENDORS")),
                            static_cast<const char*>(std::getenv("OPENCL_VENDOR_PATH"))}) {
    if (place == nullptr) continue;
    for (const std::filesystem::path& file : files_in(place)) {
      const auto facts = facts_of_file(file);
      if (!facts) continue;
      text += fmt::format("{} {} {}\n", file.string(), facts->bytes, facts->written);
      last_installed = std::max(last_installed, facts->placed);
    }
  }
  return text + first_line("/proc/driver/nvidia/version");
}

std::string describe_gpus() {
  std::string text;
  const auto add = [&](const std::filesystem::path& node, const std::string& model) {
    text += fmt::format("{} {} {}\n", node.string(), is_allowed(Use::read_and_write, node), model);
  };
  for (const char* node : {"/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"}) add(node, "");
  for (const auto& gpu : files_in("/proc/driver/nvidia/gpus")) text += first_line(gpu / "information");
  for (const auto& node : files_in("/dev/dri"))
    add(node, first_line("/sys/class/drm" / node.filename() / "device/device"));
  return text;
}

}  // namespace

DriverSetup read_driver_setup(std::string_view wanted_device) {
  DriverSetup setup;
  std::string text = folded(wanted_device) + '\n';
  for (const char* variable :
       {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS", "CUDA_VISIBLE_DEVICES",
        "NVIDIA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK", "RUSTICL_ENABLE",
        "RUSTICL_FEATURES", "POCL_DEVICES"}) {
    text += value_of(variable) + '\n';
  }
  text += describe_driver_files(setup.last_installed) + describe_gpus();
  // A process with low resource limits may fail to load a driver. Its device list must not be reused by other
  // processes.
  text += limits_that_hide_drivers();
  setup.fingerprint = fmt::format("{:016x}", std::hash<std::string>()(text));
  return setup;
}

}  // namespace ballast
