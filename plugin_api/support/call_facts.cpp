#include "support/call_facts.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <string_view>

#include "support/types.hpp"

namespace ballast {
namespace {

// Positions are linear in (i, j), so the extremes lie at the corners of the stored region.
Range item_footprint(const View& view) {
  if (view.packed()) return {view.offset, view.offset + stored_elements(view)};
  const bool band = view.storage == Storage::band;
  const Index last = (band ? std::min(view.cols, view.rows + std::min(view.upper_band, view.cols)) : view.cols) - 1;
  Range range{view.offset, view.offset + 1};
  for (const Index corner : {Index{0}, view.upper_band, view.rows - 1 - view.lower_band, last}) {
    const Index j = std::clamp<Index>(corner, 0, last);
    const Range rows = view.stored_rows(j);
    for (const Index i : {rows.begin, rows.end - 1}) {
      range = {std::min(range.begin, view.position(i, j)), std::max(range.end, view.position(i, j) + 1)};
    }
  }
  return range;
}

}  // namespace

Range footprint(const View& view, Index batch_count) { return footprint(view, batch_places_of(view, batch_count)); }

Range footprint(const View& view, Range places) {
  if (view.empty()) return {view.offset, view.offset};
  const Range range = item_footprint(view);
  const Index first = places.begin * view.batch_stride, last = (places.end - 1) * view.batch_stride;
  return {range.begin + std::min(first, last), range.end + std::max(first, last)};
}

Range batch_places_of(const View& view, Index batch_count) {
  if (view.batch_places == nullptr) return {0, batch_count};
  Index least = view.batch_places[0], most = least;
  for (const Index place : std::span(view.batch_places, batch_count)) {
    // Branches are predicted well here, and so beat a chain of minima.
    if (place < least) [[unlikely]]
      least = place;
    if (place > most) [[unlikely]]
      most = place;
  }
  return {least, std::min(most, std::numeric_limits<Index>::max() - 1) + 1};
}

bool items_are_aligned(const View& view, Index batch_count, Index width) {
  if (view.batch_places == nullptr || view.batch_stride % width == 0) return view.batch_stride % width == 0;
  const Index bits = std::reduce(view.batch_places, view.batch_places + batch_count, Index{0}, std::bit_or());
  return bits % width * view.batch_stride % width == 0;
}

Index stored_elements(const View& view) {
  const Index whole = view.structure == Structure::general ? view.rows * view.cols : view.rows * (view.rows + 1) / 2;
  if (view.storage != Storage::band) return whole;
  const Index diagonals = std::min(view.lower_band, view.rows) + std::min(view.upper_band, view.cols) + 1;
  return std::min(whole, diagonals * std::min(view.rows, view.cols));
}

bool runs_along_rows(const View& view) {
  if (view.packed()) return view.storage == Storage::packed_rows;
  if (view.rows == 1 || view.cols == 1) return view.cols > 1;
  // A narrow band has a stride of 0 or 1 between its lines.
  if (view.storage == Storage::band) return std::abs(view.row_stride) != 1 && std::abs(view.col_stride) == 1;
  return std::abs(view.col_stride) < std::abs(view.row_stride);
}

bool has_alpha(Operation operation) {
  using enum Operation;
  return operation != copy && operation != swap && operation != rot && !is_reduction(operation);
}

bool has_beta(Operation operation) {
  using enum Operation;
  return operation == axpy || operation == dot || operation == mul || operation == mul2 || operation == hadamard;
}

bool reads_inputs(const Call& call) {
  return call.a.type != Type::none && !call.a.empty() && (!has_alpha(call.operation) || call.alpha != 0.0);
}

bool reads_output(const Call& call) {
  switch (call.operation) {
    case Operation::copy:
    case Operation::move:
    case Operation::reduce: return false;
    case Operation::trmul:
    case Operation::trsolve: return call.alpha != 0.0;
    default: return !has_beta(call.operation) || call.beta != 0.0;
  }
}

bool updates_in_order(const Call& call) {
  const auto repeats = [](const View& view) {
    return !view.packed() && ((view.rows > 1 && view.row_stride == 0) || (view.cols > 1 && view.col_stride == 0));
  };
  return repeats(call.c) || (call.writes_b() && repeats(call.b));
}

bool can_start_again(const Call& call) {
  const auto is_output = [&](const View& input) { return input.data == call.c.data && input.offset == call.c.offset; };
  const bool in_place = call.operation == Operation::move ||
                        (call.operation == Operation::hadamard && (is_output(call.a) || is_output(call.b)));
  return !reads_output(call) && !(in_place && reads_inputs(call));
}

bool has_supported_types(const Call& call) {
  const Type type = call.type();
  const Operation operation = call.operation;
  if (!(is_blas_type(type) || is_half(type)) || (call.b.type != Type::none && call.b.type != type)) return false;
  if (is_half(type) && (operation == Operation::mul2 || applies_triangle(operation))) return false;
  if (is_half(type) && updates_in_order(call) && !call.a.dense()) return false;
  if (call.accumulator != Type::none && call.accumulator != computed_type(type)) {
    return operation == Operation::dot && type == Type::float32 && call.accumulator == Type::float64 &&
           (call.c.type == type || call.c.type == Type::float64);
  }
  return operation == Operation::reduce || call.c.type == type ||
         (operation == Operation::dot && call.c.type == computed_type(type));
}

Call transposed(const Call& call) {
  Call result = call;
  result.c = call.c.transposed();
  if (call.operation == Operation::mul) {
    result.a = call.b.transposed();
    result.b = call.a.transposed();
  } else if (call.operation != Operation::mul2) {
    result.a = call.a.transposed();
    result.b = call.b.transposed();
  } else if (call.c.structure == Structure::hermitian) {
    result.a = call.b.conjugated();
    result.b = call.a.conjugated();
  }
  return result;
}

double flop_count(const Call& call) {
  const auto real = [](Index value) { return static_cast<double>(value); };
  const auto entries = [&](const View& view) {
    const bool mirrored = view.structure == Structure::symmetric || view.structure == Structure::hermitian;
    return real(stored_elements(view)) * (mirrored ? 2 : 1);
  };
  const double outputs = real(stored_elements(call.c));
  double products = std::max(outputs, real(stored_elements(call.a)));
  if (call.operation == Operation::mul2) {
    products = 2 * outputs * real(call.a.cols);
  } else if (is_product_or_solve(call.operation)) {
    products = std::min(outputs * real(call.a.cols), entries(call.a) * real(call.c.cols));
  }
  return products * real(call.batch_count) * (is_complex(call.type()) ? 8 : 2);
}

std::string summary(const Call& call) {
  constexpr std::array<std::string_view, 13> names{"copy", "swap", "scal",  "axpy",    "rot",      "dot", "reduce",
                                                   "mul",  "mul2", "trmul", "trsolve", "hadamard", "move"};
  const Operation operation = call.operation;
  const View& shape = is_reduction(operation) ? call.a : call.c;
  std::string text = fmt::format("{} {} {}x{}", precision_name(call.type()),
                                 names.at(static_cast<std::size_t>(operation) - 1), shape.rows, shape.cols);
  if (operation == Operation::mul || operation == Operation::mul2) text += fmt::format("x{}", call.a.cols);
  if (call.batch_count > 1) text += fmt::format(" in a batch of {}", call.batch_count);
  return text;
}

}  // namespace ballast
