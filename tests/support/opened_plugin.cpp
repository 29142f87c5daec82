#include "tests/support/opened_plugin.hpp"

#include <nlohmann/json.hpp>

#include "core/os/library.hpp"
#include "core/shipped_files.hpp"
#include "plugin_api/extensions/opencl_control.h"
#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

void keep_text(void* target, const char* text) { *static_cast<std::string*>(target) = text; }

}  // namespace

std::filesystem::path plugin_file(const std::string& name) { return built("lib/ballast/" + plugin_file_name(name)); }

OpenedPlugin::OpenedPlugin(const std::filesystem::path& file, ballast_options options) {
  const auto library = DynamicLibrary::load(file.string().c_str());
  if (!library) throw std::runtime_error(DynamicLibrary::last_failure());
  table_ = reinterpret_cast<ballast_plugin_entry_function>(library.symbol("ballast_plugin_entry"))();
  const ballast_host host{
      .size = sizeof(host), .context = this, .log = [](void* context, uint32_t level, const char* message) {
        auto& self = *static_cast<OpenedPlugin*>(context);
        const std::lock_guard lock(self.mutex_);
        if (level == BALLAST_LOG_WARN) self.warnings_.emplace_back(message);
      }};
  options.size = sizeof(options);
  if (options.host == nullptr) options.host = &host;
  if (table_->open(&options, &backend_) != BALLAST_DONE) throw std::runtime_error(last_error());
}

OpenedPlugin::~OpenedPlugin() { table_->close(backend_); }

Status OpenedPlugin::run(const Call& call) const {
  return static_cast<Status>(table_->run(backend_, AbiCall(call).get()));
}

nlohmann::json OpenedPlugin::report() const {
  const auto* extension =
      static_cast<const ballast_report_extension*>(table_->extension(backend_, BALLAST_EXTENSION_REPORT));
  std::string text;
  if (extension == nullptr || extension->report(backend_, keep_text, &text) != BALLAST_DONE)
    throw std::runtime_error("no report");
  return nlohmann::json::parse(text);
}

Index OpenedPlugin::calls_on(const std::string& backend) const { return report().at("calls").at(backend); }

nlohmann::json OpenedPlugin::control(const nlohmann::json& request) const {
  const auto* door =
      static_cast<const ballast_opencl_control*>(table_->extension(backend_, BALLAST_EXTENSION_OPENCL_CONTROL));
  std::string text;
  if (door == nullptr || door->request(backend_, request.dump().c_str(), keep_text, &text) != BALLAST_DONE) {
    throw std::runtime_error(last_error());
  }
  return nlohmann::json::parse(text);
}

}  // namespace ballast::test
