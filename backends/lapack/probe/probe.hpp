#pragma once

#include "backends/lapack/probe/prober.hpp"
#include "backends/lapack/work.hpp"

namespace ballast::lapack {

// Checks the results in `work` against the call's own operands, which must still be untouched. Throws WrongResult or
// Overflow. docs/reliability.md lists the equations.
void probe(Primitives& host, Primitives& device, const LapackCall& call, const Work& work);

// Checks that a matrix has been copied whole, with one pass over each side. Throws as `probe` does.
void probe_copy(Primitives& host, Primitives& device, const View& original, const View& copy);

// The rest of this header is for the files beside it.

struct Subject {
  Prober& prober;
  const LapackCall& call;
  const Work& work;
};

// `factor` holds the Cholesky factor of `hermitian`, up to the minor `info` if that is not 0.
void probe_cholesky(Prober& prober, const View& hermitian, const View& factor, Index info);

// `factors` and `tau` are those of `a` times 2 to the power of `exponent`.
void probe_qr(Prober& prober, const View& a, const View& factors, const Vector& tau, int exponent = 0);

void probe_linear_system(const Subject& subject);
void probe_least_squares(const Subject& subject);
void probe_eigenvalues(const Subject& subject);
void probe_singular_values(const Subject& subject);
// Checks that singular values descend, and that their squares add up to those of the elements of `a`.
void probe_sum_of_squares(const Prober& prober, const View& a, const Values& values);

}  // namespace ballast::lapack
