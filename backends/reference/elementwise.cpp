#include <utility>

#include "backends/reference/matrix.hpp"
#include "backends/reference/routines.hpp"
#include "support/call_facts.hpp"
#include "support/types.hpp"

namespace ballast::reference {
namespace {

template <class Action>
void for_each_stored(const View& view, Action action) {
  for (Index j = 0; j < view.cols; ++j) {
    const Range rows = view.stored_rows(j);
    for (Index i = rows.begin; i < rows.end; ++i) action(i, j);
  }
}

template <class T, class Formula>
void assign(const Matrix<T>& c, Formula formula) {
  for_each_stored(c, [&](Index i, Index j) { c.set(i, j, formula(i, j)); });
}

template <class T>
void axpy(T alpha, const Matrix<T>& a, T beta, const Matrix<T>& c) {
  if (alpha == T(0)) return assign(c, [&](Index i, Index j) { return beta == T(0) ? T(0) : scaled(beta, c(i, j)); });
  if (beta == T(0)) return assign(c, [&](Index i, Index j) { return scaled(alpha, a(i, j)); });
  assign(c, [&](Index i, Index j) { return scaled(alpha, a(i, j)) + scaled(beta, c(i, j)); });
}

template <class T>
void rotate(const std::array<double, 4>& rotation, const Matrix<T>& b, const Matrix<T>& c) {
  const auto r = [&](std::size_t index) { return static_cast<Real<T>>(rotation[index]); };
  for_each_stored(c, [&](Index i, Index j) {
    const T x = b(i, j);
    const T y = c(i, j);
    b.set(i, j, r(0) * x + r(1) * y);
    c.set(i, j, r(2) * x + r(3) * y);
  });
}

template <class T>
void elementwise(const Call& call) {
  const Matrix<T> a(call.a), b(call.b), c(call.c);
  const T alpha = scalar_as<T>(call.alpha);
  switch (call.operation) {
    case Operation::copy: return assign(c, a);
    case Operation::swap:
      return for_each_stored(c, [&](Index i, Index j) { std::swap(b.column(j)[i], c.column(j)[i]); });
    case Operation::scal: return assign(c, [&](Index i, Index j) { return scaled(alpha, c(i, j)); });
    case Operation::axpy: return axpy(alpha, a, scalar_as<T>(call.beta), c);
    default: return rotate(call.rotation, b, c);
  }
}

}  // namespace

void run_elementwise(const Call& call) {
  visit_type(call.type(), [&]<class T>(T) {
    for_each_batch_item(runs_along_rows(call.c) ? transposed(call) : call, elementwise<T>);
  });
}

}  // namespace ballast::reference
