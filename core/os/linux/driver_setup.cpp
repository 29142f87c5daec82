#include "core/os/driver_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "core/os/file.hpp"
#include "core/text.hpp"

namespace ballast {
namespace {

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

// OCL_ICD_VENDORS may be the folder of the ICD files, or one of them.
std::set<std::string> listed_drivers() {
  std::filesystem::path place = "/etc/OpenCL/vendors";
  for (const char* name : {"OPENCL_VENDOR_PATH", "OCL_ICD_VENDORS"}) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') place = value;
  }
  std::set<std::filesystem::path> files = files_in(place);
  files.insert(place);
  std::set<std::string> libraries;
  for (const std::filesystem::path& file : files) {
    std::error_code ignored;
    const std::string line = file.extension() == ".icd" && is_regular_file(file, ignored) ? first_line(file) : "";
    if (!trimmed(line).empty()) libraries.emplace(trimmed(line));
  }
  return libraries;
}

std::string describe_drivers_and_gpus(std::time_t& last_installed) {
  return describe_driver_files(last_installed) + describe_gpus();
}

}  // namespace ballast
