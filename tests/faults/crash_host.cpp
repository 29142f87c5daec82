// A host for crash_test.cpp: crash_host LIBRARY ACTION...
// An action is a family or "blocked-solve", a problem to solve; "cholesky", a LAPACK call; "check", as `ballast check`
// does for map; or "ignore-children". It prints the report, and fails on a wrong answer or a changed signal handler.
#include <algorithm>
#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "tests/faults/rig/subjects.hpp"
#include "tests/lapack/rig/examiner.hpp"

namespace {

std::vector<void (*)(int)> signal_handlers() {
  std::vector<void (*)(int)> handlers;
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    handlers.push_back(action.sa_handler);
  }
  return handlers;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace ballast;
  const std::vector<std::string> actions(argv + 2, argv + argc);
  for (const int number : {SIGUSR1, SIGALRM, SIGFPE}) std::signal(number, [](int) {});
  if (std::ranges::count(actions, "ignore-children") > 0) std::signal(SIGCHLD, SIG_IGN);
  const auto handlers = signal_handlers();

  const test::OpenedPlugin plugin(argv[1], {.backend = "opencl"});
  for (const std::string& action : actions) {
    if (action == "check") std::ignore = plugin.control({{"request", "check"}, {"family", "map"}, {"precision", "d"}});
    if (action == "cholesky") {
      test::Examiner(plugin, Type::float64).cholesky(test::definite_of(Type::float64, 9), test::Part::lower);
      if (testing::Test::HasFailure()) throw std::runtime_error("a wrong factor");
    }
    const auto family = tuning::family_named(action);
    if (!family && action != "blocked-solve") continue;
    test::Problem problem = family ? test::subject_of(*family).problem() : test::blocked_solve();
    if (!problem.is_solved_by(plugin)) throw std::runtime_error("a wrong answer");
  }
  if (signal_handlers() != handlers) throw std::runtime_error("a signal handler has changed");
  for (const std::string& warning : plugin.warnings()) std::cerr << warning << '\n';
  std::cout << plugin.report() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
