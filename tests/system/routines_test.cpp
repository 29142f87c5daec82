#include <gmock/gmock.h>

#include <random>

#include "ballast/ballast.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"
#include "tests/reference/dense_model.hpp"
#include "tests/reference/random_call.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

// Calls each standard routine once, with arguments drawn from the seed, and gives the outputs by name.
template <class T>
std::vector<std::pair<std::string, std::vector<T>>> run_standard_routines(const Handle& blas, unsigned seed) {
  constexpr bool complex = is_complex(type_of<T>);
  std::mt19937 random(seed);
  const auto any = [&]<class V>(std::initializer_list<V> values) { return values.begin()[random() % values.size()]; };
  const auto value = [&] { return scalar_as<T>({any({-2.0, -1.0, 1.0, 2.0}), any({-1.0, 0.0, 2.0})}); };
  const auto op = [&] { return any({Op::none, Op::transpose, Op::conjugate_transpose, Op::conjugate}); };
  const Layout layout = any({Layout::row_major, Layout::column_major});
  const Uplo uplo = any({Uplo::upper, Uplo::lower});
  const Diag diag = any({Diag::unit, Diag::non_unit});
  const Side side = any({Side::left, Side::right});
  const Op op_a = op(), op_b = op();
  const Op op_sym = op_a == Op::none ? op_a : Op::transpose, op_her = op_a == Op::none ? op_a : Op::conjugate_transpose;
  const Index m = any({1, 2, 4}), n = any({1, 2, 5}), k = any({0, 1, 3}), kl = any({0, 2}), ld = 6;
  const Index band_ld = kl + k + any({1, 2}), incx = any({1, 2, -1}), incy = any({1, 3, -2});
  const T alpha = any({T(0), T(1), value(), value()}), beta = any({T(0), T(1), value()});
  const Real<T> real_alpha = std::real(alpha), real_beta = std::real(beta);
  std::vector<T> left(48), right(48), units(48), start(48);
  for (auto* values : {&left, &right, &start}) std::generate(values->begin(), values->end(), value);
  // Dividing by these is exact.
  for (T& unit : units) unit = any({T(1), T(-1), complex ? scalar_as<T>({0, 1}) : T(1)});
  const T *a = left.data(), *b = right.data(), *t = units.data();

  std::vector<std::pair<std::string, std::vector<T>>> outputs;
  std::vector<T> output = start;
  T* const c = output.data();
  const auto keep = [&](const char* name, const Result& result) {
    EXPECT_TRUE(result) << name << ", seed " << seed << ": " << result.message();
    outputs.emplace_back(name, output);
    std::copy(start.begin(), start.end(), c);
  };
  keep("copy", copy(blas, n, a, incx, c, incy));
  keep("swap", swap(blas, n, c + 24, incx, c, incy));
  keep("scal", scal(blas, n, alpha, c, incx));
  keep("axpy", axpy(blas, n, alpha, a, any({incx, Index{0}}), c, incy));
  keep("rot", rot(blas, n, c + 24, incx, c, incy, real_alpha, real_beta));
  keep("dotu", dotu(blas, n, a, incx, b, incy, c));
  keep("dotc", dotc(blas, n, a, incx, b, incy, c));
  keep("asum", asum(blas, n, a, incx, reinterpret_cast<Real<T>*>(c)));
  keep("gemv", gemv(blas, layout, op_a, m, n, alpha, a, ld, b, incx, beta, c, incy));
  keep("gbmv", gbmv(blas, layout, op_a, m, n, kl, k, alpha, a, band_ld, b, incx, beta, c, incy));
  keep("hemv", hemv(blas, layout, uplo, n, alpha, a, ld, b, incx, beta, c, incy));
  keep("hbmv", hbmv(blas, layout, uplo, n, k, alpha, a, band_ld, b, incx, beta, c, incy));
  keep("hpmv", hpmv(blas, layout, uplo, n, alpha, a, b, incx, beta, c, incy));
  keep("trmv", trmv(blas, layout, uplo, op_a, diag, n, a, ld, c, incx));
  keep("tbmv", tbmv(blas, layout, uplo, op_a, diag, n, k, a, band_ld, c, incx));
  keep("tpmv", tpmv(blas, layout, uplo, op_a, diag, n, a, c, incx));
  keep("trsv", trsv(blas, layout, uplo, op_a, diag, n, t, ld, c, incx));
  keep("tbsv", tbsv(blas, layout, uplo, op_a, diag, n, k, t, band_ld, c, incx));
  keep("tpsv", tpsv(blas, layout, uplo, op_a, diag, n, t, c, incx));
  keep("geru", geru(blas, layout, m, n, alpha, a, incx, b, incy, c, ld));
  keep("gerc", gerc(blas, layout, m, n, alpha, a, incx, b, incy, c, ld));
  keep("her", her(blas, layout, uplo, n, real_alpha, a, incx, c, ld));
  keep("hpr", hpr(blas, layout, uplo, n, real_alpha, a, incx, c));
  keep("her2", her2(blas, layout, uplo, n, alpha, a, incx, b, incy, c, ld));
  keep("hpr2", hpr2(blas, layout, uplo, n, alpha, a, incx, b, incy, c));
  keep("gemm", gemm(blas, layout, op_a, op_b, m, n, k, alpha, a, ld, b, ld, beta, c, ld));
  keep("gemmtr", gemmtr(blas, layout, uplo, op_a, op_b, n, k, alpha, a, ld, b, ld, beta, c, ld));
  keep("gemmtr of a with itself", gemmtr(blas, layout, uplo, op_a, op_b, n, k, alpha, a, ld, a, ld, beta, c, ld));
  keep("symm", symm(blas, layout, side, uplo, m, n, alpha, a, ld, b, ld, beta, c, ld));
  keep("hemm", hemm(blas, layout, side, uplo, m, n, alpha, a, ld, b, ld, beta, c, ld));
  keep("syrk", syrk(blas, layout, uplo, op_sym, n, k, alpha, a, ld, beta, c, ld));
  keep("herk", herk(blas, layout, uplo, op_her, n, k, real_alpha, a, ld, real_beta, c, ld));
  keep("syr2k", syr2k(blas, layout, uplo, op_sym, n, k, alpha, a, ld, b, ld, beta, c, ld));
  keep("her2k", her2k(blas, layout, uplo, op_her, n, k, alpha, a, ld, b, ld, real_beta, c, ld));
  keep("trmm", trmm(blas, layout, side, uplo, op_a, diag, m, n, alpha, a, ld, c, ld));
  keep("trsm", trsm(blas, layout, side, uplo, op_a, diag, m, n, alpha, t, ld, c, ld));
  return outputs;
}

// The parameter is the library; an empty one leaves the choice to the backend.
class SystemPlugin : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { SKIP_UNLESS(GetParam().empty() || std::filesystem::exists(GetParam()), GetParam()); }
  [[nodiscard]] static ballast_options options() { return {.system_blas = GetParam().c_str()}; }
};

TEST_P(SystemPlugin, RunsEveryStandardRoutineInBothLayouts) {
  const OpenedPlugin tested(plugin_file("system"), options()), oracle(plugin_file("reference"));
  for (unsigned seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    visit_type(blas_types.at(seed % 4), [&]<class T>(T) {
      const auto got = run_standard_routines<T>(Handle(tested.table(), tested.backend()), seed);
      const auto expected = run_standard_routines<T>(Handle(oracle.table(), oracle.backend()), seed);
      for (std::size_t i = 0; i < got.size(); ++i) EXPECT_EQ(got[i], expected[i]) << "seed " << seed;
    });
  }
}

TEST_P(SystemPlugin, AnyOtherCallIsRightOrLeftUntouched) {
  const OpenedPlugin plugin(plugin_file("system"), options());
  for (const Operation operation : all_operations) {
    const Index before = plugin.calls_on("system");
    for (unsigned seed = 0; seed < (is_product_or_solve(operation) ? 2000U : 500U); ++seed) {
      const RandomCall got(operation, seed), expected(operation, seed);
      const bool able = plugin.table().query(plugin.backend(), AbiCall(got.call()).get()) == BALLAST_ABLE;
      if (able) run_model(expected.call());
      ASSERT_EQ(plugin.run(got.call()), able ? Status::done : Status::unsupported) << "seed " << seed;
      ASSERT_EQ(got.difference_from(expected), "") << "seed " << seed;
    }
    EXPECT_GT(plugin.calls_on("system"), before + 50);
  }
}

INSTANTIATE_TEST_SUITE_P(Libraries, SystemPlugin, testing::Values("", NETLIB_BLAS));

}  // namespace
}  // namespace ballast::test
