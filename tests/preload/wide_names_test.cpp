// The names with 64-bit integers, linked as a program links them.
#include <dlfcn.h>
#include <gmock/gmock.h>
#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <string>

#include "ballast/ballast.h"
#include "tests/support/skip.hpp"

using Wide = std::int64_t;

namespace {
std::pair<std::string, Wide> last_complaint;
}  // namespace

extern "C" {
double ddot_64_(const Wide* n, const double* x, const Wide* incx, const double* y, const Wide* incy);
Wide idamax_64_(const Wide* n, const double* x, const Wide* incx);
void cblas_dgemm64_(int layout, int op_a, int op_b, Wide m, Wide n, Wide k, double alpha, const double* a, Wide lda,
                    const double* b, Wide ldb, double beta, double* c, Wide ldc);
void dgesv_64_(const Wide* n, const Wide* nrhs, double* a, const Wide* lda, Wide* pivots, double* b, const Wide* ldb,
               Wide* info);
void dtrsv_64_(const char* uplo, const char* op, const char* diag, const Wide* n, const double* a, const Wide* lda,
               double* x, const Wide* incx);

BALLAST_EXPORT void xerbla_64_(const char* routine, const Wide* position, std::size_t length) {
  last_complaint = {std::string(routine, length), *position};
}
}

namespace {

using testing::ElementsAre;

constexpr Wide one = 1, two = 2;

TEST(WideNames, TakeStridesPastThirtyTwoBits) {
  constexpr Wide stride = (Wide{1} << 32) + 1;
  constexpr std::size_t bytes = (stride + 2) * sizeof(double);
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  SKIP_UNLESS(memory != MAP_FAILED, "32 GiB of address space");
  auto* const x = static_cast<double*>(memory);
  x[0] = 1, x[1] = 2, x[stride] = 3, x[stride + 1] = 4;
  const std::array y{10.0, 100.0};
  EXPECT_EQ(ddot_64_(&two, x, &stride, y.data(), &one), 310);
  EXPECT_EQ(idamax_64_(&two, x, &stride), 2);
  std::array<double, 4> square{};
  cblas_dgemm64_(BALLAST_ROW_MAJOR, BALLAST_NO_TRANSPOSE, BALLAST_NO_TRANSPOSE, 2, 2, 2, 1, x, stride, x, stride, 0,
                 square.data(), 2);
  EXPECT_THAT(square, ElementsAre(7, 10, 15, 22));
  munmap(memory, bytes);
}

TEST(WideNames, FillWidePivotsAndInfo) {
  std::array a{1.0, 2.0, 3.0, 4.0};
  std::array b{7.0, 10.0};
  std::array<Wide, 2> pivots{-1, -1};
  Wide info = -1;
  dgesv_64_(&two, &one, a.data(), &two, pivots.data(), b.data(), &two, &info);
  EXPECT_EQ(info, 0);
  EXPECT_THAT(pivots, ElementsAre(2, 2));
  EXPECT_THAT(b, ElementsAre(1, 2));
}

TEST(WideNames, ReportToTheProgramsWideHandler) {
  Wide info = 0;
  dgesv_64_(&two, &one, nullptr, &two, nullptr, nullptr, &one, &info);
  EXPECT_EQ(info, -7);
  EXPECT_THAT(last_complaint, testing::Pair("DGESV ", 7));
  dtrsv_64_("L", "?", "N", &two, nullptr, &two, nullptr, &one);
  EXPECT_THAT(last_complaint, testing::Pair("DTRSV ", 2));
}

TEST(WideNames, CoverEveryLevel) {
  for (const char* name :
       {"srotg_64_", "cblas_zdotc_sub64_", "cblas_icamax64_", "sdsdot_64_", "chpr2_64_", "cblas_ztbsv64_", "zher2k_64_",
        "dgemmtr_64_", "cblas_sgemmt64_", "cpotrf_64_", "slaswp_64_"}) {
    EXPECT_NE(dlsym(RTLD_DEFAULT, name), nullptr) << name;
  }
}

}  // namespace
