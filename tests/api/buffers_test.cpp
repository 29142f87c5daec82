// Queues and buffers without OpenCL, routines built ahead, and failures in the caller's words.
#include "backends/opencl/driver/compute.hpp"
#include "tests/api/own_queue.hpp"
#include "tests/fault_layer/fault_layer.hpp"

namespace ballast::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::StartsWith;
using Buffers = OnOwnQueue;

TEST_F(Buffers, StartAsZerosAndTakeOffsets) {
  const Buffer x(device, std::vector<double>{1, 2, 3, 4});
  const Buffer<double> y(device, 5);
  ASSERT_TRUE(done(axpy(device, 2, 10, x + 3 - 1, 1, y + 1, 1)));
  ASSERT_TRUE(done(y.write(std::array{7.0}, 4)));
  ASSERT_TRUE(done(device.finish()));
  EXPECT_THAT(contents(y), ElementsAre(0, 30, 40, 0, 7));
  EXPECT_TRUE(done(Buffer<double>(device, 0).made()));
}

TEST_F(Buffers, AreFilledAndReadInOrderOnAnOutOfOrderQueue) {
  const opencl::compute::command_queue own(device.queue());
  const opencl::compute::command_queue loose(own.get_context(), own.get_device(),
                                             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Handle unordered = device.on({loose.get()});
  const std::vector<double> ones(1 << 20, 1);
  for (int round = 0; round < 10; ++round) {
    const Buffer x(unordered, ones);
    ASSERT_TRUE(done(scal(unordered, x.size(), 2, x, 1)));
    ASSERT_EQ(std::ranges::count(contents(x), 2), x.size());
  }
}

TEST_F(Buffers, OutliveTheHandleThatMadeThem) {
  const Buffer x(Handle({.backend = "opencl"}).with_own_queue(), std::vector<Index>{5, 6});
  EXPECT_THAT(contents(x), ElementsAre(5, 6));
}

TEST_F(Buffers, SayWhyTheyCannotBeMadeOrCopied) {
  EXPECT_EQ(Buffer<float>(device, -1).made().message(), "a buffer cannot have -1 elements");
  EXPECT_THAT(Buffer<float>(device, Index{1} << 50).made().message(), HasSubstr("can have at most"));
  EXPECT_EQ(Buffer<float>(Handle({.backend = "opencl"}), 1).made().message(), "the queue is null");
  EXPECT_EQ(Buffer<float>(reference.with_own_queue(), 1).made().message(),
            "the reference backend has no OpenCL device");
  std::array<float, 3> three{};
  EXPECT_EQ(Buffer<float>(device, 4).read(three, 2).message(),
            "a buffer of 4 elements does not have 3 from element 2 on");
}

TEST_F(Buffers, ServeTheCApi) {
  ballast_handle* const handle = device.backend();
  ballast_queue queue{.size = sizeof(queue)};
  _cl_mem* buffer = nullptr;
  std::array<float, 3> numbers{2, 5, 1};
  ASSERT_EQ(ballast_open_queue(handle, &queue), BALLAST_DONE);
  ASSERT_EQ(ballast_allocate(handle, &queue, sizeof(numbers), &buffer), BALLAST_DONE);
  ASSERT_EQ(ballast_write(handle, &queue, buffer, 0, sizeof(numbers), numbers.data()), BALLAST_DONE);
  queue.alpha_times = ballast_number_at(buffer, 0, BALLAST_FLOAT32);
  const ballast_array x = ballast_on_device(buffer, 1);
  EXPECT_EQ(ballast_cl_saxpy(handle, &queue, 1, 3, x, 1, ballast_offset(x, 1), 1), BALLAST_DONE);
  EXPECT_EQ(ballast_finish(handle, &queue), BALLAST_DONE);
  EXPECT_EQ(ballast_read(handle, &queue, buffer, 8, 4, numbers.data()), BALLAST_DONE);
  EXPECT_EQ(numbers[0], 31);

  EXPECT_EQ(ballast_read(handle, &queue, buffer, 9, 4, numbers.data()), BALLAST_INVALID);
  EXPECT_STREQ(ballast_last_error(), "a buffer of 12 bytes does not have 4 from byte 9 on");
  EXPECT_EQ(ballast_cl_saxpy(handle, &queue, 2, 3, x, 1, ballast_offset(x, 1), 1), BALLAST_INVALID);
  EXPECT_STREQ(ballast_last_error(), "saxpy: y reaches from element 2 to 3, but its buffer holds 3");
  ballast_release(handle, buffer);
  ballast_close_queue(handle, &queue);
  EXPECT_EQ(queue.queue, nullptr);
}

TEST_F(Buffers, AFailureNamesTheRoutineAndItsOwnArgument) {
  constexpr Layout by_rows = Layout::row_major;
  const Buffer<float> few(device, 4), many(device, 64);
  const Buffer<std::complex<double>> complex(device, 4);
  Index index = 0;
  double norm = 0;
  EXPECT_THAT(axpy(device, 8, 1, few, 1, many, 1).message(), StartsWith("saxpy: x reaches"));
  EXPECT_THAT(ballast::swap(device, 3, few, 1, few + 2, 1).message(), StartsWith("sswap: y reaches"));
  EXPECT_THAT(gemv(device, by_rows, Op::none, 2, 8, 1, many, 8, few, 1, 0, many + 60, 1).message(),
              StartsWith("sgemv: x reaches"));
  EXPECT_THAT(symm(device, by_rows, Side::right, Uplo::lower, 1, 3, 1, few, 3, many, 3, 0, many + 9, 3).message(),
              StartsWith("ssymm: a reaches"));
  EXPECT_THAT(trsm(device, by_rows, Side::left, Uplo::lower, Op::none, Diag::unit, 3, 3, 1, many, 3, few, 3).message(),
              StartsWith("strsm: b reaches"));
  EXPECT_THAT(axpy_batch_strided(device, 2, 1, many, 1, 2, few, 1, 2, 3).message(),
              StartsWith("saxpy_batch_strided: y reaches"));
  EXPECT_THAT(iamax(device, 5, complex, 1, &index).message(), StartsWith("izamax: x reaches"));
  EXPECT_THAT(nrm2(device, 5, complex, 1, &norm).message(), StartsWith("dznrm2: x reaches"));
  EXPECT_THAT(potrs(device, by_rows, Uplo::lower, 3, 3, many, 3, few, 3).message(), StartsWith("spotrs: b reaches"));
  EXPECT_THAT(scal(Handle({.backend = "opencl"}), 2, 2, few, 1).message(), StartsWith("sscal: the queue"));
}

TEST(Prepare, LeavesNothingToBuildOrCheck) {
  const Handle blas({.strict = BALLAST_SWITCH_ON, .backend = "opencl"}), device = blas.with_own_queue();
  constexpr Index n = 300;
  const Buffer a(device, std::vector<float>(n * n, 1)), x(device, std::vector<float>(2 * n, 1));
  const Buffer<float> b(device, n * n);
  std::vector<float> on_host(n, 1);
  ASSERT_TRUE(done(device.alpha_times(x).prepare(" sgemv,saxpy_batch\n")));
  ASSERT_TRUE(done(blas.prepare("sscal")));
  {
    // A self-check reads its results back.
    const fault::Injection no_checks({{.effect = fault::Effect::fail_build}, {.function = "clEnqueueReadBuffer"}});
    EXPECT_TRUE(done(axpy(device.alpha_times(x), n * n, 1, a, 1, b, 1)));
    EXPECT_TRUE(done(gemv(device, Layout::row_major, Op::transpose, n, n, 1, a, n, x, 1, 0, x + n, 1)));
    EXPECT_TRUE(done(gemv(device, Layout::row_major, Op::none, 1, n, 1, a, n, x, 1, 0, x + n, 1)));
    const std::array<Index, 3> offsets{9, 0, 4};
    EXPECT_TRUE(done(axpy_batch(device.alpha_times(x), 4, 1, a, 1, offsets.data(), b, 1, offsets.data(), 3)));
    EXPECT_TRUE(done(axpy_batch_strided(device.alpha_times(x), 4, 1, a, 1, 4, b, 1, 4, 5)));
    EXPECT_EQ(no_checks.strikes(), 0);
  }
  const fault::Injection no_builds({{.effect = fault::Effect::fail_build}});
  EXPECT_TRUE(done(scal(blas, n, 2, on_host.data(), 1)));
  EXPECT_EQ(no_builds.strikes(), 0);
  EXPECT_EQ(nlohmann::json::parse(blas.report())["calls"]["opencl"], 6);
}

TEST(Prepare, CoversASymmetricMatrixThatIsReadInPlace) {
  const Handle blas({.strict = BALLAST_SWITCH_ON, .backend = "opencl"}), device = blas.with_own_queue();
  constexpr Index m = 2950, n = 3;
  const Buffer a(device, std::vector<float>(m * m, 1)), b(device, std::vector<float>(m * n, 1));
  const Buffer<float> c(device, m * n);
  ASSERT_TRUE(done(device.prepare("ssymm")));
  const fault::Injection no_checks({{.effect = fault::Effect::fail_build}, {.function = "clEnqueueReadBuffer"}});
  EXPECT_TRUE(done(symm(device, Layout::column_major, Side::left, Uplo::lower, m, n, 1, a, m, b, m, 0, c, m)));
  EXPECT_EQ(no_checks.strikes(), 0);
}

TEST(Prepare, NamesWhatItDoesNotKnowAndLeavesTheCpuAlone) {
  const Handle blas({.backend = "reference"});
  EXPECT_TRUE(done(blas.prepare("dgemm izamax htrsm zher2k srotm dconvgemm")));
  EXPECT_THAT(blas.prepare("sgemm gemm").message(), StartsWith("prepare: \"gemm\" is not a BLAS routine"));
  EXPECT_EQ(ballast_prepare(blas.backend(), nullptr, nullptr), BALLAST_INVALID);
}

}  // namespace
}  // namespace ballast::test
