// Applies a matrix to one contiguous vector. The matrix is always walked in memory order.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "backends/reference/matrix.hpp"
#include "core/call_facts.hpp"

namespace ballast::reference {

// `Sum` is the element type of the vector that accumulates the sums.
template <class T, class Sum>
class MatrixVector {
 public:
  explicit MatrixVector(const View& a) : by_rows_(runs_along_rows(a)), lines_(by_rows_ ? a.transposed() : a) {}

  // Computes y += alpha * a * x, where x is zero outside `x_range` and only `y_range` of y is wanted.
  void multiply_add(T alpha, const T* x, Range x_range, Sum* y, Range y_range) const {
    // Each line of a symmetric or Hermitian matrix serves twice: as a column and as a row.
    if (!by_rows_ || lines_.mirrored()) {
      const bool conjugate = lines_.conjugate != (by_rows_ && lines_.hermitian());
      Index j = x_range.begin;
      for (; lines_.dense() && j + 4 <= x_range.end; j += 4) add_four_lines(j, conjugate, alpha, x, y, y_range);
      for (; j < x_range.end; ++j) add_line(j, conjugate, scaled(alpha, x[j]), y, y_range);
    }
    if (by_rows_ || lines_.mirrored()) {
      const bool conjugate = lines_.conjugate != (!by_rows_ && lines_.hermitian());
      for (Index i = y_range.begin; i < y_range.end; ++i) {
        y[i] += scaled(Sum(alpha), dot_line(i, conjugate, x, x_range));
      }
    }
    if (lines_.structure == Structure::general) return;
    const Range diagonal = overlap(x_range, y_range);
    for (Index i = diagonal.begin; i < diagonal.end; ++i) y[i] += scaled(lines_(i, i), scaled(alpha, x[i]));
  }

  // Computes x = inverse(a) * x by substitution.
  void solve(Sum* x) const {
    const Range all{0, lines_.rows};
    const bool backward = lines_.upper != by_rows_;
    for (Index step = 0; step < all.end; ++step) {
      const Index i = backward ? all.end - 1 - step : step;
      // The terms are subtracted from x[i] one by one, to round as Netlib does. LAPACK's test thresholds assume that.
      const auto rest = static_cast<T>(by_rows_ ? Sum{0} - dot_line(i, lines_.conjugate, x, all, -x[i]) : x[i]);
      const T unknown = lines_.unit_diagonal ? rest : divided(rest, lines_(i, i));
      x[i] = unknown;
      if (!by_rows_) add_line(i, lines_.conjugate, -unknown, x, all);
    }
  }

 private:
  static Range overlap(Range left, Range right) {
    return {std::max(left.begin, right.begin), std::min(left.end, right.end)};
  }

  void add_line(Index line, bool conjugate, T factor, Sum* y, Range wanted) const {
    const Column<T> elements = lines_.column(line);
    const Range range = overlap(lines_.ordinary_rows(line), wanted);
    for (Index i = range.begin; i < range.end; ++i) y[i] += times(conjugate_if(conjugate, elements[i]), factor);
  }

  // Does the work of four calls of add_line in one pass over y. The order of the terms is the same, but if y has a
  // wider type, the four are summed before they are added to it.
  void add_four_lines(Index first, bool conjugate, T alpha, const T* x, Sum* y, Range range) const {
    std::array<Column<T>, 4> elements{};
    std::array<T, 4> factors{};
    for (Index line = 0; line < 4; ++line) {
      elements[line] = lines_.column(first + line);
      factors[line] = scaled(alpha, x[first + line]);
    }
    for (Index i = range.begin; i < range.end; ++i) {
      const auto term = [&](Index line) { return times(conjugate_if(conjugate, elements[line][i]), factors[line]); };
      if constexpr (std::is_same_v<Sum, T>) {
        y[i] = y[i] + term(0) + term(1) + term(2) + term(3);
      } else {
        y[i] += term(0) + term(1) + term(2) + term(3);
      }
    }
  }

  Sum dot_line(Index line, bool conjugate, const auto* x, Range wanted, Sum sum = 0) const {
    const Column<T> elements = lines_.column(line);
    const Range range = overlap(lines_.ordinary_rows(line), wanted);
    for (Index i = range.begin; i < range.end; ++i) {
      sum += times(conjugate_if(conjugate, elements[i]), static_cast<T>(x[i]));
    }
    return sum;
  }

  bool by_rows_;
  Matrix<T> lines_;  // Its columns are the lines (columns or rows) along which the matrix lies in memory.
};

}  // namespace ballast::reference
