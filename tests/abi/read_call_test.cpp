#include "core/read_call.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "core/call_facts.hpp"
#include "core/error.hpp"

namespace ballast {
namespace {

class ReadCall : public testing::Test {
 protected:
  void expect_refusal(ballast_status status, const char* cause) {
    EXPECT_EQ(guarded([&] { read_call(&call); }), status) << cause;
    EXPECT_THAT(last_error(), testing::HasSubstr(cause));
  }

  std::array<float, 6> data{};
  ballast_view a = to_abi(dense_view(Type::float32, Memory::host, data.data(), 2, 3, 2));
  ballast_view b = to_abi(dense_view(Type::float32, Memory::host, data.data(), 3, 2, 3));
  ballast_view c = to_abi(dense_view(Type::float32, Memory::host, data.data(), 2, 2, 2));
  ballast_call call{.size = sizeof(call), .operation = BALLAST_MUL, .a = &a, .b = &b, .c = &c, .alpha = {0.1, 0}};
};

TEST_F(ReadCall, RoundsScalarsToThePrecision) { EXPECT_EQ(read_call(&call).alpha, Scalar(0.1F)); }

TEST_F(ReadCall, NamesMismatchedShapes) {
  b.rows = 4;
  expect_refusal(BALLAST_INVALID, "b is 4x2, but the other operands need 3x2");
}

TEST_F(ReadCall, NeedsDataOnlyWhereItIsRead) {
  a.data = nullptr;
  expect_refusal(BALLAST_INVALID, "a: data is null");
  call.alpha = {};
  EXPECT_FALSE(reads_inputs(read_call(&call)));
}

TEST_F(ReadCall, RefusesOverlappingOutputs) {
  call.batch_count = 2;
  c.batch_stride = 3;
  expect_refusal(BALLAST_INVALID, "overlap");
  c.batch_stride = 4;
  EXPECT_EQ(read_call(&call).batch_count, 2);
  c.col_stride = 1;
  expect_refusal(BALLAST_INVALID, "overlap");
}

TEST_F(ReadCall, RefusesStridesThatOverflow) {
  a.col_stride = std::numeric_limits<Index>::min();
  expect_refusal(BALLAST_INVALID, "past any address");
}

TEST_F(ReadCall, DeviceBuffersNeedAQueue) {
  c.memory = BALLAST_MEMORY_OPENCL;
  expect_refusal(BALLAST_INVALID, "queue");
}

TEST_F(ReadCall, UnknownOperationsAndFlagsAreUnsupported) {
  a.flags = 64;
  expect_refusal(BALLAST_UNSUPPORTED, "a: unknown flags");
  call.operation = 99;
  expect_refusal(BALLAST_UNSUPPORTED, "unknown operation 99");
}

TEST_F(ReadCall, ANewerHostsFieldsMustBeZero) {
  struct {
    ballast_view view;
    Index addition;
  } newer{a, 0};
  newer.view.size = sizeof(newer);
  call.a = &newer.view;
  EXPECT_EQ(read_call(&call).a.cols, 3);
  newer.addition = 1;
  expect_refusal(BALLAST_UNSUPPORTED, "newer version");
  newer.view.size = 0;
  expect_refusal(BALLAST_INVALID, "a: size is 0");
}

}  // namespace
}  // namespace ballast
