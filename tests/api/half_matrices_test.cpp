// In a half type, a routine of level 2 or 3 gives its result in float, rounded once.
#include "tests/api/each_backend.hpp"
#include "tests/api/own_queue.hpp"

namespace ballast::test {
namespace {

constexpr Layout by_rows = Layout::row_major, by_columns = Layout::column_major;
constexpr Index n = 40;

template <class Half>
void expect_rounded_once(const Handle& blas, const auto& routine) {
  std::array<std::vector<float>, 3> wide;
  std::array<std::vector<Half>, 3> narrow;
  for (int slot = 0; slot < 3; ++slot) {
    wide.at(slot) = whole_numbers<float>(n * n, slot + 1);
    for (float& element : wide.at(slot)) narrow.at(slot).emplace_back(element *= slot == 0 ? 1 : 37);
  }
  ASSERT_TRUE(done(routine(Handle({.backend = "reference"}), wide[0].data(), wide[1].data(), wide[2].data())));
  ASSERT_TRUE(done(routine(blas, narrow[0].data(), narrow[1].data(), narrow[2].data())));
  EXPECT_EQ(values_of(narrow[2]), values_of(std::vector<Half>(wide[2].begin(), wide[2].end())));
}

template <class Half>
void expect_those_that_need_floats_right(const Handle& blas) {
  const auto check = [&](const auto& routine) { expect_rounded_once<Half>(blas, routine); };
  check([](const auto& h, auto a, auto, auto c) {
    return trmm(h, by_columns, Side::right, Uplo::upper, Op::none, Diag::non_unit, n - 3, n, 3, a, n, c, n);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return trsm(h, by_rows, Side::left, Uplo::lower, Op::none, Diag::unit, 4, n, -1, a, n, c, n);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return tbmv(h, by_rows, Uplo::upper, Op::none, Diag::unit, n, 30, a, n, c, -2);
  });
  check([](const auto& h, auto a, auto b, auto c) {
    return syr2k(h, by_rows, Uplo::upper, Op::none, n, n, 1, a, n, b, n, 3, c, n);
  });
  check([](const auto& h, auto a, auto b, auto c) { return spr2(h, by_columns, Uplo::lower, n, 7, a, 1, b, 3, c); });
}

template <class Half>
void expect_the_others_right(const Handle& blas) {
  const auto check = [&](const auto& routine) { expect_rounded_once<Half>(blas, routine); };
  check([](const auto& h, auto a, auto b, auto c) {
    return gbmv(h, by_rows, Op::transpose, n, n - 1, 9, 20, 1, a, n, b, 1, 3, c, 1);
  });
  check([](const auto& h, auto a, auto b, auto c) { return symv(h, by_rows, Uplo::upper, n, 1, a, n, b, 1, 3, c, 1); });
  check([](const auto& h, auto a, auto b, auto c) {
    return sbmv(h, by_columns, Uplo::upper, n, 30, 1, a, n, b, 1, 3, c, 1);
  });
  check([](const auto& h, auto a, auto b, auto c) { return spmv(h, by_columns, Uplo::lower, n, 1, a, b, 1, 3, c, 1); });
  check([](const auto& h, auto a, auto, auto c) {
    return trmv(h, by_columns, Uplo::lower, Op::none, Diag::non_unit, n, a, n, c, 1);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return tpmv(h, by_rows, Uplo::lower, Op::transpose, Diag::unit, n, a, c, 1);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return trsv(h, by_columns, Uplo::lower, Op::none, Diag::unit, 4, a, n, c, 1);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return tbsv(h, by_columns, Uplo::upper, Op::none, Diag::unit, 4, 2, a, n, c, 1);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return tpsv(h, by_rows, Uplo::upper, Op::none, Diag::unit, 4, a, c, 1);
  });
  check([](const auto& h, auto a, auto b, auto c) { return ger(h, by_rows, n, n, 7, a, 1, b, 1, c, n); });
  check([](const auto& h, auto, auto b, auto c) { return syr(h, by_rows, Uplo::upper, n, 1, b, 1, c, n); });
  check([](const auto& h, auto, auto b, auto c) { return spr(h, by_rows, Uplo::upper, n, 1, b, 1, c); });
  check([](const auto& h, auto a, auto b, auto c) { return syr2(h, by_rows, Uplo::lower, n, 7, a, 1, b, 1, c, n); });
  check([](const auto& h, auto a, auto b, auto c) {
    return symm(h, by_rows, Side::left, Uplo::lower, n, n, 1, a, n, b, n, 3, c, n);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return syrk(h, by_rows, Uplo::lower, Op::none, n, n, 9, a, n, 3, c, n);
  });
  check([](const auto& h, auto a, auto b, auto c) {
    return gemmtr(h, by_rows, Uplo::lower, Op::none, Op::none, n, n, 1, a, n, b, n, 3, c, n);
  });
  check([](const auto& h, auto a, auto, auto c) {
    return trsm_batch_strided(h, by_rows, Side::left, Uplo::lower, Op::none, Diag::unit, 4, 5, 1, a, 4, 0, c, 5, 21, 3);
  });
}

using HalfMatrices = OnEachBackend;
using EveryHalfMatrix = OnEachBackend;

TEST_P(HalfMatrices, AreRoundedOnce) { expect_those_that_need_floats_right<Float16>(blas); }

TEST_P(EveryHalfMatrix, IsRoundedOnce) {
  expect_the_others_right<Float16>(blas);
  expect_the_others_right<BFloat16>(blas);
  expect_those_that_need_floats_right<BFloat16>(blas);
}

INSTANTIATE_TEST_SUITE_P(, HalfMatrices, each_backend);
INSTANTIATE_TEST_SUITE_P(Cpu, EveryHalfMatrix, testing::Values("reference", "system"));
INSTANTIATE_TEST_SUITE_P(LongDevice, EveryHalfMatrix, testing::Values("opencl"));

TEST(HalfSolve, PassesVerificationThoughItsSolutionIsRoundedTinyOrTooLarge) {
  const Handle blas({.strict = BALLAST_SWITCH_ON, .verify = BALLAST_SWITCH_ON, .backend = "opencl"});
  for (const auto& [diagonal, right] : {std::pair(3.0F, 1.0F), {30000.0F, 0.01F}, {0.003F, 1000.0F}}) {
    std::vector a(n * n, Float16(diagonal / 100)), b(n * n, Float16(right));
    for (Index i = 0; i < n; ++i) a[i * (n + 1)] = Float16(diagonal);
    ASSERT_TRUE(done(
        trsm(blas, by_rows, Side::left, Uplo::lower, Op::none, Diag::non_unit, n, n, 1, a.data(), n, b.data(), n)));
    EXPECT_EQ(static_cast<float>(b[0]),
              static_cast<float>(Float16(static_cast<float>(Float16(right)) / static_cast<float>(a[0]))));
  }
  EXPECT_THAT(nlohmann::json::parse(blas.report())["fallbacks"], testing::IsEmpty());
}

}  // namespace
}  // namespace ballast::test
