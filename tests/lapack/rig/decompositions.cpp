#include <gtest/gtest.h>

#include "tests/lapack/rig/examiner.hpp"

namespace ballast::test {
namespace {

// Multiplies c from the left by the product of the reflectors, one at a time.
Dense reflected(const Dense& factors, const Dense& tau, Dense c) {
  for (Index j = tau.rows() - 1; j >= 0; --j) {
    const Dense v(factors.rows(), 1, [&](Index i, Index) { return i < j ? 0 : i == j ? 1 : factors(i, j); });
    c = c - v * (tau(j, 0) * (v.adjoint() * c));
  }
  return c;
}

void expect_sorted(const Dense& values, double direction) {
  for (Index i = 1; i < values.rows(); ++i)
    ASSERT_GE(direction * values(i, 0).real(), direction * values(i - 1, 0).real());
}

}  // namespace

void Examiner::qr(const Dense& a) {
  const Index count = std::min(a.rows(), a.cols());
  Stored factors = stored(a), tau = output(type_, count);
  run({.routine = LapackRoutine::geqrf, .a = factors, .tau = tau});
  const Dense found = factors.read(), product = reflected(found, tau.read(), found.upper());
  // Each column is accurate on its own scale, however small that is.
  for (Index j = 0; j < a.cols(); ++j) {
    const Dense column = a.block({0, a.rows()}, {j, j + 1});
    expect_close(product.block({0, a.rows()}, {j, j + 1}), column, column.norm(), "A = Q R");
  }
  expect_orthonormal(reflected(found, tau.read(), Dense::identity(a.rows()).resized(a.rows(), count)));
  // LAPACK's choice of sign keeps the real part of each tau at 0 or from 1 to 2, and the diagonal real.
  const Dense factors_of_reflectors = tau.read();
  for (Index j = 0; j < count; ++j) {
    const Scalar factor = factors_of_reflectors(j, 0);
    ASSERT_TRUE(factor == 0.0 || (factor.real() > 0.9999 && factor.real() < 2.0001)) << factor;
    ASSERT_EQ(found(j, j).imag(), 0);
  }
}

void Examiner::products_with_q(const Dense& a) {
  const Index m = a.rows(), count = std::min(m, a.cols());
  Stored factors = stored(a.resized(m, count)), tau = output(type_, count);
  run({.routine = LapackRoutine::geqrf, .a = factors, .tau = tau});
  const Dense q = reflected(factors.read(), tau.read(), Dense::identity(m));
  for (const Index cols : {count, m}) {
    Stored formed = stored(factors.read().resized(m, cols));
    run({.routine = LapackRoutine::orgqr, .a = formed, .tau = tau});
    expect_close(formed.read(), q.resized(m, cols), 1, "the columns of Q");
  }
  for (const bool from_right : {false, true}) {
    for (const bool adjoint : {false, true}) {
      const Dense c = from_right ? random(5, m) : random(m, 5), op = adjoint ? q.adjoint() : q;
      Stored product = stored(c);
      run({.routine = LapackRoutine::ormqr,
           .a = factors,
           .b = product,
           .tau = tau,
           .transpose = adjoint,
           .conjugate = adjoint,
           .from_right = from_right});
      expect_close(product.read(), from_right ? c * op : op * c, c.norm() + c.adjoint().norm(), "the product with Q");
    }
  }
}

void Examiner::full_rank_least_squares(const Dense& a) {
  for (const bool adjoint : {false, true}) {
    const Dense op = adjoint ? a.adjoint() : a;
    // This solution lies in the row space, so it is the one of least norm. A wide problem has no residual.
    const Dense least = op.adjoint() * random(op.rows(), 2);
    const Dense b = op.rows() < op.cols() ? op * least : random(op.rows(), 2);
    Stored factors = stored(a);
    Stored both =
        stored({std::max(a.rows(), a.cols()), 2, [&](Index i, Index j) { return i < b.rows() ? b(i, j) : NAN; }});
    EXPECT_EQ(
        run({.routine = LapackRoutine::gels, .a = factors, .b = both, .transpose = adjoint, .conjugate = adjoint}), 0);
    const Dense x = both.read().resized(op.cols(), 2);
    const long double norm = std::max(a.norm(), a.adjoint().norm());
    expect_close(op.adjoint() * (op * x), op.adjoint() * b, norm * (norm * x.norm() + b.norm()), "A' A X = A' B");
    if (op.rows() < op.cols()) expect_close(x, least, 10 * least.norm(), "the least norm");
  }
}

Index Examiner::least_squares(const Dense& a, double rcond) {
  const Dense least = a.adjoint() * random(a.rows(), 2), b = a * least;
  Stored given = stored(a), both = stored(b.resized(std::max(a.rows(), a.cols()), 2));
  Stored values = output(real_type(type_), std::min(a.rows(), a.cols()));
  Index rank = -1;
  EXPECT_EQ(run({.routine = LapackRoutine::gelsd,
                 .a = given,
                 .b = both,
                 .values = values,
                 .numbers = {rcond},
                 .count = &rank}),
            0);
  const Dense s = values.read();
  expect_sorted(s, -1);
  const double condition = rank > 0 ? s(0, 0).real() / s(rank - 1, 0).real() : 1;
  expect_close(both.read().resized(a.cols(), 2), least, condition * least.norm(), "the least norm");
  return rank;
}

void Examiner::eigenvectors(const Dense& a, Part part) {
  const Index n = a.rows();
  Stored given(type_, place_, a, Structure::hermitian, part);
  Stored z = output(type_, n, n), w = output(real_type(type_), n), alone = output(real_type(type_), n);
  EXPECT_EQ(run({.routine = LapackRoutine::syevd, .a = given, .u = z, .values = w}), 0);
  expect_sorted(w.read(), 1);
  expect_close(a * z.read(), z.read() * w.read().as_diagonal(), a.norm(), "A Z = Z W");
  expect_orthonormal(z.read());
  EXPECT_EQ(run({.routine = LapackRoutine::syev, .a = given, .values = alone}), 0);
  expect_close(alone.read().transposed(), w.read().transposed(), a.norm(), "the values alone");
}

void Examiner::selected_eigenvalues(Index order) {
  if (order == 0) return;
  // A reflection hides the eigenvalues 1, 2, 3 and so on.
  const Dense v = random(order, 1), q = Dense::identity(order) - 2.0 / (v.adjoint() * v)(0, 0) * (v * v.adjoint());
  const Dense all(order, 1, [](Index i, Index) { return static_cast<double>(i + 1); }), a = q * all.as_diagonal() * q;
  const Range wanted{order / 3, order - order / 4};
  const auto first = static_cast<double>(wanted.begin + 1), last = static_cast<double>(wanted.end);
  const Stored given(type_, place_, a, Structure::hermitian, Part::lower);
  for (const std::uint32_t choice : {BALLAST_EIGENVALUES_BY_INDEX, BALLAST_EIGENVALUES_IN_INTERVAL}) {
    const bool by_index = choice == BALLAST_EIGENVALUES_BY_INDEX;
    const Index room = by_index ? wanted.size() : order;
    Stored z = output(type_, order, room), w = output(real_type(type_), room);
    Index count = -1;
    run({.routine = LapackRoutine::syevr,
         .a = given,
         .u = z,
         .values = w,
         .choice = choice,
         .numbers = {by_index ? first : first - 0.5, by_index ? last : last + 0.5},
         .count = &count});
    ASSERT_EQ(count, wanted.size());
    const Dense values = all.block(wanted, {0, 1}), vectors = z.read().resized(order, count);
    expect_close(w.read().resized(count, 1), values, values.norm() + a.norm(), "the selected values");
    expect_close(a * vectors, vectors * values.as_diagonal(), a.norm(), "A Z = Z W");
  }
}

void Examiner::generalised_eigenvectors(Index order, Part part) {
  const Dense a = hermitian_of(Kind::small_integers, type_, order) + hermitian_of(Kind::random, type_, order),
              b = definite_of(type_, order);
  for (const std::uint32_t itype : {1, 2, 3}) {
    const Stored given(type_, place_, a, Structure::hermitian, part);
    Stored metric(type_, place_, b, Structure::hermitian, part), again(type_, place_, b, Structure::hermitian, part);
    Stored vectors = output(type_, order, order), w = output(real_type(type_), order),
           alone = output(real_type(type_), order);
    EXPECT_EQ(
        run({.routine = LapackRoutine::sygvd, .a = given, .b = metric, .u = vectors, .values = w, .choice = itype}), 0);
    const Dense z = vectors.read(), z_w = z * w.read().as_diagonal();
    if (itype == 1) expect_close(a * z, b * z_w, a.norm() * z.norm(), "A Z = B Z W");
    if (itype > 1) expect_close((itype == 2 ? a * b : b * a) * z, z_w, a.norm() * b.norm() * z.norm(), "A B Z = Z W");
    if (itype < 3) expect_close(z.adjoint() * b * z, Dense::identity(order), 2, "Z' B Z = I");
    if (itype == 3) expect_close(z * z.adjoint(), b, b.norm(), "Z Z' = B");
    EXPECT_EQ(run({.routine = LapackRoutine::sygv, .a = given, .b = again, .values = alone, .choice = itype}), 0);
    expect_close(alone.read().transposed(), w.read().transposed(), w.read().transposed().norm(), "the values alone");
  }
}

void Examiner::svd(const Dense& a) {
  const Index m = a.rows(), n = a.cols(), count = std::min(m, n);
  const long double norm = std::max(a.norm(), a.adjoint().norm());
  const Stored given = stored(a);
  Stored alone = output(real_type(type_), count);
  EXPECT_EQ(run({.routine = LapackRoutine::gesvd, .a = given, .values = alone}), 0);
  for (const bool is_thin : {true, false}) {
    if (!is_thin && m == n) break;
    Stored u = output(type_, m, is_thin ? count : m), vt = output(type_, is_thin ? count : n, n);
    Stored s = output(real_type(type_), count);
    EXPECT_EQ(run({.routine = LapackRoutine::gesdd, .a = given, .u = u, .vt = vt, .values = s}), 0);
    expect_sorted(s.read().resized(count + 1, 1), -1);
    expect_close(u.read().resized(m, count) * s.read().as_diagonal() * vt.read().resized(count, n), a, norm,
                 "A = U S V'");
    expect_orthonormal(u.read());
    expect_orthonormal(vt.read().adjoint());
    expect_close(alone.read().transposed(), s.read().transposed(), norm, "the values alone");
  }
}

}  // namespace ballast::test
