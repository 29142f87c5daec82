// Every routine is right on every backend, for each kind of matrix, layout and memory.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/types.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/lapack/rig/examiner.hpp"

namespace ballast::test {
namespace {

using Setting = std::tuple<std::string, Type>;

// The backend "gpu" is the OpenCL device disguised as one, so that its kernels have large work-groups.
class Results : public testing::TestWithParam<Setting> {
 protected:
  // The named backend has computed every call, with its first choice of kernels.
  void TearDown() override {
    const Index calls = exam.calls() + more_calls;
    EXPECT_GT(calls, 0);
    EXPECT_EQ(plugin.calls_on(backend), calls);
    EXPECT_EQ(plugin.report().at("fallbacks"), nlohmann::json::array());
    EXPECT_THAT(fault::take_violations(), testing::IsEmpty());
  }

  void examine_in(Place place, Index order) {
    Examiner elsewhere(plugin, type, place);
    elsewhere.everything(order);
    more_calls += elsewhere.calls();
  }

  void examine_kinds(Index order) {
    for (const Kind kind : all_kinds) {
      SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(kind) << " of order " << order);
      for (const Dense& a : {matrix_of(kind, type, order, order), matrix_of(kind, type, order + 13, order / 2),
                             matrix_of(kind, type, order / 2, order)}) {
        exam.lu(a);
        exam.qr(a);
        exam.svd(a);
      }
      exam.eigenvectors(hermitian_of(kind, type, order), Part::lower);
      exam.cholesky(hermitian_of(kind, type, order), Part::upper);
    }
  }

  bool is_disguised = std::get<0>(GetParam()) == "gpu";
  std::string backend = is_disguised ? "opencl" : std::get<0>(GetParam());
  Type type = std::get<1>(GetParam());
  fault::Injection injection{{}, {.type = is_disguised ? CL_DEVICE_TYPE_GPU : 0U}};
  OpenedPlugin plugin{plugin_file(backend), {.strict = BALLAST_SWITCH_ON}};
  Examiner exam{plugin, type};
  Index more_calls = 0;
};
using DeviceResults = Results;
using PanelResults = Results;
using LongResults = Results;

TEST_P(Results, AreRightAtSmallOrders) {
  for (const Index order : {0, 1, 2, 3, 35}) exam.everything(order);
  examine_in(Place::host_by_rows, 9);
}

TEST_P(Results, AreRightForHardMatrices) { examine_kinds(67); }

TEST_P(Results, TellWhichMinorIsNotPositive) {
  for (const Index minor : {1, 2, 64, 65, 70}) {
    Dense a = definite_of(type, 70);
    a(minor - 1, minor - 1) = 0;
    for (const Part part : {Part::lower, Part::upper}) EXPECT_EQ(exam.cholesky(a, part), minor);
  }
}

TEST_P(Results, GiveTheLeastNormForALowRank) {
  for (const auto& [rows, cols] : {std::pair(40, 40), {50, 37}, {37, 50}}) {
    EXPECT_EQ(exam.least_squares(matrix_of(Kind::low_rank, type, rows, cols), 1e-4), 3);
    EXPECT_EQ(exam.least_squares(matrix_of(Kind::zero, type, rows, cols), -1), 0);
  }
}

TEST_P(Results, LeaveTheRightSidesOfASingularSystem) {
  const Dense a = matrix_of(Kind::zero_column, type, 8, 8), b = matrix_of(Kind::random, type, 8, 2);
  Stored factors(type, Place::host, a), x(type, Place::host, b), pivots(Type::int64, Place::host, 8, 1);
  EXPECT_EQ(exam.run({.routine = LapackRoutine::gesv, .a = factors, .b = x, .pivots = pivots}), 5);
  const Dense singular = factors.read();
  EXPECT_EQ(exam.run({.routine = LapackRoutine::getri, .a = factors, .pivots = pivots}), 5);
  EXPECT_EQ(factors.read(), singular);
  const Stored triangle(type, Place::host, a, Structure::triangular, Part::upper), again(type, Place::host, a);
  EXPECT_EQ(exam.run({.routine = LapackRoutine::trtrs, .a = triangle, .b = x}), 5);
  EXPECT_EQ(exam.run({.routine = LapackRoutine::gels, .a = again, .b = x}), 5);
  const Stored indefinite(type, Place::host, -1.0 * Dense::identity(8), Structure::hermitian, Part::lower);
  EXPECT_EQ(exam.run({.routine = LapackRoutine::posv, .a = indefinite, .b = x}), 1);
  EXPECT_EQ(x.read(), b);

  Stored w(real_type(type), Place::host, 8, 1), rcond(real_type(type), Place::host, 1, 1);
  const Stored hermitian(type, Place::host, definite_of(type, 8), Structure::hermitian, Part::lower);
  EXPECT_EQ(exam.run({.routine = LapackRoutine::sygv, .a = hermitian, .b = indefinite, .values = w, .choice = 1}),
            8 + 1);
  exam.run({.routine = LapackRoutine::gecon, .a = factors, .values = rcond, .numbers = {1}});
  EXPECT_EQ(rcond.read()(0, 0), 0.0);
}

// The first swap moves row 0 to the end, where it loses the ties for the next two pivots.
TEST_P(Results, BreakTiesBetweenPivotsAsLapackDoes) {
  const std::array<std::array<double, 4>, 4> rows{{{0, 1, 0, 0}, {0, 1, 1, 0}, {0, -1, 0, 1}, {2, 0, 0, 0}}};
  Stored a(type, Place::host, Dense(4, 4, [&](Index i, Index j) { return rows.at(i).at(j); }));
  Stored pivots(Type::int64, Place::host, 4, 1);
  exam.run({.routine = LapackRoutine::getrf, .a = a, .pivots = pivots});
  EXPECT_EQ(pivots.read(), Dense(4, 1, [](Index i, Index) { return std::array{4.0, 2.0, 3.0, 4.0}.at(i); }));
}

TEST_P(Results, KeepTheSmallValuesOfADiagonalMatrix) {
  const Dense values(40, 1, [](Index i, Index) { return std::ldexp(1, static_cast<int>(2 * i - 80)); });
  const Stored a(type, Place::host, values.as_diagonal(), Structure::hermitian, Part::upper),
      z(type, Place::host, 40, 40);
  for (const View& vectors : {z.view(), View()}) {
    Stored w(real_type(type), Place::host, 40, 1);
    exam.run({.routine = LapackRoutine::syevd, .a = a, .u = vectors, .values = w});
    EXPECT_EQ(w.read(), values);
  }
}

// Programs divide by the least singular value, or compare it with 0.
TEST_P(Results, KeepTheLeastSingularValueOfABidiagonalMatrix) {
  const Stored a(type, Place::host, Dense(6, 6, [](Index i, Index j) {
                   return i == j ? 0x1p-10 : i + 1 == j ? 1 : 0;
                 }));
  Stored s(real_type(type), Place::host, 6, 1);
  exam.run({.routine = LapackRoutine::gesvd, .a = a, .values = s});
  const Dense values = s.read();
  double determinant = 1;
  for (Index i = 0; i < 6; ++i) determinant *= static_cast<double>(values(i, 0).real());
  EXPECT_NEAR(determinant * 0x1p60, 1, 1e-4);
}

TEST_P(DeviceResults, AreRightOnTheCallersBuffers) {
  for (const Index order : {0, 1, 35}) examine_in(Place::buffers, order);
  examine_in(Place::buffers_by_rows, 9);
}

// A panel gets narrower at some of these heights, and the last has too many rows for any.
TEST_P(PanelResults, AreRightAtEachWidth) {
  for (const Index rows : {40, 513, 1030, 2049, 4100, 8195}) {
    exam.lu(matrix_of(Kind::random, type, rows, 19));
    exam.full_rank_least_squares(matrix_of(Kind::random, type, rows, 19));
  }
  EXPECT_EQ(exam.cholesky(definite_of(type, 150), Part::lower), 0);
}

TEST_P(LongResults, AreRightAroundEveryBlockSize) {
  for (const Index order : {15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129}) exam.everything(order);
  for (const Index order : {255, 256, 257}) {
    const Dense a = matrix_of(Kind::random, type, order, order);
    exam.solves_with_lu(a);
    exam.products_with_q(a);
    exam.svd(a);
    exam.solves_with_cholesky(definite_of(type, order), Part::upper);
    exam.eigenvectors(a + a.adjoint(), Part::upper);
  }
  for (const Index rows : {511, 513, 40000}) {
    exam.lu(matrix_of(Kind::random, type, rows, 35));
    EXPECT_EQ(exam.least_squares(matrix_of(Kind::random, type, rows, 35), -1), 35);
  }
}

TEST_P(LongResults, AreRightForHardMatricesAndOnTheCallersBuffers) {
  examine_kinds(210);
  if (backend == "opencl") examine_in(Place::buffers, 70);
  if (backend == "opencl") examine_in(Place::buffers_by_rows, 70);
}

std::string setting_name(const testing::TestParamInfo<Setting>& test) {
  return std::get<0>(test.param) + "_" + std::string(precision_name(std::get<1>(test.param)));
}

using testing::Combine;
using testing::Values;
const auto every_type = testing::ValuesIn(blas_types);
const auto two_types = Values(Type::float64, Type::complex64);

INSTANTIATE_TEST_SUITE_P(Cpu, Results, Combine(Values("reference", "system"), every_type), setting_name);
INSTANTIATE_TEST_SUITE_P(Device, Results, Combine(Values("opencl"), two_types), setting_name);
INSTANTIATE_TEST_SUITE_P(Device, DeviceResults, Combine(Values("opencl"), two_types), setting_name);
INSTANTIATE_TEST_SUITE_P(LongDevice, PanelResults, Combine(Values("gpu"), every_type), setting_name);
INSTANTIATE_TEST_SUITE_P(LongDevice, Results, Combine(Values("opencl", "gpu"), every_type), setting_name);
INSTANTIATE_TEST_SUITE_P(Each, LongResults, Combine(Values("reference", "opencl", "gpu"), every_type), setting_name);

}  // namespace
}  // namespace ballast::test
