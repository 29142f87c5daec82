// libblas.so.3 as a program that links it sees it. Netlib's testers, in tests/suites, cover the routines' results.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "ballast/plugin.h"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace {
std::string complaint;
}

extern "C" {
extern int RowMajorStrg;
int isamax_(const int* n, const float* x, const int* incx);
std::size_t cblas_isamax(int n, const float* x, int incx);
void xerbla_array_(const char* routine, const int* length, const int* position);
void dspr_(const char* uplo, const int* n, const double* alpha, const double* x, const int* incx, double* ap);
using Gemmtr = void(const char* uplo, const char* op_a, const char* op_b, const int* n, const int* k,
                    const double* alpha, const double* a, const int* lda, const double* b, const int* ldb,
                    const double* beta, double* c, const int* ldc);
Gemmtr dgemmtr_, dgemmt_;
void cblas_dgemmtr(int layout, int uplo, int op_a, int op_b, int n, int k, double alpha, const double* a, int lda,
                   const double* b, int ldb, double beta, double* c, int ldc);

void cblas_saxpby(int n, float alpha, const float* x, int incx, float beta, float* y, int incy);
void cblas_zomatcopy(int layout, int op, int rows, int cols, const void* alpha, const void* a, int lda, void* b,
                     int ldb);
void cblas_dimatcopy(int layout, int op, int rows, int cols, double alpha, double* a, int lda, int ldb);
void cblas_dgemm_batch_strided(int layout, int op_a, int op_b, int m, int n, int k, double alpha, const double* a,
                               int lda, int stride_a, const double* b, int ldb, int stride_b, double beta, double* c,
                               int ldc, int stride_c, int count);

using In = const void*;
void zgemv_(In op, In m, In n, In alpha, In a, In lda, In x, In incx, In beta, void* y, In incy);
void zgemm3m_(In op_a, In op_b, In m, In n, In k, In alpha, In a, In lda, In b, In ldb, In beta, void* c, In ldc);
void zsyrk_(In uplo, In op, In n, In k, In alpha, In a, In lda, In beta, void* c, In ldc);
void domatcopy_(In layout, In op, In rows, In cols, In alpha, In a, In lda, void* b, In ldb);
void dgeadd_(In m, In n, In alpha, In a, In lda, In beta, void* c, In ldc);

BALLAST_EXPORT void xerbla_(const char* routine, const int* position, std::size_t length) {
  complaint = fmt::format("{}|{}", std::string_view(routine, length), *position);
}
BALLAST_EXPORT void cblas_xerbla(int position, const char* routine, const char* /*format*/, ...) {
  complaint = fmt::format("{}|{}", routine, position);
}
}

namespace ballast::test {
namespace {

const std::filesystem::path netlib_blas = BALLAST_SYSTEM_LIBRARY_DIR "/blas/libblas.so.3";
const std::filesystem::path openblas = BALLAST_SYSTEM_LIBRARY_DIR "/openblas-pthread/libblas.so.3";

std::set<std::string> exports_of(const std::filesystem::path& library) {
  std::istringstream names(run_program({"nm", "-D", "--defined-only", "--format=just-symbols", library}).out);
  return {std::istream_iterator<std::string>(names), {}};
}

std::set<std::string> missing_from_ours(std::set<std::string> names) {
  EXPECT_TRUE(names.contains("dgemm_"));
  for (const std::string& name : exports_of(built("lib/ballast/blas/libblas.so.3"))) names.erase(name);
  return names;
}

TEST(Libblas, ExportsEveryNameOfNetlibsLibrary) {
  SKIP_UNLESS(exists(netlib_blas), "libblas3");
  std::set<std::string> expected = exports_of(netlib_blas);
  std::erase_if(expected, [](const std::string& name) { return name.ends_with("sub_"); });  // its CBLAS's helpers
  EXPECT_THAT(missing_from_ours(expected), testing::IsEmpty());
}

TEST(Libblas, ExportsEveryNameOfOpenblassLibrary) {
  SKIP_UNLESS(exists(openblas), "libopenblas0-pthread");
  EXPECT_THAT(missing_from_ours(exports_of(openblas)), testing::IsEmpty());
}

// A fork while another thread holds such a guard leaves the child waiting for ever.
TEST(Libblas, HasNoStaticWithAnInitialisationGuard) {
  const std::string needed = run_program({"nm", "-D", "--undefined-only", built("lib/ballast/blas/libblas.so.3")}).out;
  EXPECT_THAT(needed, testing::HasSubstr("ballast_table"));
  EXPECT_THAT(needed, testing::Not(testing::HasSubstr("__cxa_guard_acquire")));
}

TEST(Libblas, WhatOpenblasRefusesGoesToTheHandlerToo) {
  const int one = 1, zero = 0, two = 2;
  std::array<double, 8> z{};
  double* const any = z.data();
  const auto complaint_of = [](auto routine, auto... arguments) {
    complaint.clear();
    routine(arguments...);
    return complaint;
  };
  EXPECT_EQ(complaint_of(zgemv_, "X", &one, &one, any, any, &one, any, &one, any, any, &one), "ZGEMV |1");
  EXPECT_EQ(complaint_of(zgemv_, "O", &one, &one, any, any, &one, any, &zero, any, any, &one), "ZGEMV |8");
  EXPECT_EQ(complaint_of(zgemv_, "N", &zero, &one, any, any, &zero, any, &one, any, any, &one), "ZGEMV |6");
  EXPECT_EQ(complaint_of(zgemm3m_, "N", "N", &one, &one, &zero, any, any, &zero, any, &zero, any, any, &one),
            "ZGEMM3M|8");
  EXPECT_EQ(complaint_of(zsyrk_, "U", "R", &one, &one, any, any, &one, any, any, &one), "ZSYRK |2");
  EXPECT_EQ(complaint_of(domatcopy_, "X", "N", &one, &one, any, any, &one, any, &one), "DOMATCOPY|1");
  EXPECT_EQ(complaint_of(domatcopy_, "C", "T", &one, &two, any, any, &one, any, &one), "DOMATCOPY|9");
  EXPECT_EQ(complaint_of(dgeadd_, &two, &one, any, any, &two, any, any, &one), "DGEADD|8");
}

TEST(Libblas, ABadArgumentGoesToTheProgramsOwnHandler) {
  const int one = 1, zero = 0;
  double value = 3;
  dspr_("u", &one, &value, &value, &zero, &value);
  EXPECT_EQ(complaint, "DSPR  |5");
  dgemmtr_("U", "N", "", &one, &one, &value, &value, &one, &value, &one, &value, &value, &one);
  EXPECT_EQ(complaint, "DGEMMTR|3");
  xerbla_array_("AB", &one, &one);
  EXPECT_EQ(complaint, "A|1");

  RowMajorStrg = 1;
  cblas_dgemmtr(101, 121, 111, 111, 1, 2, 1, &value, 1, &value, 1, 0, &value, 1);
  EXPECT_EQ(complaint, "cblas_dgemmtr|9");
  EXPECT_EQ(RowMajorStrg, 0);
  EXPECT_EQ(value, 3);
}

TEST(Libblas, GemmtrHasBothNamesAndBothLayouts) {
  const std::array<double, 2> a{1, 2}, b{3, 4};
  const int two = 2, one = 1;
  const double alpha = 1, beta = 0;
  for (Gemmtr* routine : {dgemmtr_, dgemmt_}) {
    std::array<double, 4> c{};
    routine("L", "N", "N", &two, &one, &alpha, a.data(), &two, b.data(), &one, &beta, c.data(), &two);
    EXPECT_THAT(c, testing::ElementsAre(3, 6, 0, 8));
  }
  std::array<double, 4> c{};
  cblas_dgemmtr(101, 121, 111, 111, 2, 1, alpha, a.data(), 1, b.data(), 2, beta, c.data(), 2);
  EXPECT_THAT(c, testing::ElementsAre(3, 4, 0, 8));
}

TEST(Libblas, TheExtensionsTakeTheCustomaryArguments) {
  std::array<float, 2> x{1, 2}, y{10, 20};
  cblas_saxpby(2, 3, x.data(), -1, 2, y.data(), 1);
  EXPECT_THAT(y, testing::ElementsAre(26, 43));

  const std::array<double, 4> z{1, 2, 3, 4}, i{0, 1};
  std::array<double, 4> copy{};
  cblas_zomatcopy(101, 114, 1, 2, i.data(), z.data(), 2, copy.data(), 2);
  EXPECT_THAT(copy, testing::ElementsAre(2, 1, 4, 3));

  std::array<double, 6> a{1, 2, 3, 4, 5, 6};
  cblas_dimatcopy(101, 112, 2, 3, 2, a.data(), 3, 2);
  EXPECT_THAT(a, testing::ElementsAre(2, 8, 4, 10, 6, 12));
  cblas_dimatcopy(101, 112, 2, 3, 2, a.data(), 3, 1);
  EXPECT_EQ(complaint, "cblas_dimatcopy|8");
}

TEST(Libblas, ABadBatchGoesToTheHandlerWithItsPosition) {
  const std::array<double, 4> a{1, 2, 3, 4};
  std::array<double, 2> c{};
  const auto products = [&](int ldb, int stride_c, int count) {
    complaint.clear();
    cblas_dgemm_batch_strided(102, 111, 111, 1, 1, 2, 1, a.data(), 1, 2, a.data(), ldb, 0, 1, c.data(), 1, stride_c,
                              count);
    return complaint;
  };
  EXPECT_EQ(products(1, 1, 2), "cblas_dgemm_batch_strided|12");
  EXPECT_EQ(products(2, 0, 2), "cblas_dgemm_batch_strided|17");
  EXPECT_EQ(products(2, 1, -1), "cblas_dgemm_batch_strided|18");
  EXPECT_EQ(products(2, 1, 0), "");
  EXPECT_EQ(products(2, 1, 2), "");
  EXPECT_THAT(c, testing::ElementsAre(5, 11));
}

TEST(Libblas, IndicesCountFromOneInFortranAndFromZeroInCblas) {
  const std::array<float, 4> x{0, 5, 5, 0};
  const int four = 4, one = 1, zero = 0;
  EXPECT_EQ(isamax_(&four, x.data(), &one), 2);
  EXPECT_EQ(cblas_isamax(4, x.data(), 1), 1);
  EXPECT_EQ(isamax_(&zero, x.data(), &one), 0);
  EXPECT_EQ(isamax_(&four, x.data(), &zero), 0);
}

// Over Netlib's BLAS, which takes none itself.
TEST(Libblas, ATinyCallTakesNoLockOrAllocationAndIsCounted) {
  SKIP_UNLESS(exists(netlib_blas), "libblas3");
  const TemporaryFolder folder;
  const Finished client = run_program({built("tests/bin/blas_client")},
                                      {{"BALLAST_SYSTEM_BLAS", netlib_blas}, {"BALLAST_REPORT", folder / "report"}});
  EXPECT_THAT(client.out, testing::StartsWith("result 456, 0 allocations, 0 locks"));
  EXPECT_EQ(client.err, "");
  EXPECT_EQ(nlohmann::json::parse(read_file(folder / "report"))["calls"]["system"], 10);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  EXPECT_THAT(client.out, testing::EndsWith(", counted\n"));
#endif
}

TEST(Libblas, WithoutItsBackendItAnswersOrIfStrictAbortsWithAReport) {
  const TemporaryFolder folder;
  Variables variables{{"BALLAST_BACKEND", folder / "absent.so"}, {"BALLAST_REPORT", folder / "report"}};
  EXPECT_THAT(run_program({built("tests/bin/blas_client")}, variables).out, testing::StartsWith("result 456"));

  variables["BALLAST_STRICT"] = "1";
  remove(folder / "report");
  const Finished strict = run_program({built("tests/bin/blas_client")}, variables);
  EXPECT_EQ(strict.status, 128 + SIGABRT);
  EXPECT_THAT(strict.err, testing::ContainsRegex("error: dgemm: .*absent.so"));
  EXPECT_EQ(nlohmann::json::parse(read_file(folder / "report"))["calls"]["reference"], 0);
}

}  // namespace
}  // namespace ballast::test
