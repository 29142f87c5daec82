// For each kernel family: tuned parameters that no device has by default, and a call that uses them.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "tests/device/problem.hpp"
#include "tests/fault_layer/fault_layer.hpp"

namespace ballast::test {

using tuning::Family;

struct Subject {
  Family family;
  Call (*form)(Type);
  opencl::CheckShape shape;  // small and ragged
  std::string kernel;        // the one that this call launches
  opencl::Parameters tuned;
  std::vector<std::string> tuned_defines;  // which tell the tuned program from every other rung's

  [[nodiscard]] std::string name() const { return std::string(name_of(family)); }
  [[nodiscard]] Problem problem(Type type = Type::float64) const { return {form(type), shape}; }
  [[nodiscard]] fault::Rule on_every_rung(fault::Effect effect) const { return {.effect = effect, .kernel = kernel}; }
  [[nodiscard]] fault::Rule on_tuned(fault::Effect effect) const {
    return {.effect = effect, .defines = tuned_defines, .kernel = kernel};
  }
  [[nodiscard]] bool is_tuned(const fault::Record& record) const;
};

const Subject& subject_of(Family family);

// Two leaves of the tuned solve, with a gemm between them.
Problem blocked_solve();

// A tuning file with every subject's parameters, for any device.
const std::filesystem::path& tuned_file();

// A backend that reads `tuned_file`: the OpenCL plugin alone, or libballast with it as the named backend.
enum class Host { plugin_alone, libballast };
std::filesystem::path library_of(Host host);
OpenedPlugin open_tuned(ballast_options options = {}, Host host = Host::plugin_alone);

// For the names of parameterised tests.
inline std::ostream& operator<<(std::ostream& stream, Host host) {
  return stream << (host == Host::libballast ? "libballast" : "plugin_alone");
}
inline std::string family_name(const testing::TestParamInfo<Family>& test) { return subject_of(test.param).name(); }

}  // namespace ballast::test
