// Checks whether the outputs of a batch share an element. The test is exact, so the items may interleave, as the tiles
// of a matrix do.
#pragma once

#include <algorithm>
#include <utility>

#include "ballast/view.hpp"

namespace ballast::detail {

// Describes the memory positions that one item of a batch occupies. A triangle in full storage counts as its whole
// square.
class Lattice {
 public:
  // The item must not be empty, and its elements must lie at distinct positions or all at the same one.
  explicit constexpr Lattice(const View& item)
      : inner_(axis(item.row_stride, item.rows)), outer_(axis(item.col_stride, item.cols)) {
    if (item.packed()) {
      inner_ = {};
      outer_ = axis(1, item.rows * (item.rows + 1) / 2);
    }
    if (inner_.step > outer_.step) std::swap(inner_, outer_);
  }

  // Returns the distance from which two items can no longer overlap.
  [[nodiscard]] constexpr Index span() const { return inner_.reach() + outer_.reach() + 1; }

  // Returns whether the item has an element `distance` after its first in memory.
  [[nodiscard]] constexpr bool holds(Index distance) const {
    return distance == 0 || (0 < distance && distance < span() && inner_.holds(distance % outer_.step));
  }

  // Returns whether two items overlap if they start `distance` elements apart.
  [[nodiscard]] constexpr bool collides_at(Index distance) const {
    if (distance == 0 || distance >= span()) return distance == 0;
    const Index rest = distance % outer_.step;
    return inner_.holds(rest) || (distance / outer_.step + 1 < outer_.count && inner_.holds(outer_.step - rest));
  }

  [[nodiscard]] constexpr bool collides_in_batch(Index stride, Index count) const {
    const Index step = axis(stride, count).step;
    Index distance = step;
    for (Index apart = 1; apart < count && distance < span(); ++apart, distance += step) {
      if (collides_at(distance)) return true;
    }
    return false;
  }

 private:
  // Distances too large for any memory are clamped to this value, so that nothing here overflows.
  static constexpr Index far = Index{1} << 60;

  struct Axis {
    Index step = 0;
    Index count = 1;

    [[nodiscard]] constexpr Index reach() const { return step == 0 ? 0 : std::min(count - 1, far / step) * step; }
    [[nodiscard]] constexpr bool holds(Index position) const {
      return position == 0 || (step > 0 && position % step == 0 && position / step < count);
    }
  };

  static constexpr Axis axis(Index stride, Index count) {
    const Index step = std::clamp(stride, -far, far);
    return count > 1 ? Axis{std::max(step, -step), count} : Axis{};
  }

  Axis inner_;
  Axis outer_;
};

}  // namespace ballast::detail
