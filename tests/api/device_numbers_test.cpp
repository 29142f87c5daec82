// A call whose alpha and beta come from device memory gives what it gives with the same scalars from the host.
#include <CL/cl.h>

#include "tests/api/own_queue.hpp"
#include "tests/fault_layer/fault_layer.hpp"

namespace ballast::test {
namespace {

using Complex = std::complex<float>;
constexpr Layout by_rows = Layout::row_major, by_columns = Layout::column_major;
constexpr Index n = 9;
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

class DeviceNumbers : public OnOwnQueue {
 protected:
  // `routine(on, alpha, a, b, beta, c)` runs with scalars that are 2 or -1 times the numbers in a buffer.
  template <class T, class Alpha, class Beta>
  void expect_same(const Handle& on, Alpha alpha, Beta beta, const auto& routine) {
    std::vector<T> a = whole_numbers<T>(n * n, 1), b = whole_numbers<T>(n * n, 2), c = whole_numbers<T>(n * n, 3);
    if (alpha == Alpha{}) std::ranges::fill(a, T(nan));
    const Buffer on_a(on, a), on_b(on, b), on_c(on, c);
    const Buffer alphas(on, std::vector{Alpha{}, alpha});
    const Buffer betas(on, std::vector{Beta{}, Beta{}, beta});
    ASSERT_TRUE(done(
        routine(on.alpha_times(alphas + 1).beta_times(betas + 2), Alpha{2}, on_a, on_b, Beta{-1}, Array<T>(on_c))));
    ASSERT_TRUE(done(routine(reference, Alpha{2} * alpha, a.data(), b.data(), -beta, Array<T>(c.data()))));
    EXPECT_EQ(values_of(contents(on_c)), values_of(c));
  }

  template <class T, class Number>
  void expect_general_routines_same(const Handle& on, Number alpha, Number beta) {
    const auto check = [&](const auto& routine) { expect_same<T>(on, alpha, beta, routine); };
    check([](const auto& h, auto x, auto a, auto, auto y, auto c) { return axpby(h, n * n, x, a, 1, y, c, 1); });
    check([](const auto& h, auto x, auto a, auto b, auto y, auto c) {
      return gemv(h, by_rows, Op::none, n, n, x, a, n, b, 2, y, c, -1);
    });
    check([](const auto& h, auto x, auto a, auto b, auto y, auto c) {
      return gemm(h, by_rows, Op::none, Op::none, 5, 7, n, x, a, n, b, n, y, c, n);
    });
    check([](const auto& h, auto x, auto a, auto, auto, auto c) {
      return trmm(h, by_columns, Side::left, Uplo::lower, Op::none, Diag::unit, 4, n, x, a, n, c, n);
    });
    check([](const auto& h, auto x, auto, auto, auto, auto c) { return scal(h, n, x, c, 2); });
  }
};

TEST_F(DeviceNumbers, MultiplyTheScalarsOfEachKindOfRoutine) {
  expect_general_routines_same<float>(device, 3.0F, 2.0F);
  expect_general_routines_same<float>(device, 0.0F, 2.0F);
  const auto check = [&](const auto& routine) { expect_same<float>(device, 3.0F, 2.0F, routine); };
  check([](const auto& h, auto x, auto a, auto b, auto y, auto c) { return hadamard(h, n, x, a, 1, b, 1, y, c, 1); });
  check([](const auto& h, auto x, auto, auto, auto, auto c) {
    return imatcopy(h, by_rows, Op::transpose, 3, 5, x, c, 5, 3);
  });
  check([](const auto& h, auto x, auto a, auto b, auto y, auto c) {
    return gemm(h, by_rows, Op::none, Op::none, 5, 7, 0, x, a, n, b, n, y, c, n);
  });
  check([](const auto& h, auto x, auto a, auto b, auto y, auto c) {
    return gemv_batch_strided(h, by_rows, Op::none, 3, 3, x, a, 3, 9, b, 1, 0, y, c, 1, 4, 5);
  });
}

TEST_F(DeviceNumbers, MayBeComplexOrReal) {
  expect_same<Complex>(device, Complex(1, -2), Complex(0, 3), [](const auto& h, auto x, auto a, auto, auto y, auto c) {
    return axpby(h, n, x, a, 1, y, c, 1);
  });
  expect_same<Complex>(device, Complex(1, -2), 3.0F, [](const auto& h, auto x, auto a, auto b, auto y, auto c) {
    return her2k(h, by_rows, Uplo::upper, Op::none, n, 4, x, a, n, b, n, y, c, n);
  });
}

TEST_F(DeviceNumbers, LeaveOneRoundingToAHalfType) {
  // The product alone would overflow.
  const Buffer a(device, std::vector(2, Float16(512.0F))), c(device, std::vector(1, Float16(1.0F)));
  const Buffer scale(device, std::vector{0x1p-16F});
  ASSERT_TRUE(done(gemv(device.alpha_times(scale), by_rows, Op::none, 1, 2, 1, a, 2, a, 1, 1, c, 1)));
  EXPECT_EQ(static_cast<float>(contents(c)[0]), 9);
}

TEST_F(DeviceNumbers, AZeroBetaHidesTheOutputAndAOneIsNoQuickReturn) {
  const Buffer numbers(device, std::vector<float>{0, 3}), x(device, std::vector<float>{1, 2}),
      y(device, std::vector{nan, nan});
  ASSERT_TRUE(done(gemv(device.beta_times(numbers), by_rows, Op::none, 2, 1, 1, x, 1, x, 1, 1, y, 1)));
  ASSERT_TRUE(done(scal(device.alpha_times(numbers + 1), 2, 1, y, 1)));
  ASSERT_TRUE(done(axpby(device.beta_times(numbers + 1), 2, 0, x, 1, 1, y, 1)));
  EXPECT_THAT(contents(y), testing::ElementsAre(9, 18));
}

TEST_F(DeviceNumbers, LeaveAloneAScalarThatIsNoArgument) {
  const Buffer numbers(device, std::vector<float>{10, 2}), y(device, std::vector<float>{6});
  const Handle both = device.alpha_times(numbers).beta_times(numbers);
  const Array<float> two = numbers + 1;
  ASSERT_TRUE(done(trsv(both, by_rows, Uplo::lower, Op::none, Diag::non_unit, 1, two, 1, y, 1)));
  EXPECT_THAT(contents(y), testing::ElementsAre(3));
  ASSERT_TRUE(done(axpy(both, 1, 1, two, 1, y, 1)));
  EXPECT_THAT(contents(y), testing::ElementsAre(23));
  ASSERT_TRUE(done(ger(both, by_rows, 1, 1, 1, two, 1, two, 1, y, 1)));
  ASSERT_TRUE(done(syr(both, by_rows, Uplo::lower, 1, 1, two, 1, y, 1)));
  ASSERT_TRUE(done(syr2(both, by_rows, Uplo::lower, 1, 1, two, 1, two, 1, y, 1)));
  EXPECT_THAT(contents(y), testing::ElementsAre(183));
}

TEST_F(DeviceNumbers, MayLieBetweenTheOutputsElementsButNotOnOne) {
  const Buffer x(device, std::vector<float>{1, 3, 1, 5});
  EXPECT_EQ(scal(device.alpha_times(x + 2), 2, 1, x, 2).message(), "sscal: alpha_times: it lies in the call's output");
  ASSERT_TRUE(done(scal(device.alpha_times(x + 1), 2, 1, x, 2)));
  EXPECT_THAT(contents(x), testing::ElementsAre(3, 3, 3, 5));
}

TEST_F(DeviceNumbers, MustBeRealWhereTheOutputIsHermitian) {
  const Buffer<Complex> a(device, 1), c(device, 1);
  for (const Handle& on : {device.alpha_times(a), device.beta_times(a)}) {
    EXPECT_THAT(herk(on, by_rows, Uplo::lower, Op::none, 1, 1, 1, a, 1, 1, c, 1).message(),
                testing::HasSubstr("it must be real"));
  }
}

TEST_F(DeviceNumbers, AreReadWhenTheDeviceReachesTheCall) {
  const Buffer x(device, std::vector<float>{1, 2}), y(device, std::vector<float>{10, 10}),
      square(device, std::vector{nan});
  cl_context context = nullptr;
  clGetCommandQueueInfo(device.queue(), CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
  const std::array gate{clCreateUserEvent(context, nullptr)};
  EXPECT_TRUE(done(dot(device.on({.wait_for = gate}), 2, x, 1, x, 1, square)));
  EXPECT_TRUE(done(axpy(device.alpha_times(square), 2, -1, x, 1, y, 1)));
  clSetUserEventStatus(gate[0], CL_COMPLETE);
  EXPECT_THAT(contents(y), testing::ElementsAre(5, 0));
  clReleaseEvent(gate[0]);
}

TEST_F(DeviceNumbers, ServeTheVerifierAndTheCpuToo) {
  const Handle verified =
      Handle({.strict = BALLAST_SWITCH_ON, .verify = BALLAST_SWITCH_ON, .backend = "opencl"}).with_own_queue();
  expect_general_routines_same<float>(verified, 3.0F, 2.0F);

  const fault::Injection no_kernels({{.effect = fault::Effect::fail_build}});
  const Handle on_cpu = Handle({.log = BALLAST_LOG_OFF, .backend = "opencl"}).with_own_queue();
  expect_general_routines_same<Complex>(on_cpu, Complex(1, 2), Complex(0, -1));
  expect_general_routines_same<double>(on_cpu, 0.0, 2.0);
  EXPECT_EQ(nlohmann::json::parse(on_cpu.report())["calls"]["opencl"], 0);
}

TEST_F(DeviceNumbers, AreRefusedWhereTheyCannotBeRead) {
  const Buffer<float> x(device, 2);
  const Buffer<double> wide(device, 1);
  float on_host = 1;
  EXPECT_EQ(scal(device.alpha_times(x + 2), 1, 1, x, 1).message(),
            "sscal: alpha_times reaches from element 2 to 2, but its buffer holds 2");
  EXPECT_THAT(scal(device.alpha_times(wide), 1, 1, x, 1).message(),
              testing::HasSubstr("alpha_times: it must have the type"));
  EXPECT_THAT(scal(device.alpha_times(Array(&on_host)), 1, 1, x, 1).message(),
              testing::HasSubstr("must lie in a device buffer"));
  EXPECT_EQ(scal(reference.on({device.queue()}).alpha_times(x), 1, 2, &on_host, 1).status(), Status::unsupported);
  EXPECT_EQ(on_host, 1);
}

}  // namespace
}  // namespace ballast::test
