#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "dropin/preload/matrix.hpp"
#include "dropin/preload/team.hpp"

namespace ballast::preload {

// Swaps each of `rows` with the row that its pivot names, counting from 1; `pivots` starts at the first one's.
// A negative `step` between pivots takes the rows from last to first, which undoes the swaps.
template <class T>
void swap_rows(Matrix<T> a, Range rows, Pivots pivots, Index step = 1) {
  constexpr Index swaps_worth_a_thread = Index{1} << 14;
  const Index count = rows.size(), spacing = std::abs(step);
  // A column at a time: it stays in the cache while a row would not.
  const auto swap_in = [=](Range cols) {
    for (Index j = cols.begin; j < cols.end; ++j) {
      T* const column = a.column(j);
      for (Index done = 0; done < count; ++done) {
        const Index i = step > 0 ? done : count - 1 - done;
        std::swap(column[rows.begin + i], column[pivots[i * spacing] - 1]);
      }
    }
  };
  const Index threads = std::min(a.cols, count * a.cols / swaps_worth_a_thread);
  if (threads <= 1) return swap_in({0, a.cols});
  Team::run(std::min(threads, allowed_threads()),
            [&](Team& team, Index member) { swap_in(team.share_of(a.cols, member)); });
}

}  // namespace ballast::preload
