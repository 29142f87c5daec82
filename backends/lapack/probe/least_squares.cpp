// These probes check the QR factorisation, and least squares solutions.
#include <cmath>

#include "backends/lapack/blocks.hpp"
#include "backends/lapack/probe/probe.hpp"

namespace ballast::lapack {
namespace {

void probe_formed_q(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  const Trace x = prober.random(call.a.cols);
  prober.require_close(prober.times(work.a, 1, x),
                       prober.times_q(call.a, work.tau, Applying::q, part_of(x, {0, call.a.rows})), "Q = H H ... H");
}

// A product from the right is checked through its adjoint.
void probe_product_with_q(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  const View before = call.from_right ? adjoint(call.b) : call.b,
             after = call.from_right ? adjoint(work.b) : View(work.b);
  const Applying applying = call.transpose != call.from_right ? Applying::adjoint_of_q : Applying::q;
  const Trace y = prober.random(before.cols);
  prober.require_close(prober.times(after, y), prober.times_q(call.a, work.tau, applying, prober.times(before, y)),
                       "the product with Q");
}

void probe_full_rank(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  if (work.tau.empty()) {
    const Wide norms = infinity_norm(prober.owner_of(call.a), call.a) + infinity_norm(prober.owner_of(work.b), work.b);
    return prober.require_within(norms, prober.least_magnitude(), "A = 0 and X = 0");
  }
  const bool is_wide = call.a.rows < call.a.cols;
  const View factors = is_wide ? adjoint(work.a) : View(work.a);
  probe_qr(prober, is_wide ? adjoint(call.a) : call.a, factors, work.tau);
  if (work.info != 0) return;

  const Range top{0, factors.cols};
  const Trace y = prober.random(call.b.cols), given = prober.times(input_rows(call, call.b), y);
  Trace result = prober.times(work.b, y);
  if (is_wide == call.transpose) {
    std::ranges::copy(prober.times(upper_triangle(factors), part_of(result, top)), result.begin());
    return prober.require_close(prober.times_q(factors, work.tau, Applying::q, result), given, "Q R X + residual = B");
  }
  const Trace turned = prober.times_q(factors, work.tau, Applying::adjoint_of_q, result);
  prober.require_close(prober.times(adjoint(upper_triangle(factors)), part_of(turned, top)), given, "R' Q' X = B");
  prober.require_close(turned, part_of(part_of(turned, top), {0, factors.rows}), "the least norm of X");
}

void probe_any_rank(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  probe_sum_of_squares(prober, call.a, work.values);
  const Wide norm = work.values.front(), dropped = work.rank < std::ssize(work.values) ? work.values[work.rank] : 0;
  const Trace y = prober.random(call.b.cols), given = prober.times(input_rows(call, call.b), y);
  const Trace fitted = prober.times(call.a, norm, prober.times(rows_of(work.b, {0, call.a.cols}), y));
  prober.require_close(prober.times(adjoint(call.a), norm, fitted), prober.times(adjoint(call.a), norm, given),
                       "A' A X = A' B", dropped * norm_of_values(given));
}

}  // namespace

void probe_qr(Prober& prober, const View& a, const View& factors, const Vector& tau, int exponent) {
  const Trace x = prober.random(a.cols), y = prober.random(a.rows);
  Trace r_x = part_of(prober.times_upper(factors, x), {0, a.rows});
  const Wide unit = std::ldexp(Wide(1), -exponent);
  for (Traced& element : r_x) element = {element.value * unit, element.magnitude * unit};
  prober.require_close(prober.times(a, x), prober.times_q(factors, tau, Applying::q, r_x), "A = Q R");
  // A reflector whose column of R is tiny hardly shows in that equation.
  const Wide stretched = norm_of_values(prober.times_q(factors, tau, Applying::q, y));
  prober.require_within(std::abs(stretched - norm_of_values(y)), norm_of_values(y), "Q' Q = I");
}

void probe_least_squares(const Subject& subject) {
  switch (subject.call.routine) {
    case LapackRoutine::geqrf: return probe_qr(subject.prober, subject.call.a, subject.work.a, subject.work.tau);
    case LapackRoutine::orgqr: return probe_formed_q(subject);
    case LapackRoutine::ormqr: return probe_product_with_q(subject);
    case LapackRoutine::gels: return probe_full_rank(subject);
    default: return probe_any_rank(subject);
  }
}

}  // namespace ballast::lapack
