#pragma once

#include <functional>

#include "backends/reference/lapack/host_primitives.hpp"
#include "backends/system/library.hpp"

namespace ballast::system_blas {

// Takes the primitives from the library's own LAPACK. The reference serves where the library has no such routine.
class SystemPrimitives final : public reference::HostPrimitives {
 public:
  SystemPrimitives(const Library& library, std::function<void(const Call&)> blas)
      : library_(library), blas_(std::move(blas)) {}

  void run(const Call& call) override { blas_(call); }
  lapack::Indices factor_lu(const View& a) override;
  Index factor_cholesky(const View& a) override;
  lapack::Vector factor_qr(const View& a) override;
  void apply_q(const View& reflectors, std::span<const Scalar> tau, lapack::Applying applying, const View& c) override;
  lapack::Values decompose_hermitian(const View& a, lapack::Wanted wanted) override;
  lapack::Values decompose_square(const View& a, const View& u, const View& v) override;

 private:
  [[nodiscard]] void* find(LapackRoutine routine, const View& a) const;

  const Library& library_;
  std::function<void(const Call&)> blas_;
};

}  // namespace ballast::system_blas
