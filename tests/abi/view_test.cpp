#include <gtest/gtest.h>

#include <set>

#include "core/call_facts.hpp"

namespace ballast {
namespace {

std::set<Index> stored_positions(const View& view) {
  std::set<Index> positions;
  for (Index j = 0; j < view.cols; ++j) {
    for (Index i = view.stored_rows(j).begin; i < view.stored_rows(j).end; ++i) positions.insert(view.position(i, j));
  }
  return positions;
}

void expect_consistent(const View& view) {
  const std::set<Index> positions = stored_positions(view);
  EXPECT_EQ(stored_positions(view.transposed()), positions);
  EXPECT_GE(stored_elements(view), std::ssize(positions));
  for (const View& oriented : {view, view.transposed()}) {
    EXPECT_EQ(footprint(oriented).begin, *positions.begin());
    EXPECT_EQ(footprint(oriented).end, *positions.rbegin() + 1);
  }
}

TEST(View, PackedTrianglesFollowBlasOrder) {
  View view{.rows = 3, .cols = 3, .storage = Storage::packed_columns, .structure = Structure::symmetric, .upper = true};
  EXPECT_EQ(view.position(1, 2), 4);
  EXPECT_EQ(view.transposed().position(2, 1), 4);
  expect_consistent(view);
  view.upper = false;
  EXPECT_EQ(view.position(2, 1), 4);
  EXPECT_EQ(view.position(2, 0), 2);
  expect_consistent(view);
}

TEST(View, FootprintIsTightForEveryBand) {
  for (Index code = 0; code < 625; ++code) {
    const Index rows = 1 + code % 5, cols = 1 + code / 5 % 5, lower = code / 25 % 5, upper = code / 125;
    if (lower >= rows || upper >= cols) continue;
    expect_consistent({.offset = upper,
                       .rows = rows,
                       .cols = cols,
                       .row_stride = 1,
                       .col_stride = lower + upper,
                       .storage = Storage::band,
                       .lower_band = lower,
                       .upper_band = upper});
  }
}

TEST(View, FootprintIsTightWithNegativeStrides) {
  for (const Structure structure : {Structure::general, Structure::triangular}) {
    expect_consistent({.offset = 40, .rows = 4, .cols = 4, .row_stride = -2, .col_stride = 9, .structure = structure});
  }
}

}  // namespace
}  // namespace ballast
