// ballast-self-check is the child process of rehearsal.hpp. The OpenCL plugin starts it; users do not run it.
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "backends/opencl/proof/crash/rehearsal.hpp"
#include "core/os/library.hpp"
#include "core/os/process.hpp"
#include "plugin_api/extensions/opencl_control.h"

namespace {

using ballast::opencl::Rehearsal;

void say(std::string_view words) {
  std::fwrite(words.data(), 1, words.size(), stdout);
  std::fflush(stdout);
}

// The plugin takes another device if it cannot find this one, and a check there would show nothing.
bool has_selected(const ballast_plugin& plugin, ballast_backend* backend, std::string_view name) {
  ballast_device device{.size = sizeof(device)};
  for (uint32_t index = 0; plugin.describe_device(backend, index, &device) == BALLAST_DONE; ++index) {
    if ((device.flags & BALLAST_DEVICE_SELECTED) != 0) return device.name == name;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the plugin sees that the check never began
  const std::vector<std::string> words = ballast::own_arguments(argc, argv);
  enum { plugin_file = 1, device, cache_dir, tuning_db, rungs, request, argument_count };
  if (words.size() != argument_count) {
    std::fputs("This program belongs to Ballast's OpenCL plugin. To check a device, run `ballast check`.\n", stderr);
    return 2;
  }
  ballast::become_expendable(Rehearsal::time_limit);

  const auto library = ballast::DynamicLibrary::load(words[plugin_file].c_str());
  if (!library) return 1;
  const ballast_plugin& plugin =
      *reinterpret_cast<ballast_plugin_entry_function>(library.symbol("ballast_plugin_entry"))();
  const ballast_options options{.size = sizeof(options),
                                .force_defaults = words[rungs] == "tuned" ? BALLAST_SWITCH_OFF : BALLAST_SWITCH_ON,
                                .device = words[device].c_str(),
                                .tuning_db = words[tuning_db].c_str(),
                                .cache_dir = words[cache_dir].c_str(),
                                .report = ""};
  ballast_backend* backend = nullptr;
  if (plugin.open(&options, &backend) != BALLAST_DONE || !has_selected(plugin, backend, words[device])) return 1;

  const auto& control =
      *static_cast<const ballast_opencl_control*>(plugin.extension(backend, BALLAST_EXTENSION_OPENCL_CONTROL));
  say(Rehearsal::began);
  const ballast_status status = control.request(
      backend, words[request].c_str(), [](void*, const char*) {}, nullptr);
  say(status == BALLAST_DONE ? Rehearsal::ended : Rehearsal::gave_up);
  // A driver that has just failed may not survive its own exit handlers.
  std::_Exit(0);
}
