// LU and Cholesky through their exported names. The data is dyadic, so every factor is exact.
#include <gmock/gmock.h>

#include <complex>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>

extern "C" {
using Getrf = void(const int* m, const int* n, void* a, const int* lda, int* pivots, int* info);
using Potrf = void(const char* uplo, const int* n, void* a, const int* lda, int* info);
void zgetrs_(const char* op, const int* n, const int* nrhs, const void* a, const int* lda, const int* pivots, void* b,
             const int* ldb, int* info);
Getrf sgetrf_, dgetrf_, cgetrf_, zgetrf_;
Potrf spotrf_, dpotrf_, cpotrf_, zpotrf_;
void dlaswp_(const int* n, double* a, const int* lda, const int* first, const int* last, const int* pivots,
             const int* step);
}

namespace {

class OnNamedBackend : public testing::Environment {
  void SetUp() override {
    const char* const backend = std::getenv("TESTS_BACKEND");
    setenv("BALLAST_BACKEND", backend != nullptr ? backend : "reference", 1);
  }
};
const auto* const on_named_backend = testing::AddGlobalTestEnvironment(new OnNamedBackend);

constexpr int untouched = 77;

template <class T>
struct Padded {
  int rows, cols, leading = rows + 3;
  std::vector<T> elements = std::vector<T>(leading * cols, T(untouched));

  T& operator()(int i, int j) { return elements[i + j * leading]; }
  void fill(auto element) {
    for (int j = 0; j < cols; ++j) {
      for (int i = 0; i < rows; ++i) (*this)(i, j) = element(i, j);
    }
  }
};

template <class T>
class Factorisations : public testing::Test {
 protected:
  using Real = decltype(std::real(T()));
  static constexpr bool complex = !std::is_same_v<T, Real>;
  static constexpr int precision = (complex ? 2 : 0) + (sizeof(Real) == sizeof(double) ? 1 : 0);
  static constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();

  // Each part is -1/4, 0 or 1/4.
  T small() {
    const auto part = [&] { return static_cast<Real>(static_cast<int>(random() % 3) - 1) / 4; };
    if constexpr (complex) {
      return {part(), part()};
    } else {
      return part();
    }
  }

  static T conjugate(T value) { return 2 * std::real(value) - value; }

  int getrf(Padded<T>& a) {
    int info = -99;
    pivots.assign(std::min(a.rows, a.cols), 0);
    std::array{sgetrf_, dgetrf_, cgetrf_, zgetrf_}[precision](&a.rows, &a.cols, a.elements.data(), &a.leading,
                                                              pivots.data(), &info);
    return info;
  }

  static int potrf(const char* uplo, Padded<T>& a) {
    int info = -99;
    std::array{spotrf_, dpotrf_, cpotrf_, zpotrf_}[precision](uplo, &a.rows, a.elements.data(), &a.leading, &info);
    return info;
  }

  // Multiplies out random factors, with a zero pivot in each of the columns given, and expects to get them back.
  void expect_lu(int m, int n, const std::vector<int>& zeros = {}) {
    const auto is_zero = [&](int j) { return std::ranges::count(zeros, j) != 0; };
    Padded<T> factors{m, n}, a{m, n};
    factors.fill([&](int i, int j) { return i >= j && is_zero(j) ? T(0) : i == j ? T(2) : small(); });
    a.fill([&](int i, int j) {
      T sum = i <= j ? factors(i, j) : T(0);
      for (int k = 0; k < std::min(i, j + 1); ++k) sum += factors(i, k) * factors(k, j);
      return sum;
    });
    std::vector<int> swaps(std::min(m, n));
    for (int i = static_cast<int>(swaps.size()) - 1; i >= 0; --i) {
      swaps[i] = 1 + i + (is_zero(i) ? 0 : static_cast<int>(random() % (m - i)));
      for (int j = 0; j < n; ++j) std::swap(a(i, j), a(swaps[i] - 1, j));
    }
    EXPECT_EQ(getrf(a), zeros.empty() ? 0 : zeros.front() + 1) << m << " x " << n;
    EXPECT_EQ(pivots, swaps) << m << " x " << n;
    EXPECT_TRUE(a.elements == factors.elements) << m << " x " << n;
  }

  // The triangle of a random factor, and of its square.
  std::pair<Padded<T>, Padded<T>> cholesky_problem(bool lower, int n) {
    Padded<T> l{n, n}, factor{n, n}, a{n, n};
    l.fill([&](int i, int j) { return i == j ? T(2) : small(); });
    const auto in_triangle = [&](auto element) {
      return [=](int i, int j) {
        return (lower ? i < j : i > j) ? T(untouched) : lower ? element(i, j) : conjugate(element(j, i));
      };
    };
    factor.fill(in_triangle([&](int i, int j) { return l(i, j); }));
    a.fill(in_triangle([&](int i, int j) {
      T sum = 0;
      for (int k = 0; k <= j; ++k) sum += l(i, k) * conjugate(l(j, k));
      return sum;
    }));
    return {factor, a};
  }

  std::minstd_rand random{1};
  std::vector<int> pivots;
};

using Precisions = testing::Types<float, double, std::complex<float>, std::complex<double>>;
TYPED_TEST_SUITE(Factorisations, Precisions, );

TYPED_TEST(Factorisations, LuIsExactOnBothSidesOfEachCut) {
  for (const int m : {1, 7, 8, 9, 16, 17, 24, 67}) {
    for (const int n : {1, 8, 9, 25, 67}) this->expect_lu(m, n);
  }
  this->expect_lu(1100, 41);  // tall enough for threads
  this->expect_lu(19, 1100);
}

TYPED_TEST(Factorisations, LuNamesTheFirstZeroPivotAndGoesOn) {
  for (const std::vector<int>& zeros : {std::vector{0}, {39}, {5, 30}, {24, 25}}) this->expect_lu(40, 40, zeros);
  this->expect_lu(600, 20, {3});
}

TYPED_TEST(Factorisations, LuPivotsAsIamaxDoes) {
  using T = TypeParam;
  const auto pivot_of = [&](std::array<T, 3> column) {
    Padded<T> a{3, 1};
    a.fill([&](int i, int /*j*/) { return column[i]; });
    EXPECT_EQ(this->getrf(a), 0);
    return this->pivots[0];
  };
  EXPECT_EQ(pivot_of({1, -5, 5}), 2);
  EXPECT_EQ(pivot_of({this->nan, 5, 1}), 1);
  EXPECT_EQ(pivot_of({1, this->nan, 5}), 3);
  EXPECT_EQ(pivot_of({1, 5, -std::numeric_limits<decltype(this->nan)>::infinity()}), 3);
  if constexpr (TestFixture::complex) {
    EXPECT_EQ(pivot_of({5, T(3, 3), 1}), 2);
  }
}

TYPED_TEST(Factorisations, LuDividesByAPivotWhoseReciprocalOverflows) {
  const auto tiny = std::numeric_limits<typename TestFixture::Real>::min() / 64;
  Padded<TypeParam> a{2, 1};
  a.fill([&](int i, int /*j*/) { return i == 0 ? tiny : tiny / 2; });
  EXPECT_EQ(this->getrf(a), 0);
  EXPECT_EQ(a(1, 0), TypeParam(0.5));
}

TYPED_TEST(Factorisations, CholeskyIsExactAndLeavesTheOtherTriangle) {
  for (const int n : {1, 16, 17, 33, 90}) {
    for (const char* uplo : {"L", "u"}) {
      auto [factor, a] = this->cholesky_problem(*uplo == 'L', n);
      EXPECT_EQ(this->potrf(uplo, a), 0);
      EXPECT_TRUE(a.elements == factor.elements) << uplo << n;
    }
  }
}

TYPED_TEST(Factorisations, CholeskyNamesTheFirstMinorThatIsNotPositive) {
  using Part = typename TestFixture::Real;
  for (const int row : {0, 15, 16, 49}) {
    for (const Part change : {Part(-4), Part(-5), this->nan}) {
      auto [factor, a] = this->cholesky_problem(row % 2 == 0, 50);
      a(row, row) += change;
      EXPECT_EQ(this->potrf(row % 2 == 0 ? "L" : "U", a), row + 1) << change;
      EXPECT_THAT(double{std::real(a(row, row))}, testing::NanSensitiveDoubleEq(4 + change));
    }
  }
}

TEST(LuSolve, OfOneLongColumnAgreesWithThatOfSeveral) {
  constexpr int n = 1100, one = 1, two = 2;
  Padded<std::complex<double>> factors{n, n};
  factors.fill([](int i, int j) { return i == j ? 1.0 : std::complex<double>((i + 2 * j) % 5, i % 3) / (8.0 * n); });
  std::vector<int> pivots(n, n);
  for (const char* op : {"N", "T", "C"}) {
    Padded<std::complex<double>> b{n, 3};
    b.fill([](int i, int /*j*/) { return i % 7; });
    int info = 0;
    zgetrs_(op, &n, &one, &factors(0, 0), &factors.leading, pivots.data(), &b(0, 0), &b.leading, &info);
    zgetrs_(op, &n, &two, &factors(0, 0), &factors.leading, pivots.data(), &b(0, 1), &b.leading, &info);
    for (int i = 0; i < n; ++i) ASSERT_LT(std::abs(b(i, 0) - b(i, 1)), 1e-11) << op << i;
  }
}

// The larger size is shared among threads.
TEST(RowSwaps, FollowThePivotsInEitherDirection) {
  std::minstd_rand random(1);
  for (const int n : {5, 601}) {
    for (const int step : {1, -1, 2, -3, 0}) {
      Padded<double> a{n, n};
      a.fill([&](int i, int j) { return i + j * n; });
      Padded<double> expected = a;
      const int first = 2, last = n - 1;
      std::vector<int> pivots(3 * n);
      for (int& pivot : pivots) pivot = 1 + static_cast<int>(random() % n);
      for (int done = 0, at = step > 0 ? first : first + (first - last) * step; step != 0 && done <= last - first;
           ++done, at += step) {
        for (int j = 0; j < n; ++j)
          std::swap(expected((step > 0 ? first + done : last - done) - 1, j), expected(pivots[at - 1] - 1, j));
      }
      dlaswp_(&n, a.elements.data(), &a.leading, &first, &last, pivots.data(), &step);
      EXPECT_TRUE(a.elements == expected.elements) << n << ", step " << step;
    }
  }
}

}  // namespace
