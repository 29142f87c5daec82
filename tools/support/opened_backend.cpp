#include "tools/support/opened_backend.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/shipped_files.hpp"
#include "plugin_api/extensions/opencl_control.h"
#include "tools/support/shared_library.hpp"
#include "tuning_db/reader/device_identity.hpp"

namespace ballast::tools {
namespace {

void keep_text(void* text, const char* given) { *static_cast<std::string*>(text) = given; }

}  // namespace

ballast_options abi_options(const DeviceOptions& options) {
  const auto if_given = [](const std::string& text) { return text.empty() ? nullptr : text.c_str(); };
  return {.size = sizeof(ballast_options),
          .force_defaults = options.force_defaults ? BALLAST_SWITCH_ON : BALLAST_SWITCH_DEFAULT,
          .device = if_given(options.device),
          .tuning_db = if_given(options.tuning_db)};
}

const ballast_plugin& load_plugin(const std::filesystem::path& file) {
  const ballast_plugin* table =
      SharedLibrary({file.string()}).function<decltype(ballast_plugin_entry)>("ballast_plugin_entry")();
  if (table == nullptr) throw Error(Status::failed, "{} gives no table", file.string());
  return *table;
}

std::filesystem::path own_plugin_file(std::string_view name) { return plugin_folder() / plugin_file_name(name); }

OpenedBackend::OpenedBackend(const ballast_plugin& plugin, const ballast_options& options) : plugin_(plugin) {
  require(plugin_.open(&options, &backend_));
}

void OpenedBackend::require(ballast_status status) const {
  if (status != BALLAST_DONE) throw Error(static_cast<Status>(status), "{}", plugin_.last_error());
}

const void* OpenedBackend::extension(const char* name) const {
  const void* table = plugin_.extension(backend_, name);
  if (table == nullptr) throw Error(Status::unsupported, "the backend {} lacks the extension {}", plugin_.name, name);
  return table;
}

std::vector<ballast_device> OpenedBackend::devices() const {
  std::vector<ballast_device> found(plugin_.device_count(backend_), {.size = sizeof(ballast_device)});
  if (found.empty()) require(BALLAST_FAILED);
  for (std::uint32_t index = 0; index < found.size(); ++index)
    require(plugin_.describe_device(backend_, index, &found[index]));
  return found;
}

ballast_device OpenedBackend::selected_device() const {
  for (const ballast_device& device : devices()) {
    if ((device.flags & BALLAST_DEVICE_SELECTED) != 0) return device;
  }
  throw Error(Status::failed, "the backend {} has selected no device", plugin_.name);
}

void OpenedBackend::run(const LapackCall& call) const {
  const auto* table = static_cast<const ballast_lapack_extension*>(extension(BALLAST_EXTENSION_LAPACK));
  require(table->run(backend_, AbiLapackCall(call).get()));
}

nlohmann::json OpenedBackend::report() const {
  std::string text;
  require(static_cast<const ballast_report_extension*>(extension(BALLAST_EXTENSION_REPORT))
              ->report(backend_, keep_text, &text));
  return nlohmann::json::parse(text);
}

nlohmann::json OpenedBackend::control(const nlohmann::json& request) const {
  const auto* table = static_cast<const ballast_opencl_control*>(extension(BALLAST_EXTENSION_OPENCL_CONTROL));
  std::string text;
  require(table->request(backend_, request.dump().c_str(), keep_text, &text));
  return nlohmann::json::parse(text);
}

nlohmann::json to_json(const ballast_device& device) {
  return {{"name", device.name},
          {"type", tuning::name_of(static_cast<DeviceKind>(device.kind))},
          {"vendor", device.vendor},
          {"platform", device.platform},
          {"driver", device.driver},
          {"compute_units", device.compute_units},
          {"memory_bytes", device.memory_bytes},
          {"float64", (device.flags & BALLAST_DEVICE_HAS_FLOAT64) != 0},
          {"selected", (device.flags & BALLAST_DEVICE_SELECTED) != 0}};
}

}  // namespace ballast::tools
