#include <gmock/gmock.h>

#include <random>
#include <set>

#include "core/error.hpp"
#include "core/read_call.hpp"

namespace ballast {
namespace {

bool shares_an_element(const View& view, Index batch_count) {
  std::set<Index> seen;
  for (Index item = 0; item < batch_count; ++item) {
    for (Index rank = 0; rank < view.rows * view.cols; ++rank) {
      if (!seen.insert(view.batch_item(item).position(rank % view.rows, rank / view.rows)).second) return true;
    }
  }
  return false;
}

TEST(BatchOverlap, IsRefusedExactlyWhenTwoItemsShareAnElement) {
  std::mt19937 random(5);
  const auto from = [&](Index least, Index most) { return least + static_cast<Index>(random() % (most - least + 1)); };
  const auto sign = [&] { return 2 * from(0, 1) - 1; };
  float data = 0;
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 20'000; ++round) {
    View c{.type = Type::float32, .data = &data, .rows = from(1, 4), .cols = from(1, 3), .row_stride = from(1, 3)};
    c.col_stride = (c.rows * c.row_stride + from(0, 9)) * sign();
    c.batch_stride = from(0, round % 2 == 0 ? 30 : 3) * sign();
    const std::array places{from(-9, 40), from(-9, 40), from(-9, 40), from(-9, 40)};
    if (round % 2 != 0) c.batch_places = places.data();
    const Call call{.operation = Operation::scal, .c = round % 3 == 0 ? c.transposed() : c, .batch_count = from(1, 4)};
    const bool refused = guarded([&] { read_call(AbiCall(call).get()); }) != BALLAST_DONE;
    ASSERT_EQ(refused, shares_an_element(c, call.batch_count)) << "round " << round << ": " << last_error();
    ++outcomes.at(refused);
  }
  EXPECT_THAT(outcomes, testing::Each(testing::Gt(3000)));
}

TEST(BatchPlaces, BecomeAStrideWhenEvenlySpacedAndAreRefusedWhenFar) {
  float data = 0;
  std::array<Index, 3> places{9, 5, 1};
  const View c{
      .type = Type::float32, .data = &data, .rows = 1, .cols = 1, .batch_stride = 2, .batch_places = places.data()};
  const AbiCall abi({.operation = Operation::scal, .c = c, .batch_count = 3});
  const View read = read_call(abi.get()).c;
  EXPECT_EQ(std::tuple(read.offset, read.batch_stride, read.batch_places), std::tuple(18, -8, nullptr));
  for (const Index far : {INT64_MIN, INT64_MAX}) {
    for (Index& place : places) {
      const Index near = std::exchange(place, far);
      EXPECT_EQ(guarded([&] { read_call(abi.get()); }), BALLAST_INVALID);
      place = near;
    }
  }
}

}  // namespace
}  // namespace ballast
