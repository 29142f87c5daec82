// A plugin is a backend in a shared library.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/backend.hpp"

namespace boost::dll {
class shared_library;
}

namespace ballast::host {

// Returns the path of a plugin that ships with libballast. `name` is "opencl" or "system".
std::filesystem::path shipped_plugin(std::string_view name);

class Plugin {
 public:
  // Loads the plugin and opens its backend, or throws an Error that names the cause.
  Plugin(const std::filesystem::path& file, const Settings& settings);
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  ~Plugin();

  [[nodiscard]] const char* name() const { return table_.name; }
  [[nodiscard]] ballast_backend* backend() const { return backend_; }
  [[nodiscard]] std::vector<ballast_device> devices() const;
  [[nodiscard]] Ability query(const Call& call) const;
  [[nodiscard]] Status run(const Call& call) const;
  [[nodiscard]] Status run(const ballast_call* descriptor) const {
    return static_cast<Status>(table_.run(backend_, descriptor));
  }
  [[nodiscard]] bool has_lapack() const { return lapack_ != nullptr; }
  [[nodiscard]] Ability query(const LapackCall& call) const;
  [[nodiscard]] Status run(const LapackCall& call) const;
  [[nodiscard]] std::string last_error() const;
  [[nodiscard]] const void* extension(const char* name) const { return table_.extension(backend_, name); }
  // Sends a request to the OpenCL plugin. Returns nothing if it fails, or if this is another plugin.
  [[nodiscard]] std::optional<std::string> control(const char* request) const;

 private:
  std::unique_ptr<boost::dll::shared_library> library_;
  ballast_plugin table_{};
  ballast_backend* backend_ = nullptr;
  const ballast_lapack_extension* lapack_ = nullptr;
};

}  // namespace ballast::host
