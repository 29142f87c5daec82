#include "backends/lapack/probe/probe.hpp"

#include <cmath>

namespace ballast::lapack {
namespace {

// The results of a unitary decomposition are no larger than the matrix, so only a huge one can overflow.
bool can_overflow(const Subject& subject) {
  const LapackCall& call = subject.call;
  using enum LapackRoutine;
  constexpr std::array unitary{geqrf, syev, syevd, syevr, gesvd, gesdd};
  if (std::ranges::find(unitary, call.routine) == unitary.end()) return true;
  const Wide norm = infinity_norm(subject.prober.owner_of(call.a), call.a);
  return !(norm * static_cast<Wide>(call.a.rows + call.a.cols) <
           std::ldexp(1.0, limits_of(call.type()).max_exponent - 4));
}

}  // namespace

void probe(Primitives& host, Primitives& device, const LapackCall& call, const Work& work) {
  Prober prober(host, device, call.type(), std::max({call.a.rows, call.a.cols, call.b.cols}));
  const Subject subject{prober, call, work};
  try {
    if (call.routine < LapackRoutine::geqrf) return probe_linear_system(subject);
    if (call.routine < LapackRoutine::syev) return probe_least_squares(subject);
    if (call.routine < LapackRoutine::gesvd) return probe_eigenvalues(subject);
    probe_singular_values(subject);
  } catch (const Overflow&) {
    if (can_overflow(subject)) throw;
    throw WrongResult(Status::failed, "the result holds NaN or Inf");
  }
}

void probe_copy(Primitives& host, Primitives& device, const View& original, const View& copy) {
  Prober prober(host, device, original.type, std::max(original.rows, original.cols));
  const Trace x = prober.random(original.cols), expected = prober.times(original, x), found = prober.times(copy, x);
  if (std::isfinite(norm_of_magnitudes(expected)) && !std::isfinite(norm_of_magnitudes(found)))
    throw WrongResult(Status::failed, "the downloaded result holds NaN or Inf");
  prober.require_each_close(found, expected, "the downloaded result");
}

}  // namespace ballast::lapack
