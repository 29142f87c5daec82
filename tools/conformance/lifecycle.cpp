// Checks the plugin's table, and those of its functions that run no BLAS call.
#include <cstring>

#include "core/abi_struct.hpp"
#include "core/text.hpp"
#include "tools/conformance/rules.hpp"
#include "tools/support/named_setup.hpp"

namespace ballast::tools::conformance {

const ballast_plugin& Subject::table() const { return load_plugin(file); }

OpenedBackend Subject::open() const {
  ballast_options given = abi_options(options);
  given.strict = BALLAST_SWITCH_ON;
  return {table(), given};
}

std::string check_table(const Subject& subject) {
  const ballast_plugin& table = subject.table();
  demand(table.abi_major == BALLAST_ABI_MAJOR, "its major ABI version is {}, not {}", table.abi_major,
         BALLAST_ABI_MAJOR);
  demand(table.size >= sizeof(table), "its table has {} bytes, not {}", table.size, sizeof(table));
  demand(has_every_entry(table), "its table has a null entry");
  demand(*table.name != '\0', "it has no name");
  demand(table.last_error() != nullptr, "last_error gives null");
  return fmt::format("{}, ABI {}.{}", table.name, table.abi_major, table.abi_minor);
}

std::string check_opening(const Subject& subject) {
  const ballast_plugin& table = subject.table();
  table.close(nullptr);
  const OpenedBackend beside = subject.open();
  struct {
    ballast_options known;
    std::uint64_t addition;
  } newer{{.size = sizeof(newer)}, 0};
  for (const ballast_options* options : {static_cast<ballast_options*>(nullptr), &newer.known}) {
    ballast_backend* backend = nullptr;
    const ballast_status status = table.open(options, &backend);
    demand(status == BALLAST_DONE && backend != nullptr, "open fails with {}: {}",
           options == nullptr ? "null options" : "the options of a newer host", table.last_error());
    demand(table.extension(backend, "no such extension") == nullptr, "it has an extension of an unknown name");
    table.close(backend);
  }
  return "";
}

std::string check_devices(const Subject& subject) {
  const OpenedBackend opened = subject.open();
  const ballast_plugin& table = opened.table();
  const std::uint32_t count = table.device_count(opened.backend());
  demand(count > 0 || *table.last_error() != '\0', "it has no device, and last_error does not say why");
  ballast_device past{.size = sizeof(past)};
  demand(table.describe_device(opened.backend(), count, &past) != BALLAST_DONE, "it describes a device past the last");
  if (count == 0) return "none";
  for (const ballast_device& device : opened.devices()) {
    demand(device.name && device.vendor && device.platform && device.driver, "a device has a null text");
  }
  return opened.selected_device().name;
}

std::string check_named_setup(const Subject& subject) {
  const std::string_view name = subject.table().name;
  const DeviceOptions& options = subject.options;
  if (name == "reference" || name == "system") {
    const std::string wanted = folded(options.device);
    demand(options.tuning_db.empty(), "the {} backend reads no tuning file", name);
    demand(wanted.empty() || wanted == "cpu" || wanted == "0" ||
               folded(subject.open().selected_device().name).find(wanted) != std::string::npos,
           "--device \"{}\" matches no device: the {} backend has only the CPU", options.device, name);
  } else if (name == "opencl" || name == "ballast") {
    require_setup_if_named(options, subject.selection);
  }
  return "";
}

}  // namespace ballast::tools::conformance
