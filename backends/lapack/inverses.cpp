// trtri, getri and potri. As in LAPACK, the computed inverse X keeps X A - I small, which A X - I need not be.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"

namespace ballast::lapack {
namespace {

// Up to this order, one solve with the identity costs less than the calls that would skip its zeros.
constexpr Index largest_solved_whole = 128;

void invert(Primitives& on, const View& t) {
  if (t.rows <= largest_solved_whole) {
    const Temporary x = on.allocate(t.type, t.rows, t.rows);
    set_identity(on, x);
    solve_right(on, t, x);
    return copy(on, stored_part(shaped_like(x, t)), stored_part(t));
  }
  // The corner of the inverse is -inverse(own) corner inverse(other), where `own` shares the corner's rows.
  Range own{t.rows / 2, t.rows}, other{0, t.rows / 2};
  if (t.upper) std::swap(own, other);
  const View corner = t.block(own, other);
  invert(on, t.diagonal_block(own));
  multiply_triangular(on, -1, t.diagonal_block(own), corner);
  solve_right(on, t.diagonal_block(other), corner);
  invert(on, t.diagonal_block(other));
}

// Sets `info`, and returns whether there is an inverse.
bool is_invertible(Primitives& on, Work& work) {
  work.info = first_zero_on_diagonal(on, work.a);
  if (work.info != 0) work.a = {};
  return work.info == 0;
}

}  // namespace

void invert_triangular(Primitives& on, Work& work) {
  if (is_invertible(on, work)) invert(on, work.a);
}

// inverse(A) = inverse(U) inverse(L) P
void invert_with_lu(Primitives& on, Work& work) {
  if (!is_invertible(on, work) || work.a.empty()) return;
  invert(on, upper_triangle(work.a));
  const Temporary x = copy_of(on, upper_triangle(work.a));
  solve_right(on, unit_lower_triangle(work.a), x);
  on.gather_rows(x.transposed(), inverse_of(order_after(work.pivots, x.rows)), work.a.transposed());
}

// inverse(A) = inverse(L)' inverse(L)
void invert_with_cholesky(Primitives& on, Work& work) {
  if (!is_invertible(on, work)) return;
  invert(on, work.a.upper ? work.a.transposed() : View(work.a));
  const Temporary x = copy_of(on, cholesky_lower(work.a));
  View inverse = lower_hermitian(work.a);
  inverse.upper = work.a.upper;
  multiply(on, 1, adjoint(x), x, 0, inverse);
}

}  // namespace ballast::lapack
