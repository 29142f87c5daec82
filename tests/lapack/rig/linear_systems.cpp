#include <gtest/gtest.h>

#include "tests/lapack/rig/examiner.hpp"

namespace ballast::test {
namespace {

using enum LapackRoutine;

Dense swapped(Dense a, const Dense& pivots) {
  for (Index i = 0; i < pivots.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j) std::swap(a(i, j), a(static_cast<Index>(pivots(i, 0).real()) - 1, j));
  }
  return a;
}

Dense applied(const LapackCall& call, const Dense& a) {
  return !call.transpose ? a : call.conjugate ? a.adjoint() : a.transposed();
}

const std::array<LapackCall, 3> each_op{{{}, {.transpose = true}, {.transpose = true, .conjugate = true}}};

Dense mirrored(const Dense& triangle) {
  return {triangle.rows(), triangle.cols(),
          [&](Index i, Index j) { return triangle(i, j) + (i == j ? 0 : std::conj(triangle(j, i))); }};
}

}  // namespace

void Examiner::lu(const Dense& a) {
  const Index order = std::min(a.rows(), a.cols());
  Stored factors = stored(a), pivots = output(Type::int64, order);
  const Index info = run({.routine = getrf, .a = factors, .pivots = pivots});
  const Dense l = factors.read().resized(a.rows(), order).lower().with_unit_diagonal();
  const Dense u = factors.read().resized(order, a.cols()).upper();
  expect_close(l * u, swapped(a, pivots.read()), a.norm(), "P A = L U");
  Index first_zero = 0;
  for (Index j = order; j > 0; --j) {
    if (u(j - 1, j - 1) == 0.0) first_zero = j;
    // Pivots are compared by |real| + |imaginary|.
    for (Index i = j; i < a.rows(); ++i) ASSERT_LE(std::abs(l(i, j - 1)), is_complex(type_) ? 1.4143 : 1.00001);
  }
  EXPECT_EQ(info, first_zero);
}

// The estimate of the inverse's norm is never too large, and seldom much too small.
void Examiner::expect_condition(LapackCall call, long double norm, long double inverse_norm) {
  Stored rcond = output(real_type(type_), 1);
  call.values = rcond;
  call.numbers = {static_cast<double>(norm)};
  run(call);
  const long double ratio = call.a.empty() ? rcond.read().norm() : rcond.read().norm() * norm * inverse_norm;
  EXPECT_GE(ratio, 0.95);
  EXPECT_LE(ratio, 4);
}

void Examiner::solves_with_lu(const Dense& a) {
  const Dense b = random(a.rows(), 3);
  Stored factors = stored(a), pivots = output(Type::int64, a.rows()), x = stored(b);
  ASSERT_EQ(run({.routine = gesv, .a = factors, .b = x, .pivots = pivots}), 0);
  expect_close(a * x.read(), b, a.norm() * x.read().norm(), "A X = B");
  for (LapackCall call : each_op) {
    Stored y = stored(b);
    call.routine = getrs, call.a = factors, call.b = y, call.pivots = pivots;
    run(call);
    expect_close(applied(call, a) * y.read(), b, a.norm() * y.read().norm(), "op(A) X = B");
  }
  Stored inverted = stored(factors.read());
  ASSERT_EQ(run({.routine = getri, .a = inverted, .pivots = pivots}), 0);
  const Dense inverse = inverted.read();
  expect_close(inverse * a, Dense::identity(a.rows()), a.norm() * inverse.norm(), "X A = I");
  expect_condition({.routine = gecon, .a = factors}, a.norm(), inverse.norm());
  expect_condition({.routine = gecon, .a = factors, .infinity_norm = true}, a.adjoint().norm(),
                   inverse.adjoint().norm());
}

Index Examiner::cholesky(const Dense& a, Part part) {
  Stored factor(type_, place_, a, Structure::hermitian, part);
  const Index info = run({.routine = potrf, .a = factor}), order = info == 0 ? a.rows() : info - 1;
  const Dense l = (part == Part::upper ? factor.read().adjoint() : factor.read()).resized(order, order);
  expect_close(l * l.adjoint(), a.resized(order, order), a.norm(), "A = L L'");
  for (Index i = 0; i < order; ++i) EXPECT_TRUE(l(i, i).real() > 0 && l(i, i).imag() == 0);
  return info;
}

void Examiner::solves_with_cholesky(const Dense& a, Part part) {
  const Dense b = random(a.rows(), 3);
  Stored given(type_, place_, a, Structure::hermitian, part), x = stored(b), y = stored(b);
  ASSERT_EQ(run({.routine = posv, .a = given, .b = x}), 0);
  Stored factor(type_, place_, given.read(), Structure::triangular, part),
      inverted(type_, place_, given.read(), Structure::triangular, part);
  run({.routine = potrs, .a = factor, .b = y});
  for (const Dense& solution : {x.read(), y.read()})
    expect_close(a * solution, b, a.norm() * solution.norm(), "A X = B");
  ASSERT_EQ(run({.routine = potri, .a = inverted}), 0);
  const Dense inverse = mirrored(inverted.read());
  expect_close(inverse * a, Dense::identity(a.rows()), a.norm() * inverse.norm(), "X A = I");
  expect_condition({.routine = pocon, .a = factor}, a.norm(), inverse.norm());
}

void Examiner::triangular(Index order, Part part, bool unit_diagonal) {
  const Dense b = random(order, 3), full = 0.2 / std::sqrt(order + 1) * definite_of(type_, order);
  Stored triangle(type_, place_, full, Structure::triangular, part, unit_diagonal);
  const Dense t = triangle.read();
  for (LapackCall call : each_op) {
    Stored x = stored(b);
    call.routine = trtrs, call.a = triangle, call.b = x;
    EXPECT_EQ(run(call), 0);
    expect_close(applied(call, t) * x.read(), b, t.norm() * x.read().norm(), "op(T) X = B");
  }
  EXPECT_EQ(run({.routine = trtri, .a = triangle}), 0);
  expect_close(triangle.read() * t, Dense::identity(order), t.norm() * triangle.read().norm(), "X T = I");
}

}  // namespace ballast::test
