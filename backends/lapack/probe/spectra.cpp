// These probes check eigenvalues and singular values: through their vectors, or else through their sums.
#include <cmath>
#include <functional>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/probe.hpp"

namespace ballast::lapack {
namespace {

// Returns the largest magnitude of sorted values, which is the 2-norm of their matrix.
Wide spectral_norm(const Values& values) { return std::max(std::abs(values.front()), std::abs(values.back())); }

// Each value may be off by the tolerance times the largest, and such errors add up as the root of their number.
Wide magnitude_of_sums(const Prober& prober, const Values& values) {
  return (spectral_norm(values) + prober.least_magnitude()) * std::sqrt(static_cast<Wide>(values.size()));
}

void require_frobenius_norm(const Prober& prober, Wide norm, const Values& values) {
  Norm of_values;
  for (const Wide value : values) of_values.add(value);
  prober.require_within(std::abs(of_values.value() - norm), magnitude_of_sums(prober, values), "the sum of squares");
}

// These two sums over the eigenvalues can be had without solving for them.
void require_invariants(const Prober& prober, const View& hermitian, const Values& values) {
  Primitives& on = prober.owner_of(hermitian);
  Wide excess = 0, magnitudes = 0;
  for (const Wide value : values) excess += value, magnitudes += std::abs(value);
  for (const Scalar& element : read(on, diagonal_of(hermitian))) excess -= element.real();
  prober.require_within(std::abs(excess), magnitudes + magnitude_of_sums(prober, values), "the trace");
  require_frobenius_norm(prober, frobenius_norm(on, hermitian), values);
}

void probe_standard_form(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  const View l = cholesky_lower(work.b), &c = work.reduced;
  const Trace x = prober.random(l.rows);
  if (call.choice == 1) {
    return prober.require_close(prober.times(l, prober.times(c, prober.times(adjoint(l), x))), prober.times(call.a, x),
                                "L C L' = A");
  }
  prober.require_close(prober.times(adjoint(l), prober.times(call.a, prober.times(l, x))), prober.times(c, x),
                       "L' A L = C");
}

void require_orthonormal(Prober& prober, const View& q, std::string_view equation) {
  const Trace x = prober.random(q.cols);
  prober.require_close(prober.times(adjoint(q), 1, prober.times(q, 1, x)), x, equation);
}

// The errors of the reduction grow with the condition of B, which shows in the magnitudes of the first equation.
void probe_generalised_vectors(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  const View &z = work.u, l = cholesky_lower(work.b);
  const Trace x = prober.random(z.cols), z_x = prober.times(z, x);
  const auto times_b = [&subject, l](const Trace& y) {
    return subject.prober.times(l, subject.prober.times(adjoint(l), y));
  };
  Wide condition = norm_of_magnitudes(x);
  if (call.choice == 3) {
    prober.require_close(prober.times(z, prober.times(adjoint(z), x)), times_b(x), "Z Z' = B");
  } else {
    const Trace same = prober.times(adjoint(z), times_b(z_x));
    prober.require_close(same, x, "Z' B Z = I");
    condition = norm_of_magnitudes(same);
  }
  const Trace a_z_x = call.choice == 2 ? times_b(prober.times(call.a, times_b(z_x))) : prober.times(call.a, z_x);
  prober.require_close(prober.times(adjoint(z), a_z_x), weighted(x, work.values), "the diagonal form of A",
                       prober.tolerance() * (spectral_norm(work.values) + prober.least_magnitude()) * condition);
}

}  // namespace

void probe_sum_of_squares(const Prober& prober, const View& a, const Values& values) {
  if (!std::ranges::is_sorted(values, std::greater()) || values.back() < 0)
    throw WrongResult(Status::failed, "the singular values are out of order");
  require_frobenius_norm(prober, frobenius_norm(prober.owner_of(a), a), values);
}

void probe_eigenvalues(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  const bool is_generalised = call.b.type != Type::none, has_vectors = call.u.type != Type::none;
  if (is_generalised) probe_cholesky(prober, call.b, work.b, std::max<Index>(work.info - call.a.rows, 0));
  if (work.info > call.a.rows) return;
  if (work.info != 0) throw Overflow();
  if (!std::ranges::is_sorted(work.values)) throw WrongResult(Status::failed, "the eigenvalues are out of order");
  if (!has_vectors) {
    if (is_generalised) probe_standard_form(subject);
    return require_invariants(prober, is_generalised ? lower_hermitian(work.reduced) : call.a, work.values);
  }
  if (is_generalised) return probe_generalised_vectors(subject);
  const Trace x = prober.random(call.a.rows);
  prober.require_close(prober.times(call.a, spectral_norm(work.values), prober.times(work.u, 1, x)),
                       prober.times(work.u, 1, weighted(x, work.values)), "A Z = Z W");
  require_orthonormal(prober, work.u, "Z' Z = I");
}

void probe_singular_values(const Subject& subject) {
  const auto& [prober, call, work] = subject;
  probe_sum_of_squares(prober, call.a, work.values);
  if (work.reduced.type != Type::none)
    probe_qr(prober, call.a.rows < call.a.cols ? adjoint(call.a) : call.a, work.reduced, work.tau, work.exponent);
  if (work.u.type == Type::none) return;
  const Range thin{0, std::ssize(work.values)};
  const Trace x = prober.random(call.a.cols);
  const Trace inner = weighted(prober.times(rows_of(work.vt, thin), 1, x), work.values);
  prober.require_close(prober.times(call.a, spectral_norm(work.values), x),
                       prober.times(columns_of(work.u, thin), 1, inner), "A = U S V'");
  require_orthonormal(prober, work.u, "U' U = I");
  require_orthonormal(prober, adjoint(work.vt), "V' V = I");
}

}  // namespace ballast::lapack
