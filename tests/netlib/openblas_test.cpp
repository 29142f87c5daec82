// The names and arguments that OpenBLAS's libblas.so.3 has beyond the standard's, on each backend.
#include <dlfcn.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <complex>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "ballast/ballast.h"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

constexpr const char* openblas_file = BALLAST_SYSTEM_LIBRARY_DIR "/openblas-pthread/libblas.so.3";
constexpr const char* netlib_file = BALLAST_SYSTEM_LIBRARY_DIR "/blas/libblas.so.3";

// Calls a routine of `library` in the convention of its name.
template <class Returned = void, class... Arguments>
Returned call_in(void* library, const std::string& name, Arguments... arguments) {
  void* const routine = dlsym(library, name.c_str());
  if (routine == nullptr) throw std::runtime_error(name + " is missing");
  const auto call = [&](auto... passed) {
    return reinterpret_cast<Returned (*)(decltype(passed)...)>(routine)(passed...);
  };
  const auto in_fortran = []<class A>(A& argument) -> const void* {
    if constexpr (std::is_pointer_v<A>) {
      return argument;
    } else {
      return &argument;
    }
  };
  const auto in_cblas = []<class A>(A& argument) {
    if constexpr (std::is_class_v<A>) {
      return &argument;
    } else {
      return argument;
    }
  };
  return name.starts_with("cblas_") ? call(in_cblas(arguments)...) : call(in_fortran(arguments)...);
}

template <class Returned = void>
Returned call_ours(const std::string& name, auto... arguments) {
  return call_in<Returned>(RTLD_DEFAULT, name, arguments...);
}

// Makes random calls on small integers, whose results are exact, in both libraries.
template <class T>
class Comparison {
 public:
  Comparison(char precision, unsigned seed) : precision_(precision), seed_(seed), random_(seed) {
    for (auto* values : {&left_, &right_, &start_})
      std::generate(values->begin(), values->end(), [&] { return value(); });
    for (T& unit : units_) unit = any({T(1), T(-1), number(complex ? 0 : 1, 1)});
    c_ = start_;
  }

  void run() {
    compare_standard_routines("{}{}_", letter("NTCRr"), letter("NTCR"), letter("ULl"), letter("NU"), letter("LR"));
    compare_standard_routines("cblas_{}{}", op(), op(), any({121, 122}), any({131, 132}), any({141, 142}), layout());
    compare_extensions();
    compare_searches();
    if constexpr (complex) compare_complex_routines();
  }

 private:
  using R = decltype(std::real(T{}));
  static constexpr bool complex = !std::is_same_v<T, R>;

  void compare_standard_routines(const char* pattern, auto op_a, auto op_b, auto uplo, auto diag, auto side,
                                 auto... layout) {
    const auto same_in = [&](const char* routine, auto... rest) { same(named(pattern, routine), layout..., rest...); };
    for (const char* gemm : {"gemm", complex ? "gemm3m" : "gemm"}) {
      same_in(gemm, op_a, op_b, m, n, k, alpha, a, ld, b, ld, beta, c, ld);
      same_in(gemm, op_a, op_b, 0, 0, 0, alpha, a, 0, b, 0, beta, c, 0);
    }
    same_in("gemv", op_a, m, n, alpha, a, ld, b, incx, beta, c, incy);
    same_in("gbmv", op_a, m, n, 1, k, alpha, a, ld, b, incx, beta, c, incy);
    for (const std::string kind : {"mv", "sv"}) {
      same_in(("tr" + kind).c_str(), uplo, op_a, diag, n, t, ld, c, incx);
      same_in(("tb" + kind).c_str(), uplo, op_a, diag, n, k, t, ld, c, incx);
      same_in(("tp" + kind).c_str(), uplo, op_a, diag, n, t, c, incx);
    }
    for (const char* routine : {"trmm", "trsm"}) same_in(routine, side, uplo, op_a, diag, m, n, alpha, t, ld, c, ld);
    same_in("geadd", m, n, alpha, a, ld, beta, c, ld);
  }

  void compare_extensions() {
    same(fortran("gemm"), "N", "N", m, n, 0, alpha, a, ld, b, 0, beta, c, ld);
    same(cblas("gemm"), 101, 111, 112, m, n, 0, alpha, a, 0, b, 0, beta, c, ld);
    same(fortran("axpby"), any({n, 0, -1}), alpha, a, incx, beta, c, incy);
    same(fortran("omatcopy"), letter("CRc"), letter("NTCR"), m, n, alpha, a, ld, c, ld + 1);
    // OpenBLAS 0.3.21 skips a conjugate in place if alpha is 1.
    same(fortran("imatcopy"), letter("CRr"), letter("NTCR"), m, any({m, n}), T(2) * value(), c, ld, any({ld, ld + 1}));
    if constexpr (!complex) {
      same(cblas("syrk"), layout(), 121, 114, n, k, alpha, a, ld, beta, c, ld);
      same(cblas("syr2k"), layout(), 122, 114, n, k, alpha, a, ld, b, ld, beta, c, ld);
      for (const auto& name : {fortran("sum"), cblas("sum")}) same<R>(name, any({15, n, 0, -1}), a, any({2, 1, 0, -1}));
    }
  }

  void compare_searches() {
    const int length = any({23, n, 0, -1}), step = any({1, 2, 0, -1});
    for (const char* search : {"amin", "max", "min"}) {
      if (!complex || search[0] == 'a') same<int>("i" + fortran(search), length, a, step);
      same<std::size_t>(named("cblas_i{}{}", search), length, a, step);
    }
    const std::string prefix = !complex ? "" : precision_ == 'c' ? "s" : "d";
    for (const char* search : {"amax", "amin", "max", "min"}) {
      if (!complex || search[0] == 'a') same<R>(prefix + fortran(search), length, a, any({1, 2}));
    }
  }

  void compare_complex_routines() {
    same(fortran("gemv"), letter("OUSDo"), m, n, alpha, a, ld, b, incx, beta, c, incy);
    same(fortran("gbmv"), letter("OUSD"), m, n, 1, k, alpha, a, ld, b, incx, beta, c, incy);
    same(fortran("hemv"), letter("VMv"), n, alpha, a, ld, b, incx, beta, c, incy);
    same(fortran("hbmv"), letter("VM"), n, k, alpha, a, ld, b, incx, beta, c, incy);
    same(fortran("sbmv"), letter("UL"), n, k, alpha, a, ld, b, incx, beta, c, incy);
    // With a negative increment OpenBLAS 0.3.21 reads outside these vectors.
    same(fortran("syr2"), letter("UL"), n, alpha, a, std::abs(incx), b, std::abs(incy), c, ld);
    same(fortran("spr2"), letter("UL"), n, alpha, a, std::abs(incx), b, std::abs(incy), c);
    same(fortran("axpyc"), n, alpha, a, incx, c, incy);
    for (const char* dot : {"dotu", "dotc"}) same<T>(cblas(dot), any({n, 0}), a, incx, b, incy);
  }

  template <class Returned = void>
  void same(const std::string& name, auto... arguments) {
    const auto outcome_in = [&](void* library) {
      c_ = start_;
      if constexpr (std::is_void_v<Returned>) {
        call_in(library, name, arguments...);
        return c_;
      } else {
        return call_in<Returned>(library, name, arguments...);
      }
    };
    const auto ours = outcome_in(RTLD_DEFAULT);
    EXPECT_EQ(ours, outcome_in(openblas_)) << name << ", seed " << seed_;
  }

  template <class V>
  V any(std::initializer_list<V> values) {
    return values.begin()[random_() % values.size()];
  }
  static T number(R real, [[maybe_unused]] R imaginary) {
    if constexpr (complex) {
      return {real, imaginary};
    } else {
      return real;
    }
  }
  T value() { return number(any<R>({-3, -2, -1, 1, 2, 4}), any<R>({-1, 0, 2})); }
  const char* letter(std::string_view letters) { return &letters[random_() % letters.size()]; }
  int op() { return any({111, 112, 113, 114, 114}); }
  int layout() { return any({101, 102}); }
  std::string named(const char* pattern, const char* routine) const {
    return fmt::format(fmt::runtime(pattern), precision_, routine);
  }
  std::string fortran(const char* routine) const { return named("{}{}_", routine); }
  std::string cblas(const char* routine) const { return named("cblas_{}{}", routine); }

  void* openblas_ = dlopen(openblas_file, RTLD_NOW | RTLD_LOCAL);
  char precision_;
  unsigned seed_;
  std::mt19937 random_;
  std::array<T, 48> left_{}, right_{}, units_{}, start_{}, c_{};
  // The arguments, under BLAS's own names. Dividing by the elements of t is exact.
  const T *a = left_.data(), *b = right_.data(), *t = units_.data();
  T* c = c_.data();
  int m = any({1, 2, 4}), n = any({1, 3, 5}), k = any({1, 3}), ld = 6, incx = any({1, 2, -1}), incy = any({1, 3, -2});
  T alpha = any({T(0), T(1), value(), value()}), beta = any({T(0), T(1), value()});
};

void expect_openblass_results() {
  for (unsigned seed = 0; seed < 100 && !testing::Test::HasFailure(); ++seed) {
    Comparison<float>('s', seed).run();
    Comparison<double>('d', seed).run();
    Comparison<std::complex<float>>('c', seed).run();
    Comparison<std::complex<double>>('z', seed).run();
  }
}

void expect_known_values() {
  using testing::ElementsAre;
  using Z = std::complex<double>;
  const Z one = 1, zero = 0, i{0, 1};
  const std::array<Z, 4> a{Z(1, 2), Z(0, 2), Z(3, -1), 4}, b{1, 2, i, Z(1, -1)};
  std::array<Z, 4> z{};
  call_ours("zgemm_", "R", "N", 2, 2, 2, one, a.data(), 2, b.data(), 2, zero, z.data(), 2);
  EXPECT_THAT(z, ElementsAre(7, Z(8, -2), Z(6, -1), Z(6, -4)));
  call_ours("cblas_ztrsm", 102, 141, 122, 114, 132, 2, 2, one, a.data(), 2, z.data(), 2);
  EXPECT_THAT(z, ElementsAre(7, Z(8, 12), Z(6, -1), Z(8, 8)));
  EXPECT_EQ(call_ours<Z>("cblas_zdotc", 2, a.data(), 1, b.data(), 1), Z(1, -6));

  // OpenBLAS 0.3.21 gets these wrong.
  EXPECT_EQ(call_ours<double>("dzsum_", 4, a.data(), 1), 11);
  EXPECT_EQ(call_ours<double>("cblas_dzsum", 2, a.data(), 2), 5);
  const std::array<float, 4> parts{1, -2, 3, 5};
  EXPECT_EQ(call_ours<float>("scsum_", 2, parts.data(), 1), 7);
  EXPECT_EQ(call_ours<float>("cblas_scsum", 2, parts.data(), -1), 0);
  std::array<float, 23> signs{};
  for (std::size_t index = 0; index < signs.size(); ++index) signs.at(index) = index % 3 == 0 ? 1 : -1;
  EXPECT_EQ(call_ours<float>("ssum_", 23, signs.data(), 1), -7);
  z = {};
  call_ours("zspr2_", "L", 2, one, a.data(), -1, b.data(), 1, z.data());
  EXPECT_THAT(z, ElementsAre(Z(0, 4), Z(1, 6), Z(4, 8), 0));
  z = {};
  call_ours("zsyr2_", "L", 2, one, a.data(), -1, b.data(), 1, z.data(), 2);
  EXPECT_THAT(z, ElementsAre(Z(0, 4), Z(1, 6), 0, Z(4, 8)));
  z = a;
  call_ours("zimatcopy_", "C", "R", 2, 2, one, z.data(), 2, 2);
  EXPECT_THAT(z, ElementsAre(Z(1, -2), Z(0, -2), Z(3, 1), 4));
  call_ours("zaxpyc_", 2, one, &i, 0, &z[3], 0);
  EXPECT_EQ(z[3], Z(4, -2));

  const std::array<double, 4> x{3, -7, 1, 5};
  std::array<double, 4> c{1, 2, 3, 4};
  call_ours("dgemm_", "N", "N", 2, 2, 0, 1.0, x.data(), 2, x.data(), 0, 2.0, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(2, 4, 6, 8));
  call_ours("daxpby_", 4, 2.0, x.data(), 1, -1.0, c.data(), 1);
  EXPECT_THAT(c, ElementsAre(4, -18, -4, 2));
  call_ours("domatcopy_", "C", "T", 2, 2, 1.0, x.data(), 2, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(3, 1, -7, 5));
  call_ours("dgeadd_", 1, 2, 1.0, x.data(), 2, 2.0, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(9, 1, -13, 5));
  const auto found = [&]<class Value>(const char* name, Value) { return call_ours<Value>(name, 4, x.data(), 1); };
  EXPECT_THAT((std::array{found("damax_", 0.0), found("damin_", 0.0), found("dmax_", 0.0), found("dmin_", 0.0)}),
              ElementsAre(7, 1, 5, -7));
  EXPECT_THAT((std::array{found("idamin_", 0), found("idmax_", 0), found("idmin_", 0)}), ElementsAre(3, 4, 2));
  EXPECT_EQ(found("cblas_idamin", std::size_t{}), 2);
}

// A process has one backend behind libblas.so.3, so each gets a new process. Strict mode aborts it on a fallback.
void expect_on(const std::string& backend, const char* system_blas, void (*expectations)()) {
  const auto run = [&] {
    const ScopedVariables variables(
        {{"BALLAST_BACKEND", backend}, {"BALLAST_STRICT", "1"}, {"BALLAST_SYSTEM_BLAS", system_blas}});
    expectations();
    std::string report;
    const auto keep = [](void* text, const char* given) { *static_cast<std::string*>(text) = given; };
    EXPECT_EQ(ballast_report(nullptr, keep, &report), BALLAST_DONE);
    EXPECT_GT(nlohmann::json::parse(report).at("calls").at(backend), 15);
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int part = 0; part < result.total_part_count(); ++part) std::cerr << result.GetTestPartResult(part);
    std::_Exit(result.Failed() ? 1 : 0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

void expect_like_openblas(const std::string& backend, const char* system_blas = "") {
  SKIP_UNLESS(std::filesystem::exists(openblas_file), "libopenblas0-pthread");
  expect_on(backend, system_blas, [] {
    expect_known_values();
    expect_openblass_results();
  });
}

TEST(OpenblasExtensions, GiveKnownValuesWithNoCpuBlas) { expect_on("reference", "", expect_known_values); }

TEST(OpenblasExtensions, MatchOnReference) { expect_like_openblas("reference"); }

TEST(OpenblasExtensions, MatchOverOpenblas) { expect_like_openblas("system"); }

TEST(OpenblasExtensions, MatchOverNetlibsBlas) {
  SKIP_UNLESS(std::filesystem::exists(netlib_file), "libblas3");
  expect_like_openblas("system", netlib_file);
}

TEST(LongOpenblasExtensions, MatchOnOpencl) { expect_like_openblas("opencl"); }

}  // namespace
}  // namespace ballast::test
