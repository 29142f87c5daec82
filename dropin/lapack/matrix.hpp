#pragma once

#include <cstddef>
#include <cstdint>

#include "ballast/view.hpp"
#include "core/os/threads.hpp"

namespace ballast::preload {

// Returns the number of usable cores, or fewer if the user has limited the threads of a BLAS.
inline Index allowed_threads() {
  return limited_by_variables(usable_cores(), {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"});
}

// Splits `count` rows or columns into `parts` nearly equal ranges, and returns the one with index `part`.
constexpr Range share_of(Index count, Index part, Index parts) {
  return {count * part / parts, count * (part + 1) / parts};
}

// Refers to a block of a column-major matrix by a pointer and a leading dimension, as LAPACK does.
template <class T>
struct Matrix {
  T* data;
  Index rows;
  Index cols;
  Index leading;

  [[nodiscard]] T* column(Index j) const { return data + j * leading; }
  T& operator()(Index i, Index j) const { return column(j)[i]; }
  [[nodiscard]] Matrix block(Range of_rows, Range of_cols) const {
    return {column(of_cols.begin) + of_rows.begin, of_rows.size(), of_cols.size(), leading};
  }
};

// Refers to LAPACK's array of pivot indices, whose integers have 32 or 64 bits.
struct Pivots {
  void* first;
  bool is_wide;

  Index operator[](Index i) const {
    return is_wide ? static_cast<const std::int64_t*>(first)[i] : static_cast<const std::int32_t*>(first)[i];
  }
  void set(Index i, Index value) const {
    if (is_wide) {
      static_cast<std::int64_t*>(first)[i] = value;
    } else {
      static_cast<std::int32_t*>(first)[i] = static_cast<std::int32_t>(value);
    }
  }
  [[nodiscard]] Pivots from(Index i) const { return {static_cast<std::byte*>(first) + i * (is_wide ? 8 : 4), is_wide}; }
};

// Returns where a recursion splits a dimension above 8: near the middle, at a multiple of the kernels' tile size.
constexpr Index middle_of(Index extent) {
  const Index grain = extent >= 1024 ? 128 : 8;
  return (extent + grain) / (2 * grain) * grain;
}

}  // namespace ballast::preload
