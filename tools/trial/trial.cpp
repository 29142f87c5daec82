#include "tools/trial/trial.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <random>

#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::tools {
namespace {

long double blas_magnitude(Exact value) { return std::abs(value.real()) + std::abs(value.imag()); }

Buffers patterns_for(Type type) {
  const auto address = [&](std::size_t slot) { return const_cast<Pattern*>(&Pattern::of(type, slot)); };
  return {address(0), address(1), address(2)};
}

}  // namespace

void Trial::Sum::add(Exact term, Index times) {
  value += term * static_cast<long double>(times);
  magnitude += blas_magnitude(term) * static_cast<long double>(times);
  terms += times;
}

Trial::Trial(const CallOn& call_on)
    : patterns_(patterns_for(call_on(Memory::host, {}).type())), call_(call_on(Memory::host, patterns_)) {
  constexpr Index most_elements = Index{1} << 40;
  if (std::max({stored_elements(call_.a), stored_elements(call_.b), stored_elements(call_.c)}) > most_elements) {
    throw Error(Status::failed, "{} needs terabytes of memory", summary(call_));
  }
  choose_samples(2);
  if (call_.writes_b()) choose_samples(1);
  for (Sample& sample : samples_) sample.expected = expect(sample);
}

std::size_t Trial::slot_of(const View& view) const {
  return std::find(patterns_.begin(), patterns_.end(), view.data) - patterns_.begin();
}

void Trial::fill(Space& space, const View& view) const {
  if (view.type == Type::none) return;
  const std::size_t slot = slot_of(view);
  // Some libraries want whole columns of a band, and a result may be wider or narrower than the call's elements.
  const Index elements = footprint(view, call_.batch_count).end + view.lower_band + view.upper_band + 1;
  space.reserve(slot, elements * std::max(bytes_of(call_.type()), bytes_of(view.type)));
  void* buffer = space.buffers().at(slot);
  Pattern::of(call_.type(), slot).fill(space, buffer, elements);
  if (view.structure != Structure::triangular) return;
  const std::vector<std::byte> diagonal = encode(view.type, heavy_diagonal(view));
  for (Index item = 0; item < call_.batch_count; ++item) {
    for (Index i = 0; i < view.rows; ++i) {
      space.write(buffer, view.batch_item(item).position(i, i) * bytes_of(view.type), diagonal);
    }
  }
}

void Trial::load(Space& space) const {
  fill(space, call_.a);
  if (call_.b.data != call_.a.data) fill(space, call_.b);
  reset(space);
}

void Trial::reset(Space& space) const {
  if (call_.writes_b()) fill(space, call_.b);
  fill(space, call_.c);
  space.finish();
}

bool Trial::drifts() const {
  const Operation operation = call_.operation;
  return operation == Operation::scal || operation == Operation::move || applies_triangle(operation);
}

// Samples the first and last stored elements of the first and last columns, where edge tiles go wrong, and then random
// elements.
void Trial::choose_samples(std::size_t slot) {
  constexpr Index most_products = Index{1} << 21;
  constexpr Index solved_columns = 4;  // A solution is read back one whole column at a time.
  const View& view = output({.slot = slot});
  const Index count =
      std::min(stored_elements(view) * 4, std::clamp<Index>(most_products / std::max<Index>(call_.a.cols, 1), 16, 256));
  std::mt19937_64 random(slot);
  const auto any_of = [&](Range range) {
    return std::uniform_int_distribution<Index>(range.begin, range.end - 1)(random);
  };
  for (Index index = 0; index < (view.rows * view.cols == 1 && call_.batch_count == 1 ? 1 : count); ++index) {
    Sample sample{.slot = slot, .item = any_of({0, call_.batch_count}), .col = any_of({0, view.cols})};
    if (index < 4) sample.col = index < 2 ? 0 : view.cols - 1;
    if (call_.operation == Operation::trsolve && index >= solved_columns + 2)
      sample = samples_[1 + index % solved_columns];
    const Range rows = view.stored_rows(sample.col);
    sample.row = index >= 4 ? any_of(rows) : index % 2 == 0 ? rows.begin : rows.end - 1;
    samples_.push_back(sample);
  }
}

// Ranks an element so that the one that the index reduction must find ranks highest.
long double Trial::rank(Exact element) const {
  switch (call_.reduction) {
    case Reduction::index_of_max: return element.real();
    case Reduction::index_of_min: return -element.real();
    case Reduction::index_of_min_magnitude: return -blas_magnitude(element);
    default: return blas_magnitude(element);
  }
}

// Elements a period apart are equal, so one period gives the whole sum.
Trial::Sum Trial::expect_reduction(const View& a, const View& b) const {
  Sum sum;
  for (Index i = 0; i < std::min(a.rows, Pattern::period); ++i) {
    const Index times = (a.rows - 1 - i) / Pattern::period + 1;
    const Exact element = pattern_element(a, i, 0);
    switch (call_.reduction) {
      case Reduction::none: sum.add(element * pattern_element(b, i, 0), times); break;
      case Reduction::sum_of_magnitudes: sum.add(blas_magnitude(element), times); break;
      case Reduction::euclidean_norm: sum.add(std::norm(element), times); break;
      case Reduction::sum: sum.add(element, times); break;
      default: sum.value = i == 0 ? rank(element) : std::max(sum.value.real(), rank(element));
    }
  }
  if (gives_index(call_.reduction)) sum.magnitude = std::abs(sum.value);
  if (call_.reduction == Reduction::euclidean_norm) sum.value = sum.magnitude = std::sqrt(sum.magnitude);
  return sum;
}

// For trsolve this is the right-hand side, which `judge` compares with the triangle times the solution.
Trial::Sum Trial::expect(const Sample& sample) const {
  using enum Operation;
  const View a = call_.a.batch_item(sample.item);
  const View b = call_.b.batch_item(sample.item);
  const View c = call_.c.batch_item(sample.item);
  const Index i = sample.row;
  const Index j = sample.col;
  const Exact alpha = call_.alpha;
  const bool hermitian = c.structure == Structure::hermitian;
  Sum sum;
  const auto add_product = [&](Exact factor, const View& left, const View& right) {
    for (Index l = 0; l < left.cols; ++l) sum.add(factor * pattern_element(left, i, l) * pattern_element(right, l, j));
  };
  switch (call_.operation) {
    case copy: sum.add(pattern_element(a, i, j)); break;
    case swap: sum.add(pattern_element(sample.slot == 2 ? b : c, i, j)); break;
    case scal:
    case trsolve: sum.add(alpha * pattern_element(c, i, j)); break;
    case axpy:
    case move: sum.add(alpha * pattern_element(a, i, j)); break;
    case unfold:
    case fold:
    case convolve: throw Error(Status::unsupported, "a call with a window cannot be timed");
    case hadamard: sum.add(alpha * pattern_element(a, i, j) * pattern_element(b, i, j)); break;
    case rot:
      sum.add(Exact(call_.rotation.at(2 * sample.slot - 2)) * pattern_element(b, i, j));
      sum.add(Exact(call_.rotation.at(2 * sample.slot - 1)) * pattern_element(c, i, j));
      break;
    case dot:
    case reduce: sum = expect_reduction(a, b); break;
    case mul: add_product(alpha, a, b); break;
    case trmul: add_product(alpha, a, c); break;
    case mul2:
      add_product(alpha, a, primed(b, c));
      add_product(hermitian ? std::conj(alpha) : alpha, b, primed(a, c));
      break;
  }
  if (has_beta(call_.operation) && call_.beta != 0.0) sum.add(Exact(call_.beta) * pattern_element(c, i, j));
  if (hermitian && i == j) sum.value.imag(0);
  return sum;
}

std::vector<Exact> Trial::read_elements(Space& space, const Sample& first, Index count) const {
  const View view = output(first).batch_item(first.item);
  const Index size = bytes_of(view.type);
  const Index run = view.row_stride == 1 ? count : 1;
  std::vector<std::byte> bytes(count * size);
  for (Index i = 0; i < count; i += run) {
    space.read(space.buffers().at(first.slot), view.position(first.row + i, first.col) * size,
               std::span(bytes).subspan(i * size, run * size));
  }
  std::vector<Exact> elements(count);
  for (Index i = 0; i < count; ++i) elements[i] = decode(view.type, &bytes[i * size]);
  return elements;
}

Exact Trial::read_indexed_rank(Space& space, const Sample& sample, int first_index) const {
  std::int32_t index = 0;
  space.read(space.buffers()[2], call_.c.batch_item(sample.item).offset * bytes_of(Type::int64),
             std::as_writable_bytes(std::span(&index, 1)));
  const Index row = Index{index} - first_index;
  return Range{0, call_.a.rows}.contains(row) ? rank(pattern_element(call_.a.batch_item(sample.item), row, 0)) : NAN;
}

// The tolerance assumes that rounding errors on random data grow like a random walk. The worst-case bound, which grows
// linearly with the number of terms, would accept TF32 as single precision.
Verdict Trial::judge(Space& space, int first_index, Rounding rounding) const {
  const long double epsilon = epsilon_of(computed_type(call_.type()));
  std::map<std::pair<Index, Index>, std::vector<Exact>> solutions;
  bool right = true;
  long double errors = 0;
  long double values = 0;
  for (const Sample& sample : samples_) {
    Sum found;
    if (call_.operation == Operation::trsolve) {
      std::vector<Exact>& column = solutions[{sample.item, sample.col}];
      if (column.empty()) column = read_elements(space, {sample.slot, sample.item, 0, sample.col}, call_.c.rows);
      const View a = call_.a.batch_item(sample.item);
      for (Index l = 0; l < a.cols; ++l) found.add(pattern_element(a, sample.row, l) * column[l]);
    } else {
      found.value = call_.c.type == Type::int64 ? read_indexed_rank(space, sample, first_index)
                                                : read_elements(space, sample, 1).front();
    }
    const Sum& expected = sample.expected;
    const long double walk =
        std::sqrt(static_cast<long double>(expected.terms + found.terms)) * std::abs(expected.value);
    const long double error = std::abs(found.value - expected.value);
    long double rounded = std::max(std::abs(found.value), 0x1p-14L);
    // No element of the old C exceeds 1.
    if (rounding == Rounding::twice && call_.beta != Scalar{0}) rounded += rounded + std::abs(call_.beta);
    const long double stored = is_half(call_.c.type) ? epsilon_of(call_.c.type) / 2 * rounded : 0;
    const long double bound = epsilon * (4 * (expected.magnitude + found.magnitude) + 2 * walk) + stored;
    right = right && std::isfinite(error) && error <= bound;
    errors += error * error;
    values += std::norm(expected.value);
  }
  return {right, static_cast<double>(std::sqrt(values > 0 ? errors / values : errors))};
}

}  // namespace ballast::tools
