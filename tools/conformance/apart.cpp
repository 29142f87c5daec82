#include "tools/conformance/apart.hpp"

#include <cstdlib>
#include <fstream>

#include "core/error.hpp"
#include "core/os/child.hpp"

namespace ballast::tools::conformance {
namespace {

constexpr std::chrono::seconds time_limit{1800};

}  // namespace

void answer_and_end(const std::function<std::string()>& rule, const std::filesystem::path& answer) {
  become_expendable(time_limit);
  std::string shown;
  const bool passed = guarded([&] { shown = rule(); }) == BALLAST_DONE;
  std::ofstream(answer) << passed << ' ' << (passed ? shown.c_str() : last_error());
  // The plugin's exit handlers are no part of the rule.
  std::_Exit(0);
}

Ruling judge_apart(std::span<char* const> command_line, const std::string& rule) {
  const TemporaryFolder folder;
  std::vector<std::string> words{own_program(), command_line[1], "--rule=" + rule,
                                 "--answer=" + (folder / "answer").string()};
  words.insert(words.end(), command_line.begin() + 2, command_line.end());
  keep_childrens_statuses();
  // What a plugin prints must not mix with the JSON.
  const File errors = File::standard_error();
  const Ending ending = Child(Command{.words = words, .output = &errors, .errors = &errors}).wait();
  if (ending.cause == Ending::Cause::time_limit)
    return {false, fmt::format("it hangs for over {} s", time_limit.count())};
  if (ending.cause != Ending::Cause::exit) return {false, fmt::format("it crashes its process ({})", ending.text())};
  Ruling ruling;
  std::ifstream answer(folder / "answer");
  if (!(answer >> ruling.passed)) return {false, "it ends its process"};
  std::getline(answer >> std::ws, ruling.detail, '\0');
  return ruling;
}

}  // namespace ballast::tools::conformance
