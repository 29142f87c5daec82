#include "backends/lapack/algebra.hpp"

#include <numeric>

#include "core/types.hpp"

namespace ballast::lapack {
namespace {

void run_unless_empty(Primitives& on, const Call& call) {
  if (!call.c.empty()) on.run(call);
}

template <class T>
View host_column(std::vector<T>& elements) {
  return dense_view(type_of<T>, Memory::host, elements.data(), std::ssize(elements), 1, std::ssize(elements));
}

}  // namespace

void multiply(Primitives& on, Scalar alpha, const View& a, const View& b, Scalar beta, const View& c) {
  if (a.empty() && beta == 1.0) return;
  run_unless_empty(on, {.operation = Operation::mul, .a = a, .b = b, .c = c, .alpha = alpha, .beta = beta});
}

void multiply_triangular(Primitives& on, Scalar alpha, const View& t, const View& c) {
  run_unless_empty(on, {.operation = Operation::trmul, .a = t, .c = c, .alpha = alpha});
}

void solve_left(Primitives& on, const View& t, const View& c) {
  run_unless_empty(on, {.operation = Operation::trsolve, .a = t, .c = c});
}

void solve_right(Primitives& on, const View& t, const View& c) { solve_left(on, t.transposed(), c.transposed()); }

void copy(Primitives& on, const View& from, const View& to) {
  run_unless_empty(on, {.operation = Operation::copy, .a = from, .c = to});
}

Temporary copy_of(Primitives& on, const View& a) {
  Temporary result = on.allocate(a.type, a.rows, a.cols);
  copy(on, a, result);
  return result;
}

void set_zero(Primitives& on, const View& a) {
  run_unless_empty(on, {.operation = Operation::axpy, .a = a, .c = a, .alpha = 0, .beta = 0});
}

void set_identity(Primitives& on, const View& a) {
  set_zero(on, a);
  write(on, Vector(std::min(a.rows, a.cols), 1), diagonal_of(a));
}

void scale_rows(Primitives& on, std::span<const Scalar> factors, const View& a) {
  const Temporary column = column_of(on, a.type, factors);
  View repeated = column;
  repeated.cols = a.cols;
  repeated.col_stride = 0;
  run_unless_empty(on, {.operation = Operation::hadamard, .a = repeated, .b = a, .c = a});
}

void mirror(Primitives& on, const View& hermitian) {
  View other = hermitian;
  other.upper = !other.upper;
  copy(on, adjoint(strict_triangle_of(hermitian)), strict_triangle_of(other));
}

void permute_rows(Primitives& on, std::span<const Index> rows, const View& a) {
  if (a.empty() || std::ranges::is_sorted(rows)) return;
  // The copy keeps the matrix's layout, so that neither step transposes.
  const bool by_rows = runs_along_rows(a);
  const Temporary old = copy_of(on, by_rows ? a.transposed() : a);
  on.gather_rows(by_rows ? old.transposed() : View(old), rows, a);
}

Vector read(Primitives& on, const View& column) {
  return visit_type(column.type, [&]<class T>(T) {
    std::vector<T> elements(column.rows);
    on.transfer(column.conjugate ? column.conjugated() : column, host_column(elements));
    Vector values(elements.begin(), elements.end());
    for (Scalar& value : values) value = column.conjugate ? std::conj(value) : value;
    return values;
  });
}

Values read_real(Primitives& on, const View& column) {
  Values values;
  for (const Scalar& element : read(on, column)) values.push_back(element.real());
  return values;
}

void write(Primitives& on, std::span<const Scalar> values, const View& column) {
  visit_type(column.type, [&]<class T>(T) {
    std::vector<T> elements(values.size());
    std::ranges::transform(values, elements.begin(), scalar_as<T>);
    on.transfer(host_column(elements), column);
  });
}

Temporary column_of(Primitives& on, Type type, std::span<const Scalar> values) {
  Temporary column = on.allocate(type, std::ssize(values), 1);
  write(on, values, column);
  return column;
}

Index first_zero_on_diagonal(Primitives& on, const View& a) {
  if (a.unit_diagonal) return 0;
  const Vector diagonal = read(on, diagonal_of(a));
  const auto zero = std::ranges::find(diagonal, Scalar(0));
  return zero == diagonal.end() ? 0 : zero - diagonal.begin() + 1;
}

Indices order_after(std::span<const Index> pivots, Index rows) {
  Indices order(rows);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t row = 0; row < pivots.size(); ++row) std::swap(order[row], order.at(pivots[row]));
  return order;
}

Indices inverse_of(std::span<const Index> order) {
  Indices inverse(order.size());
  for (Index row = 0; row < std::ssize(order); ++row) inverse[order[row]] = row;
  return inverse;
}

}  // namespace ballast::lapack
