#include "tests/support/process.hpp"

#include "core/os/process.hpp"

namespace ballast::test {

ScopedVariables::ScopedVariables(const Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (const auto old = variable(name.c_str())) {
      previous_[name] = *old;
    } else {
      added_.push_back(name);
    }
    set_variable(name.c_str(), value.c_str());
  }
}

ScopedVariables::~ScopedVariables() {
  for (const auto& [name, value] : previous_) set_variable(name.c_str(), value.c_str());
  for (const std::string& name : added_) set_variable(name.c_str(), nullptr);
}

}  // namespace ballast::test
