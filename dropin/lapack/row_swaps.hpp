#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "core/thread_pool.hpp"
#include "dropin/lapack/matrix.hpp"

namespace ballast::preload {

// Swaps each row in `rows` with the row that its one-based pivot names. `pivots` starts at the pivot of the first row.
// `step` is the increment between pivots. A negative one takes the rows from last to first, which undoes the swaps.
template <class T>
void swap_rows(Matrix<T> a, Range rows, Pivots pivots, Index step = 1) {
  constexpr Index swaps_worth_a_thread = Index{1} << 14;
  const Index count = rows.size(), spacing = std::abs(step);
  // The swaps are applied one column at a time, because a column stays in the cache and a row would not.
  const auto swap_in = [=](Range cols) {
    for (Index j = cols.begin; j < cols.end; ++j) {
      T* const column = a.column(j);
      for (Index done = 0; done < count; ++done) {
        const Index i = step > 0 ? done : count - 1 - done;
        std::swap(column[rows.begin + i], column[pivots[i * spacing] - 1]);
      }
    }
  };
  const Index parts = std::min(a.cols, count * a.cols / swaps_worth_a_thread);
  if (parts <= 1) return swap_in({0, a.cols});
  const auto swap_in_part = [&](Index part) { swap_in(share_of(a.cols, part, parts)); };
  ThreadPool(std::min(parts, allowed_threads())).for_each(parts, std::cref(swap_in_part));
}

}  // namespace ballast::preload
