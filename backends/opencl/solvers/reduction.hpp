// hetrd and gebrd: Householder's reduction of a square matrix to a real band. Reflectors replace the matrix.
#pragma once

#include "backends/opencl/solvers/device_primitives.hpp"
#include "backends/reference/lapack/rotations.hpp"

namespace ballast::opencl {

using reference::Band;

// Holds a unitary matrix that leaves alone the rows above its reflectors.
struct Reflectors {
  View vectors;
  lapack::Vector tau;

  void apply(DevicePrimitives& on, const View& c) const;
};

// A = left B right', where `right` is unset for a Hermitian matrix, as it equals `left`.
struct Reduced {
  Band band;
  Reflectors left, right;
};

// Reads the lower triangle.
Reduced reduce_to_tridiagonal(StageKernels& kernels, const View& a);
Reduced reduce_to_bidiagonal(StageKernels& kernels, const View& a);

// Runs the reduction for a Hermitian or a general `a`, and probes it. Values alone need this: a lost update leaves the
// trace and the sum of squares as they were.
Reduced reduce_and_probe(StageKernels& kernels, const View& a);

}  // namespace ballast::opencl
