#include "tools/bench/sweep.hpp"

#include <cmath>
#include <random>

#include "core/call_facts.hpp"
#include "core/integers.hpp"
#include "tools/bench/problem_words.hpp"

namespace ballast::tools {
namespace {

// The standard's distributions differ between libraries, so only the generator's own numbers are used.
class Drawer {
 public:
  Problem draw(const std::vector<Problem>& kinds) {
    for (;;) {
      Problem problem = kinds[generator_() % kinds.size()];
      // A framework's sizes are often multiples of 8, and a third of the calls here have such.
      const Index grain = one_in(3) ? 8 : 1;
      const bool is_square = problem.routine->size_count() == 1;
      for (Index* extent : {&problem.m, &problem.n, &problem.k})
        *extent = round_up(between(is_square ? 256 : 2, is_square || !one_in(6) ? 16384 : 1 << 20), grain);
      if (is_square) problem.n = problem.k = problem.m;
      if (problem.routine->form == Form::syrk) problem.n = problem.k;
      problem.upper = one_in(2);
      problem.right = one_in(2);
      problem.beta = one_in(3) ? 1 : 0;
      problem.padding = grain == 1 && one_in(2) ? 1 + static_cast<Index>(generator_() % 7) : 0;
      if (is_fair_size(problem.call(Memory::host, {}))) return problem;
    }
  }

 private:
  bool one_in(unsigned count) { return generator_() % count == 0; }

  // Each octave is as likely as any other.
  Index between(double least, double most) {
    return std::llround(least * std::pow(most / least, static_cast<double>(generator_() % 4096) / 4095));
  }

  // Smaller calls would only time a launch, and larger ones would not fit a common card.
  static bool is_fair_size(const Call& call) {
    const Index elements = stored_elements(call.a) + stored_elements(call.b) + stored_elements(call.c);
    return elements >= 1 << 18 && elements * bytes_of(call.type()) <= 1 << 30 && flop_count(call) <= 3e11;
  }

  std::mt19937 generator_{15};
};

}  // namespace

std::vector<Problem> random_problems() {
  const std::vector<std::pair<std::vector<std::string>, int>> shares{{{"sgemm", "dgemm"}, 80},
                                                                     {{"cgemm", "zgemm"}, 30},
                                                                     {{"hgemm", "bgemm"}, 40},
                                                                     {{"sgemv", "dgemv", "cgemv", "zgemv"}, 50},
                                                                     {{"symv", "hemv", "spmv", "trmv"}, 15},
                                                                     {{"trsv", "ztrsv", "tpsv"}, 15},
                                                                     {{"symm", "hemm"}, 20},
                                                                     {{"syrk", "herk", "syr2k"}, 20},
                                                                     {{"trsm", "ctrsm", "trmm"}, 20},
                                                                     {{"ger", "syr"}, 10}};
  Drawer drawer;
  std::vector<Problem> problems;
  for (const auto& [routines, count] : shares) {
    const std::vector<Problem> kinds = expand({routines, {"2"}, {"all"}});
    for (int drawn = 0; drawn < count; ++drawn) problems.push_back(drawer.draw(kinds));
  }
  return problems;
}

}  // namespace ballast::tools
