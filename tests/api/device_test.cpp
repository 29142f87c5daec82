// The APIs on the caller's own buffers, queue and events.
#include <CL/cl.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "ballast/ballast.hpp"
#include "tests/device/callers_device.hpp"

namespace ballast::test {
namespace {

class OnDevice : public testing::Test {
 protected:
  using Contents = std::array<float, 8>;

  // One context for all tests, so that each kernel is built and checked once.
  static void SetUpTestSuite() {
    cl_device_id device = test::selected_device().id();
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, 0, nullptr);
    blas.emplace(ballast_options{.strict = BALLAST_SWITCH_ON, .backend = "opencl"});
  }

  static void TearDownTestSuite() {
    blas.reset();
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
  }

  void TearDown() override { clReleaseMemObject(buffer); }

  [[nodiscard]] Contents contents() const {
    Contents now{};
    EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof(now), now.data(), 0, nullptr, nullptr), CL_SUCCESS);
    return now;
  }

  static Index calls() { return nlohmann::json::parse(blas->report())["calls"]["opencl"]; }

  static inline cl_context context = nullptr;
  static inline cl_command_queue queue = nullptr;
  static inline std::optional<Handle> blas;
  Contents start{-1, 1, 2, 3, 10, 20, 30, -1};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(start), start.data(), nullptr);
  const Array<float> x{buffer, 1}, y{buffer, 4}, last{buffer, 7};
};

TEST_F(OnDevice, CallsChainWithOffsetsAndAResultOnEitherSide) {
  const Index before = calls();
  const Handle device = blas->on({queue});
  float on_host = 0;
  ASSERT_TRUE(axpy(device, 3, 2, x, -1, y, 1));
  ASSERT_TRUE(dot(device, 3, x, 1, y, 1, last));
  ASSERT_TRUE(dot(device, 3, x, 1, x, 1, &on_host));
  EXPECT_EQ(on_host, 14);
  EXPECT_EQ(contents(), (Contents{-1, 1, 2, 3, 16, 24, 32, 160}));
  EXPECT_EQ(calls(), before + 3);
}

TEST_F(OnDevice, AnEmptyReductionWritesItsZero) {
  ASSERT_TRUE(dot(blas->on({queue}), 0, x, 1, y, 1, last));
  EXPECT_EQ(contents().back(), 0);
}

TEST_F(OnDevice, EvenAQuickReturnWaitsAndGivesAnEvent) {
  for (const Index n : {0, 3}) {
    const std::array gate{clCreateUserEvent(context, nullptr)};
    cl_event done = nullptr;
    ASSERT_TRUE(axpy(blas->on({queue, gate, &done}), n, 1, x, 1, y, 1));
    cl_int state = CL_COMPLETE;
    ASSERT_EQ(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(state), &state, nullptr), CL_SUCCESS);
    EXPECT_GT(state, CL_COMPLETE);
    clSetUserEventStatus(gate[0], CL_COMPLETE);
    EXPECT_EQ(clWaitForEvents(1, &done), CL_SUCCESS);
    clReleaseEvent(done);
    clReleaseEvent(gate[0]);
  }
  EXPECT_EQ(contents(), (Contents{-1, 1, 2, 3, 11, 22, 33, -1}));
}

TEST_F(OnDevice, TheCApiTakesBuffersAndHostArrays) {
  const ballast_queue on{.size = sizeof(on), .queue = queue};
  float result = 0;
  ASSERT_EQ(ballast_cl_sdot(blas->backend(), &on, 3, ballast_on_device(buffer, 1), 1, ballast_on_device(buffer, 4), 1,
                            ballast_on_host(&result)),
            BALLAST_DONE);
  EXPECT_EQ(result, 140);
}

TEST_F(OnDevice, MatricesAreTransposedWhereTheyLie) {
  for (const auto& [rows, cols] :
       {std::pair<Index, Index>{1, 1}, {2, 2}, {32, 32}, {33, 33}, {97, 97}, {3, 25}, {70, 41}}) {
    for (const Op op : {Op::none, Op::transpose}) {
      std::vector<float> matrix(rows * cols + 2);
      std::iota(matrix.begin(), matrix.end(), 1);
      const std::size_t bytes = std::span(matrix).size_bytes();
      cl_mem copy = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, matrix.data(), nullptr);
      const auto move = [&, m = rows, n = cols](const Handle& on, Array<float> a) {
        return imatcopy(on, Layout::column_major, op, m, n, 3, a, m, op == Op::none ? m : n);
      };
      EXPECT_TRUE(move(blas->on({queue}), {copy, 1}));
      EXPECT_TRUE(move(Handle({.backend = "reference"}), &matrix[1]));
      std::vector<float> moved(matrix.size());
      clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, bytes, moved.data(), 0, nullptr, nullptr);
      clReleaseMemObject(copy);
      EXPECT_EQ(moved, matrix) << rows << " x " << cols;
    }
  }
}

TEST_F(OnDevice, AMissingQueueOrAnOverrunIsRefused) {
  EXPECT_THAT(axpy(*blas, 3, 1, x, 1, y, 1).message(), testing::HasSubstr("queue"));
  EXPECT_EQ(axpy(blas->on({queue}), 3, 1, x, 1, last, 1).status(), Status::invalid);
  EXPECT_EQ(contents(), start);
}

}  // namespace
}  // namespace ballast::test
