// What follows from a valid call alone, for any backend.
#pragma once

#include <cstddef>
#include <string>

#include "ballast/call.hpp"

namespace ballast {

// The positions from the first to the last stored element of `batch_count` items.
Range footprint(const View& view, Index batch_count = 1);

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

bool has_alpha(Operation operation);
bool has_beta(Operation operation);
bool reads_inputs(const Call& call);
bool reads_output(const Call& call);

// Whether all operands have one BLAS precision and sums are kept in it, reductions' results and dsdot aside.
bool has_blas_types(const Call& call);

// The same result with every operand transposed, for any operation but dot, reduce, trmul and trsolve.
Call transposed(const Call& call);

// Real floating-point operations, about.
double flop_count(const Call& call);

// For messages, as in "d mul 64x32x8".
std::string summary(const Call& call);

}  // namespace ballast
