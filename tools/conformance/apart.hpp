#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

namespace ballast::tools::conformance {

struct Ruling {
  bool passed = false;
  std::string detail;
};

// Repeats this command in a child process, for the one rule with this name. A plugin that crashes, exits or hangs then
// fails only that rule.
Ruling judge_apart(std::span<char* const> command_line, const std::string& rule);

// This is the child's part. The rule returns a summary of what it checked, or throws an error that says what is wrong.
[[noreturn]] void answer_and_end(const std::function<std::string()>& rule, const std::filesystem::path& answer);

}  // namespace ballast::tools::conformance
