#include "tests/lapack/rig/dense.hpp"

#include <cmath>
#include <random>

#include "core/types.hpp"

namespace ballast::test {

Dense::Dense(Index rows, Index cols, const std::function<Scalar(Index, Index)>& element) : Dense(rows, cols) {
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) (*this)(i, j) = element(i, j);
  }
}

Dense Dense::identity(Index order) { return Dense(order, order).with_unit_diagonal(); }

Dense Dense::block(Range of_rows, Range of_cols) const {
  return {of_rows.size(), of_cols.size(), [&](Index i, Index j) {
            return of_rows.begin + i < rows_ && of_cols.begin + j < cols_
                       ? (*this)(of_rows.begin + i, of_cols.begin + j)
                       : 0;
          }};
}

Dense Dense::transposed() const {
  return {cols_, rows_, [&](Index i, Index j) { return (*this)(j, i); }};
}
Dense Dense::adjoint() const {
  return {cols_, rows_, [&](Index i, Index j) { return std::conj((*this)(j, i)); }};
}
Dense Dense::upper() const {
  return {rows_, cols_, [&](Index i, Index j) { return i <= j ? (*this)(i, j) : 0; }};
}
Dense Dense::with_unit_diagonal() const {
  return {rows_, cols_, [&](Index i, Index j) { return i == j ? 1 : (*this)(i, j); }};
}
Dense Dense::as_diagonal() const {
  return {rows_, rows_, [&](Index i, Index j) { return i == j ? (*this)(i, 0) : 0; }};
}

long double Dense::norm() const {
  long double largest = 0;
  for (Index j = 0; j < cols_; ++j) {
    long double sum = 0;
    for (Index i = 0; i < rows_; ++i) sum += std::abs((*this)(i, j));
    if (std::isnan(sum)) return sum;
    largest = std::max(largest, sum);
  }
  return largest;
}

Dense operator*(const Dense& a, const Dense& b) {
  if (a.cols_ != b.rows_) throw std::logic_error("the shapes of a product do not agree");
  Dense product(a.rows_, b.cols_);
  for (Index j = 0; j < b.cols_; ++j) {
    for (Index k = 0; k < a.cols_; ++k) {
      for (Index i = 0; i < a.rows_; ++i) product(i, j) += a(i, k) * b(k, j);
    }
  }
  return product;
}

Dense operator*(Scalar factor, const Dense& a) {
  return {a.rows_, a.cols_, [&](Index i, Index j) { return factor * a(i, j); }};
}

Dense operator+(const Dense& a, const Dense& b) {
  if (a.rows_ != b.rows_ || a.cols_ != b.cols_) throw std::logic_error("the shapes of a sum do not agree");
  return {a.rows_, a.cols_, [&](Index i, Index j) { return a(i, j) + b(i, j); }};
}

Dense matrix_of(Kind kind, Type type, Index rows, Index cols) {
  std::mt19937 generator(rows * 1000 + cols);
  const auto part = [&] { return static_cast<double>(generator() % 65536) / 32768 - 1; };
  const auto number = [&](Index /*i*/, Index /*j*/) { return Scalar{part(), is_complex(type) ? part() : 0}; };
  Dense random(rows, cols, number);
  const int range = needs_float64(type) ? 1000 : 110;
  const auto mapped = [&](const std::function<Scalar(Index, Index)>& element) { return Dense(rows, cols, element); };
  switch (kind) {
    case Kind::random: break;
    case Kind::zero: return {rows, cols};
    case Kind::identity: return Dense(rows, cols).with_unit_diagonal();
    case Kind::low_rank: return Dense(rows, 3, number) * Dense(3, cols, number);
    case Kind::zero_column: return mapped([&](Index i, Index j) { return j == cols / 2 ? 0 : random(i, j); });
    case Kind::graded:
      return mapped([&](Index i, Index j) {
        return random(i, j) * std::ldexp(1, static_cast<int>(-range * (i + j) / (rows + cols)));
      });
    case Kind::clustered: return Dense(rows, cols).with_unit_diagonal() + (needs_float64(type) ? 1e-15 : 1e-6) * random;
    // These are Wilkinson's matrices of order 21, weakly joined, whose eigenvalues come in very close groups.
    case Kind::band:
      return mapped([](Index i, Index j) {
        return i == j                     ? static_cast<double>(std::abs(i % 21 - 10))
               : std::abs(i - j) > 1      ? 0
               : std::max(i, j) % 21 == 0 ? 1e-7
                                          : 1;
      });
    case Kind::huge: return std::ldexp(1, range) * random;
    case Kind::tiny: return std::ldexp(1, -range) * random;
    case Kind::small_integers: return mapped([&](Index i, Index j) { return std::round(random(i, j).real()); });
  }
  return random;
}

Dense hermitian_of(Kind kind, Type type, Index order) {
  const Dense a = matrix_of(kind, type, order, order);
  return 0.5 * (a + a.adjoint());
}

Dense definite_of(Type type, Index order) {
  return hermitian_of(Kind::random, type, order) + 3 * std::sqrt(static_cast<double>(order)) * Dense::identity(order);
}

}  // namespace ballast::test
