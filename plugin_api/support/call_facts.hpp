// What follows from a valid call alone, for any backend.
#pragma once

#include <cstddef>
#include <string>

#include "ballast/call.hpp"

namespace ballast {

// The positions from the first to the last stored element of `batch_count` items.
Range footprint(const View& view, Index batch_count = 1);
Range footprint(const View& view, Range places);

// From the lowest to the highest multiple of the batch stride at which an item lies.
Range batch_places_of(const View& view, Index batch_count);

// Whether the items lie at multiples of `width`, a power of two, from the view's offset.
bool items_are_aligned(const View& view, Index batch_count, Index width);

// How many elements of one item are in memory; for a band, an upper bound.
Index stored_elements(const View& view);

// Whether neighbours in memory lie along a row, so that the transposed view is the one to walk column by column.
bool runs_along_rows(const View& view);

// The address of position `position` of a view in host memory.
inline std::byte* host_address(const View& view, Index position) {
  return static_cast<std::byte*>(view.data) + position * bytes_of(view.type);
}

// A dense column-major matrix.
constexpr View dense_view(Type type, Memory memory, void* data, Index rows, Index cols, Index leading) {
  return {
      .type = type, .memory = memory, .data = data, .rows = rows, .cols = cols, .row_stride = 1, .col_stride = leading};
}

// Each operation is of one of these three kinds.
constexpr bool is_reduction(Operation operation) {
  return operation == Operation::dot || operation == Operation::reduce;
}
constexpr bool is_product_or_solve(Operation operation) {
  using enum Operation;
  return operation == mul || operation == mul2 || operation == trmul || operation == trsolve;
}
constexpr bool is_elementwise(Operation operation) {
  return !is_reduction(operation) && !is_product_or_solve(operation);
}

constexpr bool applies_triangle(Operation operation) {
  return operation == Operation::trmul || operation == Operation::trsolve;
}

bool has_alpha(Operation operation);
bool has_beta(Operation operation);
bool reads_inputs(const Call& call);
bool reads_output(const Call& call);

// Whether an output is a vector of stride 0, whose one element takes each update in turn.
bool updates_in_order(const Call& call);

// Whether the call gives the same result after part of its output has been written.
bool can_start_again(const Call& call);

// Whether all operands have one precision and sums are kept in it, reductions' results and dsdot aside. The half types
// lack the operations that would have to round on the way: mul2, trmul and trsolve.
bool has_supported_types(const Call& call);

// The same result with every operand transposed, for any operation but dot, reduce, trmul and trsolve.
Call transposed(const Call& call);

// Real floating-point operations, about.
double flop_count(const Call& call);

// For messages, as in "d mul 64x32x8".
std::string summary(const Call& call);

}  // namespace ballast
