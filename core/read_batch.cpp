#include "core/read_batch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "ballast/cpp/overlap.hpp"

#include "core/error.hpp"
#include "core/integers.hpp"
#include "core/view_facts.hpp"

namespace ballast {
namespace {

// This limit is far above any real array, and low enough that byte offsets never overflow.
constexpr double position_limit = 0x1p58;

double size_of(Index value) { return std::fabs(static_cast<double>(value)); }

bool is_addressable(const View& view, Range places) {
  // Most views have only small numbers, none of them negative.
  const Index bits = view.offset | view.rows | view.cols | view.row_stride | view.col_stride | view.batch_stride |
                     places.begin | places.end;
  if (bits >> 27 == 0) return true;
  const auto reach = [](Index extent, Index stride) { return extent > 1 ? size_of(extent) * size_of(stride) : 0; };
  const double strides = reach(view.rows, view.row_stride) + reach(view.cols, view.col_stride);
  const double items = std::max(size_of(places.begin), size_of(places.end - 1)) * size_of(view.batch_stride);
  const double elements = size_of(view.rows) * size_of(view.cols);
  return size_of(view.offset) + strides + items < position_limit && elements < position_limit * 16 &&
         (!view.packed() || elements < position_limit);
}

bool has_distinct_elements(const View& view) {
  if (view.packed() || view.rows == 1 || view.cols == 1) return true;
  // The larger stride must step over all that the smaller one spans. This is sufficient, and every BLAS layout meets
  // it.
  const Index down = std::abs(view.row_stride), across = std::abs(view.col_stride);
  return down > 0 && across > 0 && (across > (view.rows - 1) * down || down > (view.cols - 1) * across);
}

// Returns true only if all places are at least `gap` apart. It avoids a sort by giving each place its own cell of a
// table. If that table would be too sparse, it returns false.
bool are_plainly_apart(std::span<const Index> places, Range range, Index gap) {
  const int shift = std::min(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(gap))) - 1, 30);
  const Index cell_count = (range.size() >> shift) + 1, mask = (Index{1} << shift) - 1;
  if (cell_count > 16 * std::ssize(places)) return false;
  std::vector<std::int32_t> cells(cell_count);  // A cell holds 1 plus the offset of its place, or 0 if it is empty.
  for (const Index place : places) {
    std::int32_t& cell = cells[(place - range.begin) >> shift];
    if (std::exchange(cell, static_cast<std::int32_t>(((place - range.begin) & mask) + 1)) != 0) return false;
  }
  Index previous = -gap;
  for (Index cell = 0; cell < cell_count; ++cell) {
    if (cells[cell] == 0) continue;
    const Index place = (cell << shift) + cells[cell];
    if (place - std::exchange(previous, place) < gap) return false;
  }
  return true;
}

void require_distinct_places(const View& output, std::string_view name, Index batch_count, Range range) {
  const detail::Lattice item(output);
  const std::span given(output.batch_places, batch_count);
  const Index stride = std::abs(output.batch_stride), gap = divide_up(item.span(), stride);
  if (are_plainly_apart(given, range, gap)) return;
  std::vector<Index> places(given.begin(), given.end());
  std::sort(places.begin(), places.end());
  for (auto one = places.begin(); one != places.end(); ++one) {
    for (auto other = one + 1; other != places.end() && *other - *one < gap; ++other) {
      if (!item.collides_at((*other - *one) * stride)) continue;
      const Index first = std::find(given.begin(), given.end(), *one) - given.begin();
      const Index second = given.rend() - std::find(given.rbegin(), given.rend(), *other) - 1;
      throw Error(Status::invalid, "{}: the outputs of items {} and {} of the batch overlap", name,
                  std::min(first, second), std::max(first, second));
    }
  }
}

}  // namespace

View without_needless_places(View view, Index batch_count) {
  if (view.batch_places == nullptr) return view;
  const std::span places(view.batch_places, batch_count);
  const auto is_near = [&](Index place) { return size_of(place) * size_of(view.batch_stride) < position_limit; };
  if (!is_near(places.front()) || !is_near(places.back()) || size_of(view.offset) >= position_limit) return view;
  const Index step = (places.back() - places.front()) / std::max<Index>(batch_count - 1, 1);
  for (Index item = 1; item < batch_count; ++item) {
    if (places[item] != places.front() + item * step) return view;
  }
  view = view.batch_item(0);
  view.batch_stride *= step;
  return view;
}

Range check_reach(const View& view, std::string_view name, Index batch_count, Access access) {
  const Range places = batch_places_of(view, batch_count);
  if (!is_addressable(view, places)) {
    throw Error(Status::invalid, "{}: its extents, strides and offset reach past any address", name);
  }
  if (access == Access::written && !view.empty()) {
    if (!has_distinct_elements(view))
      throw Error(Status::invalid, "{}: the output's strides make its elements overlap", name);
    if (view.batch_places != nullptr) {
      require_distinct_places(view, name, batch_count, places);
    } else if (batch_count > 1 && detail::Lattice(view).collides_in_batch(view.batch_stride, batch_count)) {
      throw Error(Status::invalid, "{}: the outputs of the batch overlap, as they are {} apart", name,
                  view.batch_stride);
    }
  }
  return places;
}

}  // namespace ballast
