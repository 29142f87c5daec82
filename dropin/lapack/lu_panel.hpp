// A panel that is too thin for gemm is factored one column at a time. Each thread updates one slab, which is a range of
// rows, and the calling thread then chooses the pivot.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "backends/reference/arithmetic.hpp"
#include "core/thread_pool.hpp"
#include "dropin/lapack/matrix.hpp"

namespace ballast::preload {

inline constexpr Index most_panel_threads = 16;
inline constexpr Index panel_columns_per_thread = 8;

// This thread count keeps a slab taller than the panel is wide, so the first slab holds the whole upper triangle.
inline Index panel_threads(Index rows) {
  constexpr Index least_slab_rows = 256;
  return rows < 2 * least_slab_rows ? 1 : std::min({rows / least_slab_rows, allowed_threads(), most_panel_threads});
}

template <class T>
class LuPanel {
 public:
  LuPanel(Matrix<T> a, Pivots pivots) : a_(a), pivots_(pivots) {}

  // Returns the one-based index of the first zero pivot, or 0 if there is none.
  Index factor(Index slabs) {
    // The threads last for only one panel, so none is left over at a later fork or exit.
    ThreadPool threads(slabs);
    const Index order = std::min(a_.rows, a_.cols);
    for (Index j = 0; j <= order; ++j) {
      const auto update_slab = [&](Index slab) {
        const Range share = share_of(a_.rows, slab, slabs), rows{std::max(share.begin, j), share.end};
        if (j > 0) divide_by_pivot(j - 1, rows);
        if (j < order) candidates_[slab] = update_column(j, rows);
      };
      threads.for_each(slabs, std::cref(update_slab));
      if (j < order) take_pivot(j, slabs);
      if (j + 1 < a_.cols) solve_top(j + 1);
    }
    for (Index j = order + 2; j < a_.cols; ++j) solve_top(j);
    return first_zero_;
  }

 private:
  static constexpr Index no_row = -1;

  // Applies all earlier columns to these rows of column j, and returns the row with its largest element.
  [[nodiscard]] Index update_column(Index j, Range rows) const {
    Index k = 0;
    for (; k + 4 <= j; k += 4) subtract_columns<4>(k, j, rows);
    for (; k < j; ++k) subtract_columns<1>(k, j, rows);
    return largest_in(j, rows);
  }

  // Subtracts multiples of `count` columns from column j. Handling several in one pass saves stores.
  template <int count>
  void subtract_columns(Index first, Index j, Range rows) const {
    T* const column = a_.column(j);
    const T* const sources = a_.column(first);
    const Index leading = a_.leading;
    std::array<T, count> factors;
    std::copy_n(column + first, count, factors.begin());
    for (Index i = rows.begin; i < rows.end; ++i) {
      T value = column[i];
      for (int k = 0; k < count; ++k) value -= reference::times(sources[i + k * leading], factors[k]);
      column[i] = value;
    }
  }

  // Computes the part of column j above the diagonal, which belongs to U.
  void solve_top(Index j) const {
    const Index height = std::min(j, a_.rows);
    for (Index k = 0; k + 1 < height; ++k) subtract_columns<1>(k, j, {k + 1, height});
  }

  [[nodiscard]] Index largest_in(Index j, Range rows) const {
    const T* const column = a_.column(j);
    Index row = no_row;
    Real<T> largest = 0;
    for (Index i = rows.begin; i < rows.end; ++i) {
      if (reference::magnitude(column[i]) > largest) [[unlikely]] {
        row = i;
        largest = reference::magnitude(column[i]);
      }
    }
    return row;
  }

  // Chooses the pivot as i?amax does: it takes the first largest element, and a NaN only if that comes first.
  void take_pivot(Index j, Index slabs) {
    Index pivot = j;
    for (Index slab = 0; slab < slabs; ++slab) {
      const Index row = candidates_[slab];
      if (row != no_row && reference::magnitude(a_(row, j)) > reference::magnitude(a_(pivot, j))) pivot = row;
    }
    pivots_.set(j, pivot + 1);
    for (Index k = 0; k < a_.cols; ++k) std::swap(a_(j, k), a_(pivot, k));
    if (a_(j, j) == T(0) && first_zero_ == 0) first_zero_ = j + 1;
  }

  void divide_by_pivot(Index j, Range rows) const {
    T* const column = a_.column(j);
    const T pivot = column[j];
    if (std::abs(pivot) >= std::numeric_limits<Real<T>>::min()) {
      const T reciprocal = T(1) / pivot;
      for (Index i = rows.begin; i < rows.end; ++i) column[i] = reference::times(column[i], reciprocal);
    } else if (pivot != T(0)) {  // The reciprocal of this pivot could overflow.
      for (Index i = rows.begin; i < rows.end; ++i) column[i] /= pivot;
    }
  }

  Matrix<T> a_;
  Pivots pivots_;
  std::array<Index, most_panel_threads> candidates_{};
  Index first_zero_ = 0;
};

}  // namespace ballast::preload
