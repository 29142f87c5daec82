#include "core/os/driver_setup.hpp"

#include <fmt/format.h>

#include "core/os/headroom.hpp"
#include "core/os/process.hpp"
#include "core/text.hpp"

namespace ballast {
namespace {

std::string value_of(const char* name) {
  const auto value = variable(name);
  return value ? '=' + *value : "";
}

}  // namespace

DriverSetup read_driver_setup(std::string_view wanted_device) {
  DriverSetup setup;
  std::string text = folded(wanted_device) + '\n';
  for (const char* name :
       {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS", "CUDA_VISIBLE_DEVICES",
        "NVIDIA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK", "RUSTICL_ENABLE",
        "RUSTICL_FEATURES", "POCL_DEVICES"}) {
    text += value_of(name) + '\n';
  }
  text += describe_drivers_and_gpus(setup.last_installed);
  // A process with low resource limits may fail to load a driver. Its device list must not be reused by other
  // processes.
  text += limits_that_hide_drivers();
  setup.fingerprint = fmt::format("{:016x}", std::hash<std::string>()(text));
  return setup;
}

}  // namespace ballast
