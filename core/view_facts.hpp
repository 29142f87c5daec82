// What follows from a valid view alone.
#pragma once

#include <cstddef>
#include <cstdlib>

#include "ballast/view.hpp"

namespace ballast {

constexpr bool is_hermitian(const View& view) { return view.structure == Structure::hermitian; }
constexpr bool is_mirrored(const View& view) { return view.structure == Structure::symmetric || is_hermitian(view); }

// The ' of plugin.h: the transpose of `view`, which conjugates too if `owner` is Hermitian.
constexpr View primed(const View& view, const View& owner) {
  return (is_hermitian(owner) ? view.conjugated() : view).transposed();
}

// Calls `action(i, j)` for each element of one item that is in memory, column by column.
template <class Action>
void for_each_stored(const View& view, Action action) {
  for (Index j = 0; j < view.cols; ++j) {
    const Range rows = view.stored_rows(j);
    for (Index i = rows.begin; i < rows.end; ++i) action(i, j);
  }
}

// The positions from the first to the last stored element of `batch_count` items.
Range footprint(const View& view, Index batch_count = 1);
Range footprint(const View& view, Range places);

// From the lowest to the highest multiple of the batch stride at which an item lies.
Range batch_places_of(const View& view, Index batch_count);

// Whether the items lie at multiples of `width`, a power of two, from the view's offset.
bool items_are_aligned(const View& view, Index batch_count, Index width);

// How many items of a batch are in memory: a stride of 0 shares one.
constexpr Index stored_items(const View& view, Index batch_count) { return view.batch_stride == 0 ? 1 : batch_count; }

// How many elements of one item are in memory; for a band, an upper bound.
Index stored_elements(const View& view);

// Whether neighbours in memory lie along a row, so that the transposed view is the one to walk column by column.
inline bool runs_along_rows(const View& view) {
  if (view.packed()) return view.storage == Storage::packed_rows;
  if (view.rows == 1 || view.cols == 1) return view.cols > 1;
  // A narrow band has a stride of 0 or 1 between its lines.
  if (view.storage == Storage::band) return std::abs(view.row_stride) != 1 && std::abs(view.col_stride) == 1;
  return std::abs(view.col_stride) < std::abs(view.row_stride);
}

// The address of position `position` of a view in host memory. An input that is not read may have none.
inline std::byte* host_address(const View& view, Index position) {
  return view.data == nullptr ? nullptr : static_cast<std::byte*>(view.data) + position * bytes_of(view.type);
}

// A dense column-major matrix.
constexpr View dense_view(Type type, Memory memory, void* data, Index rows, Index cols, Index leading) {
  return {
      .type = type, .memory = memory, .data = data, .rows = rows, .cols = cols, .row_stride = 1, .col_stride = leading};
}

}  // namespace ballast
