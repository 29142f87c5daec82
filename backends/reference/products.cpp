// Computes products and solves, one column of the output at a time.
#include <algorithm>
#include <vector>

#include "backends/reference/matrix_vector.hpp"
#include "backends/reference/routines.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

template <class T, class Sum>
class Products {
 public:
  // All memory is allocated here, before any output is written.
  explicit Products(const Call& call) : x_(call.a.cols), y_(call.c.rows) {}

  void operator()(const Call& call) {
    const T alpha = scalar_as<T>(call.alpha);
    const T beta = scalar_as<T>(call.beta);
    const Matrix<T> c(call.c);
    if (!reads_inputs(call)) return scale(has_beta(call.operation) ? beta : T(0), c);
    switch (call.operation) {
      case Operation::mul: return multiply(alpha, call.a, call.b, beta, c);
      case Operation::mul2: return multiply_both_ways(alpha, call.a, call.b, beta, c);
      // Each column of c is read whole before it is written.
      case Operation::trmul: return multiply(alpha, call.a, call.c, 0, c);
      default: return solve(alpha, call.a, c);
    }
  }

 private:
  // Sets y = factor * c(:, j), calls `change(rows)`, then sets c(:, j) = y, over the rows that c stores.
  template <class Change>
  void update_column(const Matrix<T>& c, Index j, T factor, Change change) {
    const Range rows = c.stored_rows(j);
    for (Index i = rows.begin; i < rows.end; ++i) y_[i] = factor == T(0) ? T(0) : scaled(factor, c(i, j));
    change(rows);
    for (Index i = rows.begin; i < rows.end; ++i) c.set(i, j, static_cast<T>(y_[i]));
  }

  void scale(T beta, const Matrix<T>& c) {
    for (Index j = 0; j < c.cols; ++j) update_column(c, j, beta, [](Range) {});
  }

  void multiply(T alpha, const View& left, const View& right, T beta, const Matrix<T>& c) {
    const MatrixVector<T, Sum> a(left);
    const Matrix<T> b(right);
    for (Index j = 0; j < c.cols; ++j) {
      const Range inner = b.nonzero_rows(j);
      for (Index l = inner.begin; l < inner.end; ++l) x_[l] = b(l, j);
      update_column(c, j, beta, [&](Range rows) { a.multiply_add(alpha, x_.data(), inner, y_.data(), rows); });
    }
  }

  void multiply_both_ways(T alpha, const View& a, const View& b, T beta, const Matrix<T>& c) {
    multiply(alpha, a, primed(b, c), beta, c);
    multiply(conjugate_if(c.hermitian(), alpha), b, primed(a, c), 1, c);
  }

  void solve(T alpha, const View& triangle, const Matrix<T>& c) {
    const MatrixVector<T, Sum> a(triangle);
    for (Index j = 0; j < c.cols; ++j) update_column(c, j, alpha, [&](Range) { a.solve(y_.data()); });
  }

  std::vector<T> x_;
  std::vector<Sum> y_;
};

// Returns the largest number of terms that a row of `a` contributes to a sum.
Index terms_of(const View& a) {
  if (a.storage != Storage::band) return a.cols;
  return std::min(a.cols, (a.lower_band + a.upper_band) * (is_mirrored(a) ? 2 : 1) + 1);
}

}  // namespace

void run_product(const Call& call) {
  const bool transpose = !applies_triangle(call.operation) && runs_along_rows(call.c);
  const Call by_columns = transpose ? transposed(call) : call;
  visit_type(call.type(), [&]<class T>(T) {
    if (terms_of(by_columns.a) > longest_plain_sum) {
      for_each_batch_item(by_columns, Products<T, LongSum<T>>(by_columns));
    } else {
      for_each_batch_item(by_columns, Products<T, T>(by_columns));
    }
  });
}

}  // namespace ballast::reference
