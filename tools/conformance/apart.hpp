#pragma once

#include <functional>
#include <string>

namespace ballast::tools::conformance {

struct Ruling {
  bool passed = false;
  std::string detail;
};

// Runs a rule in a child process, where a plugin that crashes, exits or hangs fails that rule alone. The rule gives
// what it has shown, or throws what is wrong.
Ruling judge_apart(const std::function<std::string()>& rule);

}  // namespace ballast::tools::conformance
