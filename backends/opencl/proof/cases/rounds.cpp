#include "backends/opencl/proof/cases/rounds.hpp"

#include <cmath>

#include "backends/opencl/proof/cases/fills.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::opencl {
namespace {

constexpr Scalar full_scalar{0.7853981633974483, -0.3183098861837907};
constexpr double rounding_of_division_and_root = 32;

// A norm that is rounded to a half type may fall on the other side of a tie.
double tolerance_of_norm(const Call& call) {
  return call.reduction != Reduction::euclidean_norm ? 0 : is_half(call.c.type) ? 1 : rounding_of_division_and_root / 4;
}

// Returns whether several elements share an address. Such a matrix cannot hold a permutation.
bool overlaps_itself(const View& view) {
  const Index least = std::min(std::abs(view.row_stride), std::abs(view.col_stride));
  const Index most = std::max(std::abs(view.row_stride), std::abs(view.col_stride));
  return view.storage == Storage::full && view.rows > 1 && view.cols > 1 && (least == 0 || most == 1);
}

// Generates elements that an index search prefers in the order of the magnitudes of `ranks`. They are all negative in a
// search for the largest value, and all positive in a search for the smallest.
Fill ranked(Reduction reduction, Fill ranks) {
  if (reduction == Reduction::index_of_max_magnitude) return ranks;
  return [=, ranks = std::move(ranks)](Index i, Index j) {
    const Scalar rank = ranks(i, j);
    const double distance = 20 - std::abs(rank.real());
    if (reduction == Reduction::index_of_min_magnitude) return Scalar(std::copysign(distance, rank.real()));
    return Scalar(reduction == Reduction::index_of_max ? -distance : distance);
  };
}

std::vector<Round> reduction_rounds(const Call& call) {
  const Index last = call.a.rows - 1;
  if (gives_index(call.reduction)) {
    // The two complex peaks are equal only in BLAS's magnitude, |real| + |imag|.
    const bool by_both_parts = is_complex(call.type()) && call.reduction == Reduction::index_of_max_magnitude;
    const Index early = last * 2 / 3;
    const Fill late_peak = with_peak(integers(1), {last, last + 1}, by_both_parts ? 13 : 9);
    const auto round = [&](std::string_view name, const Fill& ranks) {
      return Round{name, ranked(call.reduction, ranks)};
    };
    return {round("a tie", with_peak(late_peak, {early, early + 1}, {-9, 4})),
            round("a plateau", with_peak(integers(1), {last / 5, last + 1}, 7)),
            round("a peak at the end", with_peak(integers(1), {last, last + 1}, {-4, -4}))};
  }
  return {{.name = "integers", .a = integers(1), .tolerance = tolerance_of_norm(call)}};
}

std::vector<Round> reduction_precision_rounds(const Call& call) {
  const Type type = call.type();
  if (gives_index(call.reduction)) {
    const Index last = call.a.rows - 1;
    const bool smallest =
        call.reduction == Reduction::index_of_min_magnitude || call.reduction == Reduction::index_of_min;
    const double peak = 1 + (smallest ? -1 : 1) * epsilon_of(type);
    return {{.name = "a near tie", .a = with_peak([](Index, Index) { return 1; }, {last, last + 1}, peak)}};
  }
  const Fill single = one_in_each_column(call.a, full_mantissas(1));
  if (call.reduction != Reduction::euclidean_norm) return {{.name = "a full mantissa", .a = single}};
  const double tolerance = tolerance_of_norm(call);
  const double extreme = needs_float64(type) ? 0x1p900 : type == Type::float16 ? 0x1p8 : 0x1p90;
  return {{.name = "a full mantissa", .a = single, .tolerance = tolerance},
          {.name = "squares that overflow", .a = scaled(integers(1), extreme), .tolerance = tolerance},
          {.name = "squares that underflow", .a = scaled(integers(1), 1 / extreme), .tolerance = tolerance}};
}

// The output starts as the transpose of the input, as it does when a square matrix is transposed in place.
Round move_round(const Fill& values, Scalar alpha, std::string_view name) {
  constexpr Index count = 997;
  std::vector<Scalar> drawn(count);
  for (Index index = 0; index < count; ++index) drawn[index] = values(index, 0);
  const Fill a = [drawn](Index i, Index j) { return drawn[(i * i + 31 * j) % count]; };
  return {.name = name, .a = a, .c = [a](Index i, Index j) { return a(j, i); }, .alpha = alpha};
}

std::vector<Round> product_precision_rounds(const Call& call) {
  const bool dot = call.operation == Operation::dot;
  const bool pairwise = call.operation == Operation::hadamard;
  const Fill left = pairwise ? signs(4) : dot ? right_permutation(call.a) : one_in_each_row(call.a, signs(4));
  const Fill right = pairwise                            ? signs(5)
                     : call.operation == Operation::mul2 ? one_in_each_row(call.b, signs(5))
                                                         : right_permutation(call.b);
  std::vector<Round> rounds{
      {.name = "full mantissas in c", .a = zeros, .b = zeros, .c = full_mantissas(3), .beta = 1},
      {.name = "a full mantissa in beta", .a = zeros, .b = zeros, .c = signs(3), .beta = full_scalar},
      {.name = "full mantissas in a", .a = full_mantissas(1), .b = right}};
  if (call.b.type != Type::none) rounds.push_back({.name = "full mantissas in b", .a = left, .b = full_mantissas(2)});
  if (!dot) rounds.push_back({.name = "a full mantissa in alpha", .a = left, .b = right, .alpha = full_scalar});
  if (is_half(call.type())) {
    rounds.push_back({"sums that need a float", integers(1, 63), integers(2, 63), integers(3, 63), 0x1p-4, 0x1p-3});
    rounds.back().has_many_terms = true;
  }
  return rounds;
}

}  // namespace

Round with_positive_terms(Round round) {
  if (!round.has_many_terms) return round;
  for (Fill* fill : {&round.a, &round.b})
    *fill = [given = *fill](Index i, Index j) { return Scalar(std::abs(given(i, j).real())); };
  return round;
}

std::vector<Round> integer_rounds(const Call& call) {
  if (call.operation == Operation::reduce) return reduction_rounds(call);
  if (call.operation == Operation::move) return {move_round(integers(1, 63), {2, -1}, "integers")};
  if (call.operation == Operation::trsolve) {
    return {{.name = "integers",
             .a = dominant(call.a, scaled(integers(4, 1), 2), integers(1)),
             .c = integers(3),
             .alpha = {2, -1},
             .tolerance = rounding_of_division_and_root,
             .c_is_solution = true}};
  }
  // With a wider accumulator, the products are so large that only it can sum them exactly.
  const int largest = call.accumulator == Type::none ? 3 : 8191;
  Round round{"integers", integers(1, largest), integers(2, largest), integers(3), {2, -1}, {-3, 2}, {2, -1, 3, 4}};
  round.has_many_terms = true;
  if (updates_in_order(call)) {
    // The factors have magnitude 1, because they are applied again for each element.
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
  // The kernel itself must see that an input is not to be read.
  if (call.alpha_times && call.operation == Operation::axpy) {
    add("integers with alpha = 0", 0, round.beta);
    rounds.back().a = {};
  }
  // Kernels take shortcuts for real factors.
  if (has_alpha(call.operation) && is_complex(call.type()))
    add("integers with real factors", round.alpha.real(), round.beta.real());
  return rounds;
}

std::vector<Round> precision_rounds(const Call& call) {
  if (updates_in_order(call) || overlaps_itself(call.a) || overlaps_itself(call.b)) return {};
  const std::array<double, 4> rotation{full_scalar.real(), full_scalar.imag(), -full_scalar.imag(), full_scalar.real()};
  switch (call.operation) {
    case Operation::reduce: return reduction_precision_rounds(call);
    case Operation::move:
      return {move_round(full_mantissas(1), -2, "full mantissas"),
              move_round(signs(1), full_scalar, "a full mantissa in alpha")};
    case Operation::copy:
    case Operation::unfold:
    case Operation::fold:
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
               .tolerance = rounding_of_division_and_root + 2 * static_cast<double>(call.a.rows),
               .fills_unit_diagonal = true}};
    }
    default: return product_precision_rounds(call);
  }
}

std::vector<Round> fixed_point_rounds(const Call& call) {
  if (call.a.cols < 3 || overlaps_itself(call.a) || overlaps_itself(call.b)) return {};
  // Each line has a 1 that meets a zero of the other operand, so an element of c is a single tiny term.
  const auto rows = [](Fill tiny, Index every) -> Fill {
    return [=, tiny = std::move(tiny)](Index i, Index step) {
      if (i % every != 0) return Scalar(step < 2 ? 1 : 0);
      return step == 2 ? tiny(i, step) : Scalar(step == 0 ? 1 : 0);
    };
  };
  const auto columns = [](Fill tiny) -> Fill {
    return
        [tiny = std::move(tiny)](Index step, Index j) { return step == 2 ? tiny(step, j) : Scalar(step == 1 ? 1 : 0); };
  };
  const Fill too_fine = scaled(full_mantissas(1), 0x1p-20), tiny_signs = scaled(signs(2), 0x1p-20);
  std::vector<Round> rounds{{"terms that fixed point cannot hold", rows(too_fine, 1), columns(tiny_signs)},
                            {"a few terms that fixed point cannot hold", rows(too_fine, 29), columns(tiny_signs)},
                            {"terms in the lowest bits", rows(scaled(integers(1, 15), 0x1p-55), 1),
                             columns(scaled(integers(2, 15), 0x1p-55))},
                            {"products that must be rounded", full_mantissas(1), scaled(right_permutation(call.b), 7)},
                            {"subnormal inputs", scaled(integers(1), 0x1p-1070), scaled(integers(2), 0x1p1000)},
                            {"subnormal results", scaled(integers(1), 0x1p-530), scaled(integers(2), 0x1p-530)}};
  // A complex infinity gives NaNs, whose bits differ between devices.
  if (!is_complex(call.type())) {
    const Fill with_infinity = [finite = integers(1)](Index i, Index j) {
      return i + j == 0 ? INFINITY : finite(i, j);
    };
    rounds.push_back({"an infinity", with_infinity, integers(2)});
  }
  return rounds;
}

}  // namespace ballast::opencl
