#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {

// The OpenCL plugin with this value of BALLAST_INTEGER_DOUBLE, in strict mode.
class IntegerBackend {
 public:
  explicit IntegerBackend(const std::string& setting, ballast_options options = {})
      : plugin(opened(setting, options)) {}

  // Runs the call, which must need no fallback. Returns the share of its elements that were recomputed, or nothing if
  // it did not use integer products.
  std::optional<double> run(const Call& call) const {
    const auto [elements, recomputed] = counts();
    EXPECT_EQ(plugin.run(call), Status::done) << plugin.last_error();
    EXPECT_THAT(plugin.report().at("fallbacks"), testing::IsEmpty());
    if (counts().first == elements) return std::nullopt;
    return (counts().second - recomputed) / (counts().first - elements);
  }

  OpenedPlugin plugin;

 private:
  static OpenedPlugin opened(const std::string& setting, ballast_options options) {
    const ScopedVariables variable(Variables{{"BALLAST_INTEGER_DOUBLE", setting}});
    options.strict = BALLAST_SWITCH_ON;
    return OpenedPlugin(plugin_file("opencl"), options);
  }

  [[nodiscard]] std::pair<double, double> counts() const {
    std::pair<double, double> sums;
    const nlohmann::json report = plugin.report();
    for (const nlohmann::json& entry : report.at("integer_double")) {
      sums.first += entry.at("elements").get<double>();
      sums.second += entry.at("recomputed").get<double>();
    }
    return sums;
  }
};

}  // namespace ballast::test
