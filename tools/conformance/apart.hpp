#pragma once

#include <functional>
#include <string>

namespace ballast::tools::conformance {

struct Ruling {
  bool passed = false;
  std::string detail;
};

// Runs a conformance rule in a child process, so that a plugin that crashes, exits or hangs fails only that rule. The
// rule returns a summary of what it checked, or throws an error that says what is wrong.
Ruling judge_apart(const std::function<std::string()>& rule);

}  // namespace ballast::tools::conformance
