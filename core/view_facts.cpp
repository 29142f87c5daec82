#include "core/view_facts.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <limits>
#include <numeric>
#include <span>

namespace ballast {
namespace {

// Positions are linear in (i, j), so the extremes lie at the corners of the stored region.
Range item_footprint(const View& view) {
  if (view.packed()) return {view.offset, view.offset + stored_elements(view)};
  if (view.dense()) {
    const Index down = (view.rows - 1) * view.row_stride, across = (view.cols - 1) * view.col_stride;
    return {view.offset + std::min<Index>(down, 0) + std::min<Index>(across, 0),
            view.offset + std::max<Index>(down, 0) + std::max<Index>(across, 0) + 1};
  }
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

}  // namespace ballast
