#include "backends/opencl/check/rounds.hpp"

#include <bit>
#include <cmath>
#include <random>

#include "support/call_facts.hpp"
#include "support/types.hpp"

namespace ballast::opencl {
namespace {

// Never zero, so that every term counts.
Fill integers(unsigned seed, int largest = 3) {
  return [random = std::minstd_rand(seed), largest](Index, Index) mutable {
    const auto bits = static_cast<int>(random());
    const auto part = [&](int field) { return (field & 1) == 0 ? 1 + field / 2 % largest : -1 - field / 2 % largest; };
    return Scalar(part(bits & 0x7fff), part(bits >> 15 & 0x7fff));
  };
}

Fill signs(unsigned seed) {
  return [ones = integers(seed, 1)](Index i, Index j) { return Scalar(ones(i, j).real()); };
}

Fill full_mantissas(unsigned seed) {
  return [random = std::mt19937_64(seed)](Index, Index) mutable {
    const auto part = [&] { return static_cast<double>(static_cast<Index>(random()) >> 10 | 1) * 0x1p-53; };
    return Scalar{part(), part()};
  };
}

Scalar zeros(Index /*i*/, Index /*j*/) { return 0; }

Fill one_in_each_row(const View& view, Fill value) {
  return [cols = view.cols, value = std::move(value)](Index i, Index j) { return i % cols == j ? value(i, j) : 0; };
}

Fill one_in_each_column(const View& view, Fill value) {
  return [rows = view.rows, value = std::move(value)](Index i, Index j) {
    return rows - 1 - j % rows == i ? value(i, j) : 0;
  };
}

// A band or triangle is sure to store only its diagonal.
Fill right_permutation(const View& view) {
  if (view.dense()) return one_in_each_column(view, signs(5));
  return [value = signs(5)](Index i, Index j) { return i == j ? value(i, j) : 0; };
}

Fill scaled(Fill fill, double factor) {
  return [fill = std::move(fill), factor](Index i, Index j) { return fill(i, j) * factor; };
}

// A diagonal that outweighs the rest of its row, so that a solve does not magnify the errors of division.
Fill dominant(const View& view, Fill diagonal, Fill rest) {
  const auto terms =
      static_cast<std::uint64_t>(view.storage == Storage::band ? view.lower_band + view.upper_band : view.rows);
  rest = scaled(std::move(rest), 1 / static_cast<double>(std::bit_ceil(4 * terms)));
  return [diagonal = std::move(diagonal), rest = std::move(rest)](Index i, Index j) {
    return i == j ? diagonal(i, j) : rest(i, j);
  };
}

Fill with_peak(Fill fill, Range rows, Scalar peak) {
  return [=, fill = std::move(fill)](Index i, Index j) { return rows.contains(i) ? peak : fill(i, j); };
}

constexpr Scalar full_scalar{0.7853981633974483, -0.3183098861837907};
constexpr double rounding_of_division_and_root = 32;

bool updates_in_order(const Call& call) {
  const auto repeats = [](const View& view) { return !view.packed() && view.rows > 1 && view.row_stride == 0; };
  return repeats(call.c) || (call.writes_b() && repeats(call.b));
}

// Such a matrix cannot hold a permutation.
bool overlaps_itself(const View& view) {
  const Index least = std::min(std::abs(view.row_stride), std::abs(view.col_stride));
  const Index most = std::max(std::abs(view.row_stride), std::abs(view.col_stride));
  return view.storage == Storage::full && view.rows > 1 && view.cols > 1 && (least == 0 || most == 1);
}

std::vector<Round> reduction_rounds(const Call& call) {
  const Index last = call.a.rows - 1;
  if (call.reduction == Reduction::index_of_max_magnitude) {
    // The two complex peaks are equal only in BLAS's magnitude, |real| + |imag|.
    const Index early = last * 2 / 3;
    const Fill late_peak = with_peak(integers(1), {last, last + 1}, is_complex(call.type()) ? 13 : 9);
    return {{.name = "a tie", .a = with_peak(late_peak, {early, early + 1}, {-9, 4})},
            {.name = "a plateau", .a = with_peak(integers(1), {last / 5, last + 1}, 7)},
            {.name = "a peak at the end", .a = with_peak(integers(1), {last, last + 1}, {-4, -4})}};
  }
  const double tolerance = call.reduction == Reduction::euclidean_norm ? rounding_of_division_and_root / 4 : 0;
  return {{.name = "integers", .a = integers(1), .tolerance = tolerance}};
}

std::vector<Round> reduction_precision_rounds(const Call& call) {
  const bool wide = needs_float64(call.type());
  if (call.reduction == Reduction::index_of_max_magnitude) {
    const Index last = call.a.rows - 1;
    return {{.name = "a near tie", .a = with_peak(signs(1), {last, last + 1}, 1 + (wide ? 0x1p-52 : 0x1p-23))}};
  }
  const Fill single = one_in_each_column(call.a, full_mantissas(1));
  if (call.reduction == Reduction::sum_of_magnitudes) return {{.name = "a full mantissa", .a = single}};
  const double tolerance = rounding_of_division_and_root / 4;
  const double extreme = wide ? 0x1p900 : 0x1p90;
  return {{.name = "a full mantissa", .a = single, .tolerance = tolerance},
          {.name = "squares that overflow", .a = scaled(integers(1), extreme), .tolerance = tolerance},
          {.name = "squares that underflow", .a = scaled(integers(1), 1 / extreme), .tolerance = tolerance}};
}

std::vector<Round> product_precision_rounds(const Call& call) {
  const bool dot = call.operation == Operation::dot;
  const Fill left = dot ? right_permutation(call.a) : one_in_each_row(call.a, signs(4));
  const Fill right = call.operation == Operation::mul2 ? one_in_each_row(call.b, signs(5)) : right_permutation(call.b);
  std::vector<Round> rounds{
      {.name = "full mantissas in c", .a = zeros, .b = zeros, .c = full_mantissas(3), .beta = 1},
      {.name = "a full mantissa in beta", .a = zeros, .b = zeros, .c = signs(3), .beta = full_scalar},
      {.name = "full mantissas in a", .a = full_mantissas(1), .b = right}};
  if (call.b.type != Type::none) rounds.push_back({.name = "full mantissas in b", .a = left, .b = full_mantissas(2)});
  if (!dot) rounds.push_back({.name = "a full mantissa in alpha", .a = left, .b = right, .alpha = full_scalar});
  return rounds;
}

}  // namespace

std::vector<Round> integer_rounds(const Call& call) {
  if (call.operation == Operation::reduce) return reduction_rounds(call);
  if (call.operation == Operation::trsolve) {
    return {{.name = "integers",
             .a = dominant(call.a, scaled(integers(4, 1), 2), integers(1)),
             .c = integers(3),
             .alpha = {2, -1},
             .tolerance = rounding_of_division_and_root,
             .c_is_solution = true}};
  }
  // Products that only the wider accumulator can sum exactly.
  const int largest = call.accumulator == Type::none ? 3 : 8191;
  Round round{"integers", integers(1, largest), integers(2, largest), integers(3), {2, -1}, {-3, 2}, {2, -1, 3, 4}};
  if (updates_in_order(call)) {
    // Factors of magnitude 1, as they are applied again for each element.
    round.alpha = round.beta = -1;
    round.rotation = {0, 1, -1, 0};
  }
  std::vector rounds{round};
  const auto add = [&](std::string_view name, Scalar alpha, Scalar beta) {
    Round& added = rounds.emplace_back(round);
    added.name = name;
    added.alpha = alpha;
    added.beta = beta;
  };
  if (has_beta(call.operation)) add("integers with beta = 0", round.alpha, 0);
  // Kernels take shortcuts for these.
  if (has_alpha(call.operation) && is_complex(call.type()))
    add("integers with real factors", round.alpha.real(), round.beta.real());
  return rounds;
}

std::vector<Round> precision_rounds(const Call& call) {
  if (updates_in_order(call) || overlaps_itself(call.a) || overlaps_itself(call.b)) return {};
  const std::array<double, 4> rotation{full_scalar.real(), full_scalar.imag(), -full_scalar.imag(), full_scalar.real()};
  switch (call.operation) {
    case Operation::reduce: return reduction_precision_rounds(call);
    case Operation::copy:
    case Operation::swap: return {{"full mantissas", full_mantissas(1), full_mantissas(2), full_mantissas(3)}};
    case Operation::scal:
      return {{.name = "full mantissas in c", .c = full_mantissas(3), .alpha = -2},
              {.name = "a full mantissa in alpha", .c = signs(3), .alpha = full_scalar}};
    case Operation::rot:
      return {{.name = "full mantissas", .b = full_mantissas(2), .c = full_mantissas(3), .rotation = {0, 2, -1, 0}},
              {.name = "full mantissas in the rotation", .b = signs(2), .c = signs(3), .rotation = rotation}};
    case Operation::trmul: {
      const Fill left = one_in_each_row(call.a, signs(4));
      return {{.name = "full mantissas in a", .a = full_mantissas(1), .c = right_permutation(call.c)},
              {.name = "full mantissas in c", .a = left, .c = full_mantissas(3)},
              {.name = "a full mantissa in alpha", .a = left, .c = signs(3), .alpha = full_scalar}};
    }
    case Operation::trsolve: {
      const Fill diagonal = [value = full_mantissas(4)](Index i, Index j) { return value(i, j) + 3.0; };
      return {{.name = "full mantissas",
               .a = dominant(call.a, diagonal, full_mantissas(1)),
               .c = full_mantissas(3),
               .alpha = full_scalar,
               .tolerance = rounding_of_division_and_root + 2 * static_cast<double>(call.a.rows)}};
    }
    default: return product_precision_rounds(call);
  }
}

}  // namespace ballast::opencl
