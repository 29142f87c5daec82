#pragma once

#include "backends/lapack/primitives.hpp"
#include "ballast/lapack_call.hpp"
#include "core/thread_pool.hpp"

namespace ballast::reference {

// Implements the primitives on host memory with the textbook's unblocked algorithms.
class HostPrimitives : public lapack::Primitives {
 public:
  // If `threads` is not null, they share the copies and the products with vectors.
  explicit HostPrimitives(ThreadPool* threads = nullptr) : threads_(threads) {}
  virtual ~HostPrimitives() = default;

  // These are in host_primitives.cpp.
  lapack::Temporary allocate(Type type, Index rows, Index cols) override;
  void transfer(const View& from, const View& to) override;
  void run(const Call& call) override;
  lapack::Sums multiply(const View& m, const lapack::Sums& x, lapack::Power power) override;
  void gather_rows(const View& from, std::span<const Index> rows, const View& to) override;

  // These are in elimination.cpp.
  lapack::Indices factor_lu(const View& a) override;
  Index factor_cholesky(const View& a) override;

  // These are in reflectors.cpp.
  lapack::Vector factor_qr(const View& a) override;
  void apply_q(const View& reflectors, std::span<const Scalar> tau, lapack::Applying applying, const View& c) override;
  lapack::Values decompose_hermitian(const View& a, lapack::Wanted wanted) override;
  lapack::Values decompose_square(const View& a, const View& u, const View& v) override;

  // Runs a valid call on host memory from start to end.
  void run_lapack(const LapackCall& call);

 private:
  ThreadPool* threads_;
};

}  // namespace ballast::reference
