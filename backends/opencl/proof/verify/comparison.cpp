#include "backends/opencl/proof/verify/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "backends/reference/arithmetic.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

constexpr Index most_samples = 256;
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

using reference::magnitude;

// Picks the four corners, where partial tiles lie, and the remaining samples at random.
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
  const Type type = call.type();
  const bool is_float16 = type == Type::float16;
  output_rounding = is_half(type) ? epsilon_of(type) / 2 : 0;
  output_underflow = is_float16 ? 0x1p-25 : 0;
  output_overflow = is_float16 ? 65504 : std::numeric_limits<double>::infinity();
  visit_type(computed_type(type), [&]<class T>(T) {
    using Numbers = std::numeric_limits<Real<T>>;
    const double unit = Numbers::epsilon() / 2;
    const Index products =
        call.a.cols * (call.operation == Operation::mul2 ? 2 : 1) * (is_complex(call.type()) ? 2 : 1);
    // The extra roundings are for alpha, beta and a division.
    // Matrix units truncate the sums of a half type, whereas everything else rounds to nearest.
    call_rounding = std::expm1(static_cast<double>(products + 32) * unit * (is_half(type) ? 2 : 1));
    // A solution is rounded to the half type, and each of its roundings enters the residual.
    if (call.operation == Operation::trsolve) call_rounding += output_rounding;
    own_rounding = unit * (16 + 16 * static_cast<double>(products + call.c.cols) * unit);
    scaling = std::max(magnitude(call.alpha), 2 / magnitude(call.alpha));
    least = 16 * Numbers::min() / unit;
    most = Numbers::max() / 16;
  });
  least_magnitude = least * scaling;
  if (is_float16 && call.operation == Operation::trsolve) least_magnitude += output_underflow / output_rounding;
}

Comparison::Comparison(const Call& call, Device& device, Sequence& sequence, std::mt19937_64& random,
                       std::pmr::memory_resource& staging)
    : call_(call),
      limits_(call),
      sequence_(sequence),
      sums_(device, sequence, call.type(), limits_.least_magnitude, limits_.own_rounding, staging),
      sign_bits_(divide_up(call.c.cols, 64)),
      places_(sample_places(call.c, random)) {
  std::ranges::generate(sign_bits_, std::ref(random));
  switch (call.operation) {
    case Operation::mul: add_product(expected_, call.alpha, call.a, call.b); break;
    case Operation::mul2:
      add_product(expected_, call.alpha, call.a, primed(call.b, call.c));
      add_product(expected_, is_hermitian(call.c) ? std::conj(call.alpha) : call.alpha, call.b, primed(call.a, call.c));
      break;
    case Operation::trmul: add_product(expected_, call.alpha, call.a, call.c); break;
    default: add_matrix(expected_, call.alpha, call.c, limits_.call_rounding);
  }
  if (has_beta(call.operation) && call.beta != 0.0) add_matrix(expected_, call.beta, call.c, limits_.call_rounding);
}

void Comparison::follow() {
  if (call_.operation == Operation::trsolve) {
    const Fetch solution = add_product(found_, 1, call_.a, call_.c);
    found_.terms.emplace_back([this, solution] { allow_for_overflow(solution()); });
  } else {
    add_matrix(found_, 1, call_.c, limits_.output_rounding);
  }
  release_probes();
  sequence_.flush();
  found_.estimates.assign(call_.c.rows + places_.size(), {});
  expected_.estimates.resize(found_.estimates.size());
  for (const auto& term : std::exchange(expected_.terms, {})) term();
}

Findings Comparison::judge() {
  for (const auto& term : std::exchange(found_.terms, {})) term();
  const bool solves = call_.operation == Operation::trsolve;
  // Products that underflow leave an error that the magnitudes do not account for.
  const double per_product = limits_.own_rounding * limits_.least * limits_.scaling;
  const double underflow =
      (per_product * static_cast<double>(call_.a.cols) + limits_.output_underflow) * static_cast<double>(call_.c.cols);
  Findings findings;
  for (Index probe = 0; probe < std::ssize(found_.estimates); ++probe) {
    const Estimate &want = expected_.estimates[probe], &got = found_.estimates[probe];
    const Scalar gap = got.value - want.value;
    const double allowed = want.error + got.error + underflow;
    // A half type's solution is computed in float, so it overflows to an infinity, and never to a NaN.
    const bool too_large_to_store = (want.reach >= limits_.output_overflow && !std::isfinite(got.reach)) ||
                                    (solves && got.reach >= limits_.output_overflow && std::isinf(got.value.real()));
    // Each test is written so that NaN fails it.
    if (!(want.reach + (solves ? got.reach : 0) < limits_.most) || too_large_to_store) {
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

const Comparison::Probes& Comparison::probes() {
  if (!on_device_) on_device_ = {sums_.upload_signs(sign_bits_, call_.c.cols), sums_.upload_places(places_)};
  return *on_device_;
}

void Comparison::add_term(Estimate& estimate, Scalar factor, Scalar value, double error, double reach) const {
  estimate.value += factor * value;
  estimate.error += (magnitude(factor) + limits_.least) * error;
  estimate.reach += (magnitude(factor) + 1) * reach;
}

void Comparison::add_matrix(Side& side, Scalar factor, const View& matrix, double rounding) {
  const Fetch rows = sums_.project({matrix, true}, probes().signs, rounding).fetch;
  const Fetch elements = sums_.pick({matrix, true}, probes().places);
  side.terms.emplace_back([=, this, &side] {
    auto estimate = side.estimates.begin();
    for (const Sum& row : rows()) add_term(*estimate++, factor, row.value, row.spread, row.size);
    for (const Sum& element : elements())
      add_term(*estimate++, factor, element.value, (limits_.own_rounding + rounding) * element.size, element.size);
  });
}

Fetch Comparison::add_product(Side& side, Scalar factor, const View& left, const View& right) {
  const View& c = call_.c;
  const Probe x = probes().signs;
  const Enqueued inner = sums_.project({right}, x, limits_.call_rounding);
  const auto triangle = [&](bool with_diagonal) {
    return sums_.project_triangle(left, right, x, inner.probe, c.upper, with_diagonal);
  };
  const Fetch rows = c.structure == Structure::general ? sums_.project({left}, inner.probe).fetch : triangle(true);
  // A Hermitian output drops the imaginary part of its diagonal.
  const bool hermitian = c.structure == Structure::hermitian;
  const Fetch off_diagonal = hermitian ? triangle(false) : Fetch();
  const Fetch elements = sums_.sample(left, right, probes().places);

  side.terms.emplace_back([=, this, &side, inner_rows = inner.fetch] {
    // A non-finite row of a solution affects only the rows that are solved after it.
    double inner_reach = 0;
    for (const Sum& row : inner_rows())
      inner_reach += std::isfinite(row.size) || call_.operation != Operation::trsolve ? row.size : 0;
    const std::vector<Sum> whole = rows(), without_diagonal = hermitian ? off_diagonal() : std::vector<Sum>();
    auto estimate = side.estimates.begin();
    for (std::size_t i = 0; i < whole.size(); ++i, ++estimate) {
      const Sum& row = whole[i];
      add_term(*estimate, factor, row.value, row.size, row.size / limits_.own_rounding + row.largest + inner_reach);
      if (hermitian) estimate->value -= Scalar(0, (factor * (row.value - without_diagonal[i].value)).imag());
    }
    const std::vector<Sum> sampled = elements();
    for (std::size_t index = 0; index < sampled.size(); ++index, ++estimate) {
      const Sum& sum = sampled[index];
      add_term(*estimate, factor, sum.value, (limits_.own_rounding + limits_.call_rounding) * sum.size,
               sum.size + sum.largest);
      if (hermitian && places_[index][0] == places_[index][1]) estimate->value.imag(0);
    }
  });
  return inner.fetch;
}

// A correct solution may overflow. Its first non-finite row is computed from finite numbers alone, so they show whether
// an overflow was possible.
void Comparison::allow_for_overflow(const std::vector<Sum>& solution) {
  const View& a = call_.a;
  bool is_lost = false;
  for (Index step = 0; step < a.rows; ++step) {
    const Index i = a.upper ? a.rows - 1 - step : step;
    if (!is_lost && std::isfinite(solution[i].size)) continue;
    double reach = unknown;
    if (!std::exchange(is_lost, true)) {
      const double pivot =
          magnitude(sums_.pick({a}, sums_.upload_places(std::vector<Place>(1, {i, i})))().front().value);
      reach = (found_.estimates[i].reach + expected_.estimates[i].reach + 1) * (1 + 2 / pivot) * limits_.scaling;
    }
    found_.estimates[i] = {.value = solution[i].size, .reach = reach};
  }
}

std::string Comparison::name_probe(Index probe) const {
  if (probe < call_.c.rows) return fmt::format("the projection of row {}", probe);
  const Place& place = places_[probe - call_.c.rows];
  return fmt::format("element ({}, {})", place[0], place[1]);
}

}  // namespace ballast::opencl
