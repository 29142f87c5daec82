#include "backends/opencl/verify/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/call_facts.hpp"

namespace ballast::opencl {
namespace {

constexpr Index most_samples = 256;
// By Hoeffding's inequality, random signs add errors up to more than this times their norm once in 10^21 rows.
constexpr double deviations = 10;
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

double magnitude(Scalar value) { return std::fabs(value.real()) + std::fabs(value.imag()); }

Probe random_signs(Index count, std::mt19937_64& random) {
  Probe signs{std::vector<Scalar>(count), std::vector<double>(count, 1)};
  std::uint64_t bits = 0;
  for (Index j = 0; j < count; ++j, bits >>= 1) {
    if (j % 64 == 0) bits = random();
    signs.values[j] = 1 - 2 * static_cast<double>(bits & 1);
  }
  return signs;
}

// The corners, where ragged tiles are, and the rest anywhere.
std::vector<Place> sample_places(const View& c, std::mt19937_64& random) {
  std::vector<Place> places{{0, 0}, {c.rows - 1, 0}, {0, c.cols - 1}, {c.rows - 1, c.cols - 1}};
  const auto below = [&](Index end) { return std::uniform_int_distribution<Index>(0, end - 1)(random); };
  while (std::ssize(places) < std::min(most_samples, c.rows * c.cols)) places.push_back({below(c.rows), below(c.cols)});
  for (auto& [i, j] : places) {
    if (!c.stored_rows(j).contains(i)) std::swap(i, j);
  }
  return places;
}

}  // namespace

Comparison::Limits::Limits(const Call& call) {
  visit_type(call.type(), [&]<class T>(T) {
    using Numbers = std::numeric_limits<Real<T>>;
    const double unit = Numbers::epsilon() / 2;
    const Index products =
        call.a.cols * (call.operation == Operation::mul2 ? 2 : 1) * (is_complex(call.type()) ? 2 : 1);
    // The extra roundings are for alpha, beta and a division.
    call_rounding = std::expm1(static_cast<double>(products + 32) * unit);
    own_rounding = unit * (16 + 16 * static_cast<double>(products + call.c.cols) * unit);
    scaling = std::max(magnitude(call.alpha), 2 / magnitude(call.alpha));
    least = 16 * Numbers::min() / unit;
    most = Numbers::max() / 16;
  });
}

Comparison::Comparison(const Call& call, Device& device, Sequence& sequence, std::mt19937_64& random)
    : call_(call),
      limits_(call),
      sums_(device, sequence, call.type(), limits_.least * limits_.scaling),
      signs_(random_signs(call.c.cols, random)),
      places_(sample_places(call.c, random)),
      expected_(call.c.rows + places_.size()) {
  const bool hermitian = call.c.structure == Structure::hermitian;
  const auto prime = [&](const View& view) { return (hermitian ? view.conjugated() : view).transposed(); };
  switch (call.operation) {
    case Operation::mul: add_product(expected_, call.alpha, call.a, call.b); break;
    case Operation::mul2:
      add_product(expected_, call.alpha, call.a, prime(call.b));
      add_product(expected_, hermitian ? std::conj(call.alpha) : call.alpha, call.b, prime(call.a));
      break;
    case Operation::trmul: add_product(expected_, call.alpha, call.a, call.c); break;
    default: add_matrix(expected_, call.alpha, call.c, limits_.call_rounding);
  }
  if (has_beta(call.operation) && call.beta != 0.0) add_matrix(expected_, call.beta, call.c, limits_.call_rounding);
}

Findings Comparison::judge() {
  const bool solves = call_.operation == Operation::trsolve;
  Side found = solves ? solved_side() : Side(expected_.size());
  if (!solves) add_matrix(found, 1, call_.c, 0);
  // Products that underflow leave an error that no magnitude shows.
  const double underflow = limits_.own_rounding * limits_.least * limits_.scaling * static_cast<double>(call_.a.cols) *
                           static_cast<double>(call_.c.cols);
  Findings findings;
  for (Index probe = 0; probe < std::ssize(found); ++probe) {
    const Estimate &want = expected_[probe], &got = found[probe];
    const Scalar gap = got.value - want.value;
    const double allowed = want.error + got.error + underflow;
    // Each test is written so that NaN fails it.
    if (!(want.reach + (solves ? got.reach : 0) < limits_.most)) {
      ++findings.undecided;
    } else if (std::fabs(gap.real()) <= allowed && std::fabs(gap.imag()) <= allowed && std::isfinite(allowed)) {
      ++findings.right;
    } else if (findings.wrong++ == 0) {
      findings.first_wrong = std::isfinite(magnitude(gap) + allowed)
                                 ? fmt::format("{} is off by {:.3g}, and rounding explains at most {:.3g}",
                                               name_probe(probe), magnitude(gap), allowed)
                                 : fmt::format("{} is not finite, though its operands are", name_probe(probe));
    }
  }
  return findings;
}

// The error of a row's projection, when each element is off by `rounding` times its magnitude.
double Comparison::spread(const Sum& row, double rounding) const {
  const double norm = std::sqrt(row.size) * std::sqrt(row.largest);  // at least the Euclidean one
  return limits_.own_rounding * row.size + rounding * std::min(row.size, deviations * norm);
}

void Comparison::add_term(Estimate& estimate, Scalar factor, Scalar value, double error, double reach) const {
  estimate.value += factor * value;
  estimate.error += (magnitude(factor) + limits_.least) * error;
  estimate.reach += (magnitude(factor) + 1) * reach;
}

void Comparison::add_matrix(Side& side, Scalar factor, const View& matrix, double rounding) {
  auto estimate = side.begin();
  for (const Sum& row : sums_.project({matrix, true}, signs_)) {
    add_term(*estimate++, factor, row.value, spread(row, rounding), row.size);
  }
  for (const Sum& element : sums_.pick({matrix, true}, places_)) {
    add_term(*estimate++, factor, element.value, (limits_.own_rounding + rounding) * element.size, element.size);
  }
}

void Comparison::add_product(Side& side, Scalar factor, const View& left, const View& right) {
  add_product(side, factor, left, right, sums_.project({right}, signs_));
}

// `projected` is `right` times the signs.
void Comparison::add_product(Side& side, Scalar factor, const View& left, const View& right,
                             const std::vector<Sum>& projected) {
  Probe inner{std::vector<Scalar>(projected.size()), std::vector<double>(projected.size())};
  double inner_reach = 0;
  for (std::size_t l = 0; l < projected.size(); ++l) {
    inner.values[l] = projected[l].value;
    inner.weights[l] = spread(projected[l], limits_.call_rounding);
    inner_reach += projected[l].size;
  }
  const View& c = call_.c;
  const auto triangle = [&](bool with_diagonal) {
    return sums_.project_triangle(left, right, signs_.values, inner.weights, c.upper, with_diagonal);
  };
  const std::vector<Sum> rows = c.structure == Structure::general ? sums_.project({left}, inner) : triangle(true);
  // A Hermitian output drops the imaginary part of its diagonal.
  const bool hermitian = c.structure == Structure::hermitian;
  const std::vector<Sum> off_diagonal = hermitian ? triangle(false) : std::vector<Sum>();
  for (Index i = 0; i < c.rows; ++i) {
    const Sum& row = rows[i];
    add_term(side[i], factor, row.value, row.size, row.size / limits_.own_rounding + row.largest + inner_reach);
    if (hermitian) side[i].value -= Scalar(0, (factor * (row.value - off_diagonal[i].value)).imag());
  }
  const std::vector<Sum> elements = sums_.sample(left, right, places_);
  for (std::size_t index = 0; index < elements.size(); ++index) {
    const Sum& sum = elements[index];
    Estimate& estimate = side[c.rows + index];
    add_term(estimate, factor, sum.value, (limits_.own_rounding + limits_.call_rounding) * sum.size,
             sum.size + sum.largest);
    if (hermitian && places_[index][0] == places_[index][1]) estimate.value.imag(0);
  }
}

// The triangle times the solution. A solution may overflow by rights, but its first row that is not finite follows from
// finite numbers alone, which show whether it could.
Comparison::Side Comparison::solved_side() {
  const View& a = call_.a;
  std::vector<Sum> solution = sums_.project({call_.c}, signs_);
  std::vector<Index> lost;  // in the order of substitution
  for (Index step = 0; step < a.rows; ++step) {
    const Index i = a.upper ? a.rows - 1 - step : step;
    if (lost.empty() && std::isfinite(solution[i].size)) continue;
    lost.push_back(i);
    solution[i] = {};
  }
  Side side(expected_.size());
  add_product(side, 1, a, call_.c, solution);
  if (lost.empty()) return side;

  const Index first = lost.front();
  const double pivot = magnitude(sums_.pick({a}, std::vector<Place>(1, {first, first})).front().value);
  const double reach = (side[first].reach + expected_[first].reach + 1) * (1 + 2 / pivot) * limits_.scaling;
  for (const Index i : lost) side[i] = {.value = unknown, .reach = i == first ? reach : unknown};
  return side;
}

std::string Comparison::name_probe(Index probe) const {
  if (probe < call_.c.rows) return fmt::format("the projection of row {}", probe);
  const Place& place = places_[probe - call_.c.rows];
  return fmt::format("element ({}, {})", place[0], place[1]);
}

}  // namespace ballast::opencl
