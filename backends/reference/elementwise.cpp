#include <utility>

#include <vector>

#include "backends/reference/matrix.hpp"
#include "backends/reference/routines.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

// A dense output is walked in strips, so that an input which lies along its rows stays in the cache.
template <class T, class Formula>
void assign(const Matrix<T>& c, Formula formula, bool in_strips = false) {
  if (!in_strips || !c.dense()) return for_each_stored(c, [&](Index i, Index j) { c.set(i, j, formula(i, j)); });
  constexpr Index strip = 64;
  for (Index first = 0; first < c.rows; first += strip) {
    for (Index j = 0; j < c.cols; ++j) {
      const Column<T> column = c.column(j);
      for (Index i = first; i < std::min(first + strip, c.rows); ++i) column[i] = formula(i, j);
    }
  }
}

// Computes c = alpha * term + beta * c.
template <class T, class Term>
void add_scaled(const Call& call, const Term& term) {
  const Matrix<T> c(call.c);
  const T alpha = scalar_as<T>(call.alpha), beta = has_beta(call.operation) ? scalar_as<T>(call.beta) : T(0);
  if (alpha == T(0)) return assign(c, [&](Index i, Index j) { return beta == T(0) ? T(0) : scaled(beta, c(i, j)); });
  if (beta == T(0))
    return assign(
        c, [&](Index i, Index j) { return scaled(alpha, term(i, j)); }, transposes_input(call));
  assign(c, [&](Index i, Index j) { return scaled(alpha, term(i, j)) + scaled(beta, c(i, j)); });
}

// `room` holds a copy of the input.
template <class T>
void move(const Call& call, std::vector<T>& room) {
  const Matrix<T> copy(dense_view(call.c.type, Memory::host, room.data(), call.c.rows, call.c.cols, call.c.rows));
  if (reads_inputs(call)) assign(copy, Matrix<T>(call.a), runs_along_rows(call.a));
  add_scaled<T>({.operation = Operation::move, .a = copy, .c = call.c, .alpha = call.alpha}, copy);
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
    case Operation::axpy: return add_scaled<T>(call, a);
    case Operation::hadamard: return add_scaled<T>(call, [&](Index i, Index j) { return times(a(i, j), b(i, j)); });
    default: return rotate(call.rotation, b, c);
  }
}

}  // namespace

void run_elementwise(const Call& call) {
  visit_type(call.type(), [&]<class T>(T) {
    const Call by_columns = runs_along_rows(call.c) ? transposed(call) : call;
    if (call.operation != Operation::move) return for_each_batch_item(by_columns, elementwise<T>);
    std::vector<T> room(stored_elements(call.c));
    for_each_batch_item(by_columns, [&](const Call& item) { move(item, room); });
  });
}

}  // namespace ballast::reference
