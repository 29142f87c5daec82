#include "tools/support/named_setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/settings.hpp"
#include "core/types.hpp"
#include "tools/support/opened_backend.hpp"

namespace ballast::tools {
namespace {

// Strict mode makes the plugin use only the named device. Logging is off, because its warnings become errors here.
ballast_options strict_and_silent(const DeviceOptions& options) {
  ballast_options given = abi_options(options);
  given.strict = BALLAST_SWITCH_ON;
  given.log = BALLAST_LOG_OFF;
  given.backend = "";
  return given;
}

bool names_anything(const DeviceOptions& options) {
  const ballast_options given = strict_and_silent(options);
  const Settings settings = read_settings(&given);
  return !settings.device.empty() || !settings.tuning_db.empty();
}

class NamedSetup {
 public:
  explicit NamedSetup(const DeviceOptions& options) {
    const OpenedBackend backend(own_plugin("opencl"), strict_and_silent(options));
    const ballast_device device = backend.selected_device();
    device_ = fmt::format("\"{}\" on the platform \"{}\"", device.name, device.platform);
    files_ = backend.control({{"request", "tuning_files"}});
    require_none("refusals");
  }

  void require_none(const char* kind) const {
    const std::vector<std::string> refusals = files_.at(kind);
    if (!refusals.empty()) throw Error(Status::invalid, "{}", fmt::join(refusals, "\n"));
  }

  void require_used() const {
    if (given().empty() || !files_.at("used_for").empty()) return;
    std::vector<std::string> others = other_devices();
    constexpr std::size_t most_shown = 4;
    if (others.size() > most_shown) {
      others.resize(most_shown);
      others.emplace_back("others");
    }
    throw Error(Status::invalid, "no entry in {} matches the device {}: {}", given(), device_,
                others.empty() ? "none has a precision, shape and variant that is used there"
                               : fmt::format("it has entries for {}", fmt::join(others, "; ")));
  }

  void require_used_for(const CheckOptions& selection) const {
    if (given().empty()) return;
    std::vector<std::string> unselected;
    for (const std::pair<std::string, std::string> key : files_.at("used_for")) {
      if (std::ranges::count(selection.families, tuning::family_named(key.first)) > 0 &&
          std::ranges::count(selection.precisions, key.second, precision_name) > 0)
        return;
      unselected.push_back(key.first + ' ' + key.second);
    }
    throw Error(Status::invalid, "no entry in {} matches the families and precisions to check: it has entries for {}",
                given(), fmt::join(unselected, ", "));
  }

  [[nodiscard]] std::vector<std::string> other_devices() const { return files_.at("other_devices"); }

 private:
  [[nodiscard]] std::string given() const { return files_.at("given"); }

  std::string device_;
  nlohmann::json files_;
};

}  // namespace

std::vector<std::string> require_setup_to_check(const DeviceOptions& options, const CheckOptions& selection) {
  const NamedSetup setup(options);
  setup.require_none("refusals_in_own_folder");
  setup.require_used();
  setup.require_used_for(selection);
  return setup.other_devices();
}

void require_setup_if_named(const DeviceOptions& options, const CheckOptions& selection) {
  if (names_anything(options)) require_setup_to_check(options, selection);
}

void require_setup_to_bench(const DeviceOptions& options) {
  if (names_anything(options)) NamedSetup(options).require_used();
}

void require_setup_to_tune(const DeviceOptions& options) {
  if (names_anything(options)) const NamedSetup setup(options);
}

}  // namespace ballast::tools
