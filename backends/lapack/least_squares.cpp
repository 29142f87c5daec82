// geqrf, orgqr, ormqr, gels and gelsd.
#include <cmath>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"
#include "backends/lapack/scaling.hpp"

namespace ballast::lapack {
namespace {

// Forming Q by blocks of this many reflectors skips the zeros of the identity.
constexpr Index reflectors_at_once = 256;

// Returns the matrix itself or its adjoint, whichever has at least as many rows as columns.
Temporary tall_form(Primitives& on, const Temporary& a) { return a.rows >= a.cols ? a : copy_of(on, adjoint(a)); }

}  // namespace

Vector factor_orthogonal(Primitives& on, const View& a) {
  if (a.empty()) return {};
  const Scaling scaling = Scaling::into_range(on, a);
  Vector tau = on.factor_qr(a);
  scaling.undo(on, upper_triangle(a));
  scaling.undo(on, columns_of(a, {a.rows, a.cols}));
  return tau;
}

void form_q(Primitives& on, Work& work) {
  const View& a = work.a;
  const Index count = std::ssize(work.tau);
  const auto start_as_identity = [&](Range cols) {
    set_zero(on, a.block({0, cols.begin}, cols));
    set_identity(on, a.block({cols.begin, a.rows}, cols));
  };
  start_as_identity({count, a.cols});
  for (Index end = count; end > 0;) {
    const Range cols{(end - 1) / reflectors_at_once * reflectors_at_once, end}, rows{cols.begin, a.rows};
    const Temporary reflectors = copy_of(on, a.block(rows, cols));
    start_as_identity(cols);
    on.apply_q(reflectors, std::span(work.tau).subspan(cols.begin, cols.size()), Applying::q,
               a.block(rows, {cols.begin, a.cols}));
    end = cols.begin;
  }
}

void multiply_by_q(Primitives& on, const LapackCall& call, Work& work) {
  const Scaling scaling = Scaling::into_range(on, work.b);
  if (call.from_right) {
    // The transpose of C Q is conj(Q)' times the transpose of C.
    Vector tau = work.tau;
    for (Scalar& factor : tau) factor = std::conj(factor);
    on.apply_q(work.a.conjugated(), tau, call.transpose ? Applying::q : Applying::adjoint_of_q, work.b.transposed());
  } else {
    on.apply_q(work.a, work.tau, call.transpose ? Applying::adjoint_of_q : Applying::q, work.b);
  }
  scaling.undo(on, work.b);
}

void solve_full_rank(Primitives& on, const LapackCall& call, Work& work) {
  // LAPACK answers a zero matrix with a zero solution, although it has no full rank.
  if (infinity_norm(on, work.a) == 0) return set_zero(on, work.b);
  const Temporary tall = tall_form(on, work.a);
  const Scaling a_scaling = Scaling::into_range(on, tall), b_scaling = Scaling::into_range(on, work.b);
  work.tau = on.factor_qr(tall);
  work.info = first_zero_on_diagonal(on, tall);

  const View r = upper_triangle(tall), top = rows_of(work.b, {0, tall.cols});
  const bool is_overdetermined = (work.a.rows >= work.a.cols) != call.transpose;
  if (work.info != 0) {
    work.b = {};
  } else if (is_overdetermined) {
    // X = inverse(R) Q' B. The rows below X keep the residual.
    on.apply_q(tall, work.tau, Applying::adjoint_of_q, work.b);
    solve_left(on, r, top);
    shift_exponents(on, top, a_scaling.exponent() - b_scaling.exponent());
    b_scaling.undo(on, rows_of(work.b, {tall.cols, tall.rows}));
  } else {
    // X = Q inverse(R') B
    solve_left(on, adjoint(r), top);
    on.apply_q(tall, work.tau, Applying::q, work.b);
    shift_exponents(on, work.b, a_scaling.exponent() - b_scaling.exponent());
  }
  a_scaling.undo(on, r);
  if (tall.data != work.a.data) copy(on, adjoint(tall), work.a);
}

void solve_any_rank(Primitives& on, const LapackCall& call, Work& work) {
  if (work.a.empty()) return set_zero(on, rows_of(work.b, {0, work.a.cols}));
  const bool is_wide = work.a.rows < work.a.cols;
  const Temporary tall = tall_form(on, work.a);
  const Index n = tall.cols;
  const Scaling a_scaling = Scaling::to_unit(on, tall);
  if (!a_scaling.is_finite()) return answer_with_nan(work, n);

  // The tall form is Q U S V'.
  const Vector tau = tall.rows > n ? on.factor_qr(tall) : Vector();
  const View reflectors = columns_of(tall, {0, std::ssize(tau)});
  const Temporary u = on.allocate(tall.type, n, n), v = on.allocate(tall.type, n, n);
  work.values = on.decompose_square(tau.empty() ? tall : copy_of(on, upper_triangle(tall)), u, v);

  const double rcond = call.numbers[0];
  const double cutoff = (rcond > 0 && rcond < 1 ? rcond : limits_of(tall.type).epsilon / 2) * work.values[0];
  Vector reciprocals;
  for (const double value : work.values) {
    if (value > cutoff) reciprocals.emplace_back(1 / value);
  }
  work.rank = std::ssize(reciprocals);
  const int growth = work.rank > 0 ? std::max(-std::ilogb(work.values[work.rank - 1]), 0) : 0;
  const Scaling b_scaling = Scaling::into_range(on, work.b, growth);

  // X = V inverse(S) U' Q' B for a tall matrix, and Q U inverse(S) V' B for a wide one.
  const View top = rows_of(work.b, {0, n});
  const Temporary weights = on.allocate(tall.type, work.rank, top.cols);
  if (!is_wide) on.apply_q(reflectors, tau, Applying::adjoint_of_q, work.b);
  multiply(on, 1, adjoint(columns_of(is_wide ? v : u, {0, work.rank})), top, 0, weights);
  scale_rows(on, reciprocals, weights);
  multiply(on, 1, columns_of(is_wide ? u : v, {0, work.rank}), weights, 0, top);
  if (is_wide) on.apply_q(reflectors, tau, Applying::q, work.b);

  shift_exponents(on, rows_of(work.b, {0, work.a.cols}), a_scaling.exponent() - b_scaling.exponent());
  b_scaling.undo(on, rows_of(work.b, {work.a.cols, work.b.rows}));
  a_scaling.undo(work.values);
}

}  // namespace ballast::lapack
