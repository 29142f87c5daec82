// LAPACK through ballast.h and ballast.hpp: the arguments, the report, and the caller's queue.
#include <gmock/gmock.h>

#include <boost/compute/user_event.hpp>
#include <future>
#include <nlohmann/json.hpp>

#include "ballast/ballast.hpp"
#include "core/view_facts.hpp"
#include "tests/lapack/rig/examiner.hpp"

namespace ballast::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
namespace cl = opencl::compute;

constexpr Layout by_columns = Layout::column_major;

Handle open_backend(const char* name) { return Handle({.strict = BALLAST_SWITCH_ON, .backend = name}); }

std::map<std::string, std::string> backends_by_routine(const Handle& handle) {
  std::map<std::string, std::string> found;
  const auto report = nlohmann::json::parse(handle.report());
  for (const auto& entry : report.at("routines")) found[entry.at("routine")] = entry.at("backend");
  return found;
}

auto is_near(const std::vector<double>& expected) { return Pointwise(DoubleNear(1e-13), expected); }

class LapackApi : public testing::TestWithParam<std::string> {};

TEST_P(LapackApi, TheCNamesSolveRowMajorProblemsAndTheReportListsThem) {
  const Handle handle = open_backend(GetParam().c_str());
  ballast_handle* const c_handle = handle.backend();
  Index info = -1, rank = -1;

  std::vector<double> a{1, 2, 4, 2}, b{5, 8};
  std::vector<Index> pivots(2);
  ASSERT_EQ(ballast_dgesv(c_handle, BALLAST_ROW_MAJOR, 2, 1, a.data(), 2, pivots.data(), b.data(), 1, &info),
            BALLAST_DONE);
  EXPECT_THAT(a, is_near({4, 2, 0.25, 1.5}));
  EXPECT_THAT(b, is_near({1, 2}));
  EXPECT_THAT(pivots, testing::ElementsAre(2, 2));

  std::vector<std::complex<float>> hermitian{2, {0, 1}, NAN, 2};
  std::vector<float> w(2);
  ASSERT_EQ(ballast_cheevd(c_handle, BALLAST_ROW_MAJOR, BALLAST_NO_VECTORS, BALLAST_UPPER, 2, hermitian.data(), 2,
                           w.data(), &info),
            BALLAST_DONE);
  EXPECT_THAT(w, Pointwise(testing::FloatNear(1e-5F), {1.0F, 3.0F}));

  const std::vector<double> wide{3, 4};
  std::vector<double> x{25, 0}, s(1);
  ASSERT_EQ(
      ballast_dgelsd(c_handle, BALLAST_ROW_MAJOR, 1, 2, 1, wide.data(), 2, x.data(), 1, s.data(), -1, &rank, &info),
      BALLAST_DONE);
  EXPECT_THAT(x, is_near({3, 4}));
  EXPECT_THAT(s, is_near({5}));
  EXPECT_EQ(rank, 1);
  EXPECT_EQ(info, 0);

  const std::string ran = GetParam() == "auto" ? "system" : GetParam();
  EXPECT_THAT(backends_by_routine(handle),
              testing::ElementsAre(std::pair("cheevd", ran), std::pair("dgelsd", ran), std::pair("dgesv", ran)));
}

TEST_P(LapackApi, GelsdKeepsASmallRightSideBesideAHugeOne) {
  const Handle handle = open_backend(GetParam().c_str());
  const std::vector<double> a{3, 4};
  std::vector<double> x{3e170, 4e170, 3e-170, 4e-170}, s(1);
  Index info = -1, rank = -1;
  ASSERT_EQ(ballast_dgelsd(handle.backend(), BALLAST_COLUMN_MAJOR, 2, 1, 2, a.data(), 2, x.data(), 2, s.data(), -1,
                           &rank, &info),
            BALLAST_DONE);
  EXPECT_THAT((std::vector{x[0] / 1e170, x[2] / 1e-170}), is_near({1, 1}));
}

TEST_P(LapackApi, GeconTakesALargeNormWhoseSolutionsUnderflow) {
  const Handle handle = open_backend(GetParam().c_str());
  constexpr Index n = 100;
  constexpr double size = 1e280;
  std::vector<double> a(n * n);
  for (Index i = 0; i < n; ++i) {
    a[i * (n + 1)] = 4 * size;
    if (i > 0) a[i * (n + 1) - 1] = a[i * (n + 1) - n] = -size;
  }
  std::vector<Index> pivots(n);
  Index info = -1;
  double rcond = 0;
  ASSERT_TRUE(getrf(handle, by_columns, n, n, a.data(), n, pivots.data(), &info));
  const Result result = gecon(handle, by_columns, Norm::one, n, a.data(), n, 6 * size, &rcond);
  ASSERT_TRUE(result) << result.message();
  EXPECT_NEAR(rcond, 1.0 / 3, 1e-6);
}

TEST_P(LapackApi, TheVectorsMayReplaceTheMatrix) {
  std::vector<double> a{0, 0, -3, 2, 0, 0}, s(2), vt(4);
  Index info = -1;
  ASSERT_TRUE(gesdd(open_backend(GetParam().c_str()), by_columns, Vectors::thin, 3, 2, a.data(), 3, s.data(), a.data(),
                    3, vt.data(), 2, &info));
  EXPECT_THAT(s, is_near({3, 2}));
  EXPECT_THAT((std::vector{a[2] * vt[0], a[3] * vt[3]}), is_near({-1, 1}));
}

TEST_P(LapackApi, OutOfPlaceOnlyReadsTheInputsWhateverTheirStrides) {
  const Handle handle = open_backend(GetParam().c_str());
  const std::vector<double> stored{2, 0, 2, 0, 4, 0, 1};
  std::vector<double> a = stored, b{5, 8}, x(2), factors(4);
  std::vector<Index> pivots(2);
  Index info = -1;
  const auto view = [](auto& elements, Index cols) {
    return dense_view(type_of<std::decay_t<decltype(elements[0])>>, Memory::host, elements.data(), 2, cols, 2);
  };
  LapackCall call{.routine = LapackRoutine::gesv,
                  .a = {Type::float64, Memory::host, a.data(), 6, 2, 2, -2, -4},
                  .b = view(b, 1),
                  .vt = view(x, 1),
                  .pivots = view(pivots, 1),
                  .out_of_place = true,
                  .info = &info};
  ASSERT_TRUE(handle.run_lapack(call));
  EXPECT_THAT(x, is_near({1, 2}));
  call.u = view(factors, 2).transposed();
  ASSERT_TRUE(handle.run_lapack(call));
  EXPECT_THAT(factors, is_near({4, 2, 0.25, 1.5}));
  EXPECT_EQ(a, stored);
  EXPECT_THAT(b, is_near({5, 8}));
  call.u = view(factors, 1);
  EXPECT_THAT(handle.run_lapack(call).message(), HasSubstr("u is 2x1"));
}

INSTANTIATE_TEST_SUITE_P(, LapackApi, testing::Values("reference", "system", "auto", "opencl"),
                         [](const auto& test) { return test.param; });

TEST(LapackArguments, ABadOneIsNamedAndChangesNothing) {
  const Handle handle = open_backend("reference");
  std::vector<double> a{1, 2, 3, 4}, b{1, 1}, w(2);
  std::vector<Index> pivots{1, 3};
  Index info = -1, count = -1;
  const auto expect = [](const Result& result, const char* message) {
    EXPECT_EQ(result.status(), Status::invalid);
    EXPECT_THAT(result.message(), HasSubstr(message));
  };
  expect(getrf(handle, by_columns, 2, 2, a.data(), 1, pivots.data(), &info),
         "dgetrf: lda is 1, but must be at least 2");
  expect(getrf(handle, by_columns, 2, 2, a.data(), 2, pivots.data(), nullptr), "dgetrf: info is null");
  expect(getrs(handle, by_columns, Op::none, 2, 1, a.data(), 2, pivots.data(), b.data(), 2), "pivots[1] is 3");
  expect(orgqr(handle, by_columns, 1, 2, 1, a.data(), 1, b.data()), "dorgqr: n is greater than m");
  expect(gecon(handle, by_columns, Norm::one, 2, a.data(), 2, -1, w.data()), "dgecon: anorm is negative");
  expect(syevr(handle, by_columns, Vectors::none, Selection::by_index, Uplo::lower, 2, a.data(), 2, 0, 0, 2, 3, &count,
               w.data(), b.data(), 1, &info),
         "dsyevr: iu is not between il and n");
  expect(sygv(handle, by_columns, 4, Vectors::none, Uplo::lower, 1, a.data(), 1, b.data(), 1, w.data(), &info),
         "dsygv: itype is 4");
  const View square = dense_view(Type::float64, Memory::host, a.data(), 2, 2, 2);
  expect(handle.run_lapack({.routine = LapackRoutine::potrf, .a = square, .info = &info}), "a: its structure");
  expect(handle.run_lapack({.routine = LapackRoutine::geqrf, .a = square, .tau = square.block({0, 1}, {0, 1})}),
         "tau is 1x1");
  EXPECT_THAT(a, is_near({1, 2, 3, 4}));
  EXPECT_THAT(b, is_near({1, 1}));
  EXPECT_EQ(info, -1);
}

class LapackOnAQueue : public testing::Test {
 protected:
  static cl::buffer buffer_of(std::vector<double> values, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    return {callers_device().context, values.size() * sizeof(double), flags | CL_MEM_COPY_HOST_PTR, values.data()};
  }
  static std::vector<double> contents(const cl::buffer& buffer) {
    std::vector<double> values(buffer.size() / sizeof(double));
    callers_queue().enqueue_read_buffer(buffer, 0, buffer.size(), values.data());
    return values;
  }
  Result factor(const cl::buffer& buffer, Index offset, const Queue& queue = {callers_queue().get()}) {
    return potrf(handle.on(queue), by_columns, Uplo::lower, 2, Array<double>(buffer.get(), offset), 2, &info);
  }

  Handle handle = open_backend("auto");
  Index info = -1;
};

TEST_F(LapackOnAQueue, WaitsForTheCallersEventsAndGivesOne) {
  const cl::buffer a = buffer_of({0, 0, 0, 0}), input = buffer_of({4, 2, -1, 10});
  cl::command_queue other(callers_device().context, callers_device().handle);
  cl::user_event gate(callers_device().context);
  const cl::event filled = other.enqueue_copy_buffer(input, a, 0, 0, a.size(), gate);
  other.flush();
  cl::event done;
  auto call = std::async(std::launch::async, [&] {
    return factor(a, 0, {callers_queue().get(), {&filled.get(), 1}, &done.get()});
  });
  EXPECT_EQ(call.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
  gate.set_status(CL_COMPLETE);
  ASSERT_TRUE(call.get());
  done.wait();
  EXPECT_THAT(contents(a), is_near({2, 1, -1, 3}));
  EXPECT_THAT(backends_by_routine(handle), testing::ElementsAre(std::pair("dpotrf", "opencl")));
}

TEST_F(LapackOnAQueue, TakesABufferOverUnalignedHostMemory) {
  alignas(128) std::array<double, 5> memory{0, 4, 2, -1, 10};
  const cl::buffer a(callers_device().context, 4 * sizeof(double), CL_MEM_USE_HOST_PTR, &memory[1]);
  ASSERT_TRUE(factor(a, 0));
  EXPECT_THAT(contents(a), is_near({2, 1, -1, 3}));
}

TEST_F(LapackOnAQueue, NamesTheBufferThatDoesNotSuit) {
  EXPECT_THAT(factor(buffer_of({4, 2, 2, 10}), 1).message(),
              HasSubstr("a reaches from element 1 to 4, but its buffer holds 4"));
  EXPECT_THAT(factor(buffer_of({4, 2, 2, 10}, CL_MEM_READ_ONLY), 0).message(), HasSubstr("a: its buffer is read-only"));
  const cl::buffer a = buffer_of({4, 2, 2, 10}), tau = buffer_of({0});
  EXPECT_THAT(geqrf(handle.on({callers_queue().get()}), by_columns, 2, 2, Array<double>(a.get(), 0), 2, {tau.get(), 0})
                  .message(),
              HasSubstr("tau reaches"));
  EXPECT_THAT(contents(a), is_near({4, 2, 2, 10}));
}

TEST(LapackThreads, ShareOneBackend) {
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  const auto work = [&](Index order) {
    Examiner exam(plugin, Type::float64);
    exam.solves_with_lu(matrix_of(Kind::random, Type::float64, order, order));
    exam.eigenvectors(hermitian_of(Kind::random, Type::float64, order), Part::lower);
    return exam.calls();
  };
  auto first = std::async(std::launch::async, work, 37), second = std::async(std::launch::async, work, 40);
  const Index calls = work(43) + first.get() + second.get();
  EXPECT_EQ(plugin.calls_on("opencl"), calls);
}

}  // namespace
}  // namespace ballast::test
