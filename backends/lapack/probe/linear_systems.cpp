// These probes check triangular factors, and what is computed from them. Most errors are bounded row by row.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/probe.hpp"
#include "backends/lapack/routines.hpp"

namespace ballast::lapack {
namespace {

Trace exact(const Vector& x) {
  Trace trace;
  for (const Scalar& value : x) trace.push_back({std::complex<Wide>(value), std::abs(value)});
  return trace;
}

// Returns whether the matrix is regular.
bool probe_info(const Subject& subject, const View& triangles) {
  if (first_zero_on_diagonal(subject.prober.owner_of(triangles), triangles) != subject.work.info)
    throw WrongResult(Status::failed, "info is not the first zero on the diagonal");
  return subject.work.info == 0;
}

Indices checked_order(const Subject& subject) {
  const Index rows = subject.call.a.rows;
  if (!std::ranges::all_of(subject.work.pivots, [&](Index pivot) { return Range{0, rows}.contains(pivot); }))
    throw WrongResult(Status::failed, "a pivot is out of range");
  return order_after(subject.work.pivots, rows);
}

// Returns op(A) x, for the matrix A that has these factors.
Trace times_lu(const Subject& subject, const View& factors, const Trace& x) {
  const auto& [prober, call, work] = subject;
  const Indices order = checked_order(subject);
  if (!call.transpose) return gathered(prober.times_lower(factors, prober.times_upper(factors, x)), inverse_of(order));
  return prober.times(as_applied(call, upper_triangle(factors)),
                      prober.times(as_applied(call, unit_lower_triangle(factors)), gathered(x, order)));
}

Trace times_cholesky(const Prober& prober, const View& factor, const Trace& x) {
  return prober.times(cholesky_lower(factor), prober.times(adjoint(cholesky_lower(factor)), x));
}

template <class Product>
void probe_solution(const Subject& subject, const Product& times_a) {
  const auto& [prober, call, work] = subject;
  const Trace y = prober.random(call.b.cols);
  prober.require_each_close(times_a(prober.times(work.b, y)), prober.times(call.b, y), "A X = B");
}

void probe_condition(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  if (work.solution.empty()) return;
  const auto [first, second] = conditioned_factors(call, call.a);
  // For a matrix with a large norm, the small elements of the solution underflow.
  Trace solution = exact(work.solution);
  for (Traced& element : solution) element.magnitude += prober.least_magnitude();
  prober.require_each_close(prober.times(first, prober.times(second, solution)), exact(work.right_side),
                            "the system behind the estimate");
}

}  // namespace

void probe_cholesky(Prober& prober, const View& hermitian, const View& factor, Index info) {
  const Range regular{0, info == 0 ? hermitian.rows : info - 1};
  const Trace x = prober.random(regular.end);
  prober.require_each_close(prober.times(hermitian.diagonal_block(regular), x),
                            times_cholesky(prober, factor.diagonal_block(regular), x), "A = L L'");
  if (info == 0) return;

  // The next row of L must be right too, and leave nothing positive for the diagonal.
  Vector unit(info);
  unit.back() = 1;
  const Trace column = prober.times(hermitian.diagonal_block({0, info}), exact(unit));
  const Trace row = prober.times(adjoint(cholesky_lower(factor).block({regular.end, info}, regular)), exact({1}));
  prober.require_each_close(part_of(column, regular), prober.times(cholesky_lower(factor).diagonal_block(regular), row),
                            "the last row of A = L L'");
  const Wide taken = norm_of_values(row) * norm_of_values(row);
  prober.require_within(std::max<Wide>(column.back().value.real() - taken, 0), column.back().magnitude + taken,
                        "the minor that is not positive");
}

void probe_linear_system(const Subject& subject) {
  Prober& prober = subject.prober;
  const LapackCall& call = subject.call;
  const Work& work = subject.work;
  const Trace x = prober.random(call.a.cols);
  const auto by_lu = [&](const View& factors) {
    return [&, factors](const Trace& y) { return times_lu(subject, factors, y); };
  };
  const auto by_cholesky = [&](const View& factor) {
    return [&, factor](const Trace& y) { return times_cholesky(prober, factor, y); };
  };
  const auto by_triangle = [&](const Trace& y) { return prober.times(as_applied(call, call.a), y); };
  using enum LapackRoutine;
  switch (call.routine) {
    case getrf:
    case gesv:
      prober.require_each_close(prober.times(call.a, x), times_lu(subject, work.a, x), "P A = L U");
      if (probe_info(subject, work.a) && call.routine == gesv) probe_solution(subject, by_lu(work.a));
      return;
    case potrf:
    case posv:
      probe_cholesky(prober, call.a, work.a, work.info);
      if (work.info == 0 && call.routine == posv) probe_solution(subject, by_cholesky(work.a));
      return;
    case getrs: return probe_solution(subject, by_lu(call.a));
    case potrs: return probe_solution(subject, by_cholesky(call.a));
    case gecon:
    case pocon: return probe_condition(subject);
    default: break;
  }
  if (!probe_info(subject, call.a)) return;
  if (call.routine == trtrs) return probe_solution(subject, by_triangle);
  if (call.routine == potri) {
    View inverse = lower_hermitian(work.a);
    inverse.upper = call.a.upper;
    return prober.require_close(prober.times(inverse, times_cholesky(prober, call.a, x)), x, "X A = I");
  }
  const Trace image = call.routine == getri ? times_lu(subject, call.a, x) : by_triangle(x);
  prober.require_each_close(prober.times(work.a, image), x, "X A = I");
}

}  // namespace ballast::lapack
