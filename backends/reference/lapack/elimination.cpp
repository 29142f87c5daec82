// LU with partial pivoting and Cholesky, one column at a time, as in LAPACK's getf2 and potf2.
#include "backends/reference/lapack/host_primitives.hpp"
#include "backends/reference/matrix.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

template <class T>
void subtract_multiple(Column<T> source, T factor, Column<T> target, Range rows) {
  for (Index i = rows.begin; i < rows.end; ++i) target[i] -= times(source[i], factor);
}

template <class T>
lapack::Indices eliminate(const Matrix<T>& a) {
  lapack::Indices pivots;
  for (Index j = 0; j < std::min(a.rows, a.cols); ++j) {
    const Column<T> column = a.column(j);
    Index pivot = j;
    for (Index i = j + 1; i < a.rows; ++i) pivot = magnitude(column[i]) > magnitude(column[pivot]) ? i : pivot;
    pivots.push_back(pivot);
    for (Index c = 0; c < a.cols; ++c) std::swap(a.column(c)[j], a.column(c)[pivot]);
    for (Index i = j + 1; i < a.rows && column[j] != T(0); ++i) column[i] = divided(column[i], column[j]);
    for (Index c = j + 1; c < a.cols; ++c) subtract_multiple(column, a.column(c)[j], a.column(c), {j + 1, a.rows});
  }
  return pivots;
}

template <class T>
Index take_roots(const Matrix<T>& a) {
  for (Index j = 0; j < a.rows; ++j) {
    const Column<T> column = a.column(j);
    for (Index c = 0; c < j; ++c)
      subtract_multiple(a.column(c), conjugate_if(true, a.column(c)[j]), column, {j, a.rows});
    const Real<T> square = std::real(column[j]);
    column[j] = square;
    if (!(square > 0)) return j + 1;
    const Real<T> root = std::sqrt(square);
    column[j] = root;
    for (Index i = j + 1; i < a.rows; ++i) column[i] /= root;
  }
  return 0;
}

}  // namespace

lapack::Indices HostPrimitives::factor_lu(const View& a) {
  return visit_type(a.type, [&]<class T>(T) { return eliminate(Matrix<T>(a)); });
}

Index HostPrimitives::factor_cholesky(const View& a) {
  return visit_type(a.type, [&]<class T>(T) { return take_roots(Matrix<T>(a)); });
}

}  // namespace ballast::reference
