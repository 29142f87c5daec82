// What plugin.h asks of a backend. Each function loads the plugin, and gives what it has shown or throws what is wrong.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "tools/check.hpp"
#include "tools/support/opened_backend.hpp"

namespace ballast::tools::conformance {

struct Subject {
  std::filesystem::path file;
  DeviceOptions options;
  CheckOptions selection;

  [[nodiscard]] const ballast_plugin& table() const;
  // In strict mode, so that no fallback answers for the plugin.
  [[nodiscard]] OpenedBackend open() const;
};

template <class... Args>
void demand(bool holds, fmt::format_string<Args...> complaint, Args&&... args) {
  if (!holds) throw Error(Status::failed, complaint, std::forward<Args>(args)...);
}

// lifecycle.cpp
std::string check_table(const Subject& subject);
std::string check_opening(const Subject& subject);
std::string check_devices(const Subject& subject);
// That the device and the tuning files which the user named are the ones under test.
std::string check_named_setup(const Subject& subject);

// refusals.cpp
std::string check_malformed_calls(const Subject& subject);
std::string check_other_versions(const Subject& subject);

// results.cpp
std::string check_results(const Subject& subject, Type type);
std::string check_threads(const Subject& subject);

}  // namespace ballast::tools::conformance
