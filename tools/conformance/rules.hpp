// Declares the rules that plugin.h sets for a backend. Each function loads the plugin, and either returns a summary of
// what it checked or throws an error that says what is wrong.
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
  // Opens the plugin in strict mode, so that no fallback computes in its place.
  [[nodiscard]] OpenedBackend open() const;
};

template <class... Args>
void demand(bool holds, fmt::format_string<Args...> complaint, Args&&... args) {
  if (!holds) throw Error(Status::failed, complaint, std::forward<Args>(args)...);
}

// These are defined in lifecycle.cpp.
std::string check_table(const Subject& subject);
std::string check_opening(const Subject& subject);
std::string check_devices(const Subject& subject);
// Checks that the device and tuning files that the user named are the ones under test.
std::string check_named_setup(const Subject& subject);

// These are defined in refusals.cpp.
std::string check_malformed_calls(const Subject& subject);
std::string check_other_versions(const Subject& subject);

// These are defined in results.cpp.
std::string check_results(const Subject& subject, Type type);
std::string check_threads(const Subject& subject);

}  // namespace ballast::tools::conformance
