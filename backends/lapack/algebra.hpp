// Solvers are written in these steps. Each does nothing for an empty output.
#pragma once

#include "backends/lapack/blocks.hpp"
#include "backends/lapack/primitives.hpp"

namespace ballast::lapack {

// c = alpha a b + beta c
void multiply(Primitives& on, Scalar alpha, const View& a, const View& b, Scalar beta, const View& c);
// c = alpha t c
void multiply_triangular(Primitives& on, Scalar alpha, const View& t, const View& c);
// c = inverse(t) c
void solve_left(Primitives& on, const View& t, const View& c);
// c = c inverse(t)
void solve_right(Primitives& on, const View& t, const View& c);

// Sets the stored elements of `to`, also where `from` only implies them.
void copy(Primitives& on, const View& from, const View& to);
Temporary copy_of(Primitives& on, const View& a);
void set_zero(Primitives& on, const View& a);
void set_identity(Primitives& on, const View& a);
// Multiplies row i by factors[i].
void scale_rows(Primitives& on, std::span<const Scalar> factors, const View& a);
// Sets the other triangle of a Hermitian matrix from the stored one.
void mirror(Primitives& on, const View& hermitian);
// Moves row rows[i] to row i.
void permute_rows(Primitives& on, std::span<const Index> rows, const View& a);

// These move one column between the backend's memory and the host.
Vector read(Primitives& on, const View& column);
Values read_real(Primitives& on, const View& column);
void write(Primitives& on, std::span<const Scalar> values, const View& column);
Temporary column_of(Primitives& on, Type type, std::span<const Scalar> values);

// Returns the position, counted from 1, of the first zero on the diagonal, or 0 if there is none.
Index first_zero_on_diagonal(Primitives& on, const View& a);

// Returns the rows in the order that these swaps, made one after the other, leave them in.
Indices order_after(std::span<const Index> pivots, Index rows);
Indices inverse_of(std::span<const Index> order);

}  // namespace ballast::lapack
