// These functions derive properties of a valid view.
#pragma once

#include <cstddef>
#include <cstdlib>

#include "ballast/view.hpp"

namespace ballast {

constexpr bool is_hermitian(const View& view) { return view.structure == Structure::hermitian; }
constexpr bool is_mirrored(const View& view) { return view.structure == Structure::symmetric || is_hermitian(view); }

// Returns the transpose of `view`, or its conjugate transpose if `owner` is Hermitian. plugin.h writes this as a prime.
constexpr View primed(const View& view, const View& owner) {
  return (is_hermitian(owner) ? view.conjugated() : view).transposed();
}

// Calls `action(i, j)` for each stored element of one batch item, column by column.
template <class Action>
void for_each_stored(const View& view, Action action) {
  for (Index j = 0; j < view.cols; ++j) {
    const Range rows = view.stored_rows(j);
    for (Index i = rows.begin; i < rows.end; ++i) action(i, j);
  }
}

// Returns the range of positions from the first to the last stored element of `batch_count` items.
Range footprint(const View& view, Index batch_count = 1);
Range footprint(const View& view, Range places);

// Returns the range of places, which are the multiples of the batch stride at which the items start.
Range batch_places_of(const View& view, Index batch_count);

// Returns whether every item starts a multiple of `width` from the view's offset. `width` is a power of two.
bool items_are_aligned(const View& view, Index batch_count, Index width);

// Returns how many items of a batch are stored. With a stride of 0, all share one.
constexpr Index stored_items(const View& view, Index batch_count) { return view.batch_stride == 0 ? 1 : batch_count; }

// Returns how many elements of one item are stored. For a band matrix, this is an upper bound.
Index stored_elements(const View& view);

// Returns whether the view is row-major, in which case its transpose is the one to walk column by column.
inline bool runs_along_rows(const View& view) {
  if (view.packed()) return view.storage == Storage::packed_rows;
  if (view.rows == 1 || view.cols == 1) return view.cols > 1;
  // A narrow band can have a stride of 0 or 1 between its rows or columns, so the smaller stride does not decide.
  if (view.storage == Storage::band) return std::abs(view.row_stride) != 1 && std::abs(view.col_stride) == 1;
  return std::abs(view.col_stride) < std::abs(view.row_stride);
}

// Returns the address of a position in a host view. It is null for a view without data, such as an unread input.
inline std::byte* host_address(const View& view, Index position) {
  return view.data == nullptr ? nullptr : static_cast<std::byte*>(view.data) + position * bytes_of(view.type);
}

// Returns the view of a dense column-major matrix.
constexpr View dense_view(Type type, Memory memory, void* data, Index rows, Index cols, Index leading) {
  return {
      .type = type, .memory = memory, .data = data, .rows = rows, .cols = cols, .row_stride = 1, .col_stride = leading};
}

}  // namespace ballast
