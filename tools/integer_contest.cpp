#include "tools/integer_contest.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "core/error.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

class GaussianProduct {
 public:
  explicit GaussianProduct(Index order) : order_(order), operands_(2 * order * order) {
    std::ranges::generate(operands_, [random = std::mt19937_64(order), normal = std::normal_distribution()]() mutable {
      return normal(random);
    });
  }

  // Returns the least time of a few runs, since the first builds kernels and noise only adds time.
  double time(const host::RunCall& run, std::vector<double>& result) {
    result.resize(order_ * order_);
    const auto square = [&](double* data) {
      return dense_view(Type::float64, Memory::host, data, order_, order_, order_);
    };
    const Call call{
        .a = square(operands_.data()), .b = square(&operands_[order_ * order_]), .c = square(result.data())};
    run(call);
    double least = INFINITY;
    for (int round = 0; round < 5 && (round == 0 || least < 0.5); ++round) {
      const Stopwatch watch;
      run(call);
      least = std::min(least, watch.seconds());
    }
    return least;
  }

 private:
  Index order_;
  std::vector<double> operands_;
};

}  // namespace

costs::IntegerGain find_integer_gain(const IntegerContest& contest) {
  constexpr Index largest_order = 2048, least_order = 256;
  constexpr double most_rival_seconds = 0.1, least_speedup = 1.2;
  costs::IntegerGain gain;
  for (Index order = largest_order; order >= least_order; order /= 2) {
    const double flops = 2 * std::pow(order, 3);
    if (flops / contest.rival_rate > most_rival_seconds) continue;
    GaussianProduct product(order);
    std::vector<double> ours, theirs;
    const double seconds = product.time(contest.by_integers, ours), rival_seconds = product.time(contest.rival, theirs);
    if (!std::ranges::equal(ours, theirs, [](double x, double y) { return std::abs(x - y) < 1e-10; }))
      throw Error(Status::failed, "the integer products of order {} differ from the native ones", order);
    if (seconds * least_speedup > rival_seconds) break;
    if (gain.least_extent == 0) gain = {.rate = flops / seconds, .recomputed = contest.recomputed_share()};
    gain.least_extent = order;
  }
  return gain;
}

}  // namespace ballast::tools
