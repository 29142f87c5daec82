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

int main(int argc, char** argv) {
  enum { plugin_file = 1, device, cache_dir, tuning_db, rungs, request, argument_count };
  if (argc != argument_count) {
    std::fputs("This program belongs to Ballast's OpenCL plugin. To check a device, run `ballast check`.\n", stderr);
    return 2;
  }
  ballast::become_expendable(Rehearsal::time_limit);

  const auto library = ballast::DynamicLibrary::load(argv[plugin_file]);
  if (!library) return 1;
  const ballast_plugin& plugin =
      *reinterpret_cast<ballast_plugin_entry_function>(library.symbol("ballast_plugin_entry"))();
  const ballast_options options{
      .size = sizeof(options),
      .force_defaults = std::string_view(argv[rungs]) == "tuned" ? BALLAST_SWITCH_OFF : BALLAST_SWITCH_ON,
      .device = argv[device],
      .tuning_db = argv[tuning_db],
      .cache_dir = argv[cache_dir],
      .report = ""};
  ballast_backend* backend = nullptr;
  if (plugin.open(&options, &backend) != BALLAST_DONE || !has_selected(plugin, backend, argv[device])) return 1;

  const auto& control =
      *static_cast<const ballast_opencl_control*>(plugin.extension(backend, BALLAST_EXTENSION_OPENCL_CONTROL));
  say(Rehearsal::began);
  const ballast_status status = control.request(
      backend, argv[request], [](void*, const char*) {}, nullptr);
  say(status == BALLAST_DONE ? Rehearsal::ended : Rehearsal::gave_up);
  // A driver that has just failed may not survive its own exit handlers.
  std::_Exit(0);
}
