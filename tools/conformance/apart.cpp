#include "tools/conformance/apart.hpp"

#include <fstream>

#include "core/error.hpp"
#include "core/os/child.hpp"

namespace ballast::tools::conformance {
namespace {

constexpr std::chrono::seconds time_limit{1800};

int run_rule(const std::function<std::string()>& rule, const std::filesystem::path& answer) {
  become_expendable(time_limit);
  // What a plugin prints must not mix with the JSON.
  send_output_to_errors();
  std::string shown;
  const bool passed = guarded([&] { shown = rule(); }) == BALLAST_DONE;
  std::ofstream(answer) << passed << ' ' << (passed ? shown.c_str() : last_error());
  return 0;
}

}  // namespace

Ruling judge_apart(const std::function<std::string()>& rule) {
  const TemporaryFolder folder;
  keep_childrens_statuses();
  const Ending ending = Child([&] { return run_rule(rule, folder / "answer"); }).wait();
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
