// A backend gets all of Ballast's LAPACK routines by implementing this interface.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::lapack {

// This is a matrix that owns its memory. Copies share the memory.
struct Temporary : View {
  std::shared_ptr<void> owner{};
};

// Short vectors are kept on the host in these types, whatever the precision of the call.
using Vector = std::vector<Scalar>;
using Values = std::vector<double>;
using Indices = std::vector<Index>;

// Pairs a vector with the magnitudes that its rounding errors are proportional to.
struct Sums {
  Vector values;
  Values magnitudes;
};

// Says whether magnitudes are summed as |m| |x|, or as its square.
enum class Power { first, second };
enum class Applying { q, adjoint_of_q };
enum class Wanted { values, values_and_vectors };

// Views are in the backend's own memory and may be empty, unless a comment says otherwise.
class Primitives {
 public:
  // Returns a column-major matrix whose elements are not set.
  virtual Temporary allocate(Type type, Index rows, Index cols) = 0;
  // Copies the stored elements between two views of one shape and structure. Either or both may be in host memory.
  virtual void transfer(const View& from, const View& to) = 0;
  // Runs a BLAS call whose output is not empty.
  virtual void run(const Call& call) = 0;
  // Returns m x and |m| |x|, from one pass over m.
  virtual Sums multiply(const View& m, const Sums& x, Power power) = 0;
  // Sets row i of `to` to row rows[i] of `from`.
  virtual void gather_rows(const View& from, std::span<const Index> rows, const View& to) = 0;

  // The matrix that a factorisation overwrites is not empty. It is column-major, except in factor_cholesky.

  // Works like getrf, and returns the pivots, counted from 0.
  virtual Indices factor_lu(const View& a) = 0;
  // Works like potrf on the lower triangle of a general view, and returns its `info`. It may destroy the other.
  virtual Index factor_cholesky(const View& a) = 0;
  // Works like geqrf, and returns tau.
  virtual Vector factor_qr(const View& a) = 0;
  // Works like ormqr from the left. `reflectors` has a column for each tau, and may be conjugated.
  virtual void apply_q(const View& reflectors, std::span<const Scalar> tau, Applying applying, const View& c) = 0;

  // The matrix of these two is square and finite, and its norm is 0 or near 1. They destroy it.

  // Returns the eigenvalues of the Hermitian matrix in the lower triangle of a general view, in ascending order. The
  // eigenvectors replace it.
  virtual Values decompose_hermitian(const View& a, Wanted wanted) = 0;
  // Returns s, in descending order, for a = u s v'. Either u and v are both empty, or neither is.
  virtual Values decompose_square(const View& a, const View& u, const View& v) = 0;

 protected:
  ~Primitives() = default;
};

}  // namespace ballast::lapack
