#include "tools/bench/drop_in/job.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "ballast/ballast.h"
#include "core/call_facts.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/bench/rows.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// Solves A x = 1 for a random A. For Cholesky, the lower triangle defines a symmetric matrix with a large diagonal.
class LinearSystem {
 public:
  LinearSystem(const SharedLibrary& library, bool cholesky, int order)
      : library_(library), cholesky_(cholesky), n_(order), pivots_(order) {
    space_.reserve(0, Index{n_} * n_ * Index{sizeof(double)});
  }

  [[nodiscard]] double flops() const { return (cholesky_ ? 1 : 2) * std::pow(n_, 3) / 3; }

  // Returns the seconds that the solve took.
  double solve() {
    fill();
    x_.assign(n_, 1);
    const int one = 1;
    int info = 0;
    using Count = const int*;
    const Stopwatch watch;
    if (cholesky_) {
      library_.function<void(const char*, Count, Count, double*, Count, double*, Count, int*, std::size_t)>("dposv_")(
          "L", &n_, &one, column(0), &n_, x_.data(), &n_, &info, 1);
    } else {
      library_.function<void(Count, Count, double*, Count, int*, double*, Count, int*)>("dgesv_")(
          &n_, &one, column(0), &n_, pivots_.data(), x_.data(), &n_, &info);
    }
    return watch.seconds();
  }

  // Returns the componentwise backward error: the largest ratio of a row's residual to the sum of the magnitudes of its
  // terms.
  double backward_error() {
    fill();
    std::vector<double> residuals(n_, 1), magnitudes(n_, 1);
    const auto subtract = [&](Index row, double term) {
      residuals[row] -= term;
      magnitudes[row] += std::abs(term);
    };
    for (Index j = 0; j < n_; ++j) {
      const double* const a = column(j);
      for (Index i = cholesky_ ? j : 0; i < n_; ++i) subtract(i, a[i] * x_[j]);
      for (Index i = cholesky_ ? j + 1 : n_; i < n_; ++i) subtract(j, a[i] * x_[i]);
    }
    double worst = 0;
    for (Index i = 0; i < n_; ++i) {
      if (!std::isfinite(residuals[i])) return std::numeric_limits<double>::infinity();
      worst = std::max(worst, std::abs(residuals[i]) / magnitudes[i]);
    }
    return worst;
  }

 private:
  [[nodiscard]] double* column(Index j) const { return static_cast<double*>(space_.buffers()[0]) + j * n_; }

  void fill() {
    Pattern::of(Type::float64, 0).fill(space_, column(0), Index{n_} * n_);
    for (Index j = 0; cholesky_ && j < n_; ++j) column(j)[j] = n_;
  }

  const SharedLibrary& library_;
  bool cholesky_;
  int n_;
  HostSpace space_;
  std::vector<double> x_;
  std::vector<int> pivots_;
};

// Reports the time of the last call. `rounds` can be 0 for a slow library that builds nothing and needs no warm-up.
json time_solve(const std::vector<std::string>& files, bool cholesky, int order, int rounds) {
  const SharedLibrary library(files);
  LinearSystem system(library, cholesky, order);
  Timing timing;
  timing.first_seconds = timing.seconds = system.solve();
  for (int round = 0; round < rounds; ++round) timing.seconds = system.solve();
  timing.error = system.backward_error();
  if (timing.error > (order + 16) * std::numeric_limits<double>::epsilon()) {
    timing = {Timing::Outcome::wrong, fmt::format("the backward error is {:.1e}", timing.error)};
  }
  return timing_json("", timing, [&](double seconds) { return system.flops() / seconds * 1e-9; });
}

json time_level3(const std::vector<std::string>& files, const Problem& problem, int rounds) {
  static HostSpace space;  // The next job reuses it, because touching new memory takes longer than the calls.
  const std::unique_ptr<Contender> library = make_fortran_blas(files, space);
  const Trial trial([&](Memory memory, const Buffers& buffers) { return problem.call(memory, buffers); });
  const std::array runners{Runner{&space, [&] { return library->bind(problem); }}};
  const Timing timing = measure(trial, runners, {.least_rounds = rounds, .seconds = 0}).front();
  return timing_json("", timing,
                     [&](double seconds) { return rate_of(problem.call(Memory::host, {}), seconds).value; });
}

json report_so_far() {
  std::string text;
  ballast_report(
      nullptr, [](void* target, const char* report) { *static_cast<std::string*>(target) = report; }, &text);
  return json::parse(text);
}

}  // namespace

json time_job(const json& request) {
  const std::string routine = request.at("routine");
  const int order = request.at("order"), rounds = request.at("rounds");
  const auto files = request.at("files").get<std::vector<std::string>>();
  const json before = report_so_far().at("calls");
  const json result = routine.ends_with("sv")
                          ? time_solve(files, routine == "dposv", order, rounds)
                          : time_level3(files, expand({{routine}, {std::to_string(order)}}).front(), rounds);
  json report = report_so_far();
  json& calls = report.at("calls");
  for (const auto& earlier : before.items())
    calls[earlier.key()] = calls[earlier.key()].get<Index>() - earlier.value().get<Index>();
  return {{"verdict", "passed"}, {"reason", ""}, {"result", result}, {"report", report}};
}

}  // namespace ballast::tools
