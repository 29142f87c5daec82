#include "backends/system/lapack.hpp"

#include <bit>
#include <cstring>
#include <limits>

#include "backends/lapack/algebra.hpp"
#include "core/fortran_call.hpp"
#include "core/lapack_facts.hpp"
#include "core/types.hpp"

namespace ballast::system_blas {
namespace {

// Every integer is passed as an Index. A library with 32-bit integers uses the first half of each.
static_assert(std::endian::native == std::endian::little);

// The blocked routines run at full speed with this much workspace for each row or column.
constexpr Index block_size = 64;
constexpr Index block_reflector_size = 65 * block_size;

void* start_of(const View& a) { return host_address(a, a.offset); }

void require_convergence(Index info) {
  if (info != 0) throw Error(Status::failed, "the system's LAPACK did not converge (info is {})", info);
}

}  // namespace

// Returns null also if the sizes of the workspace could exceed a 32-bit integer.
void* SystemPrimitives::find(LapackRoutine routine, const View& a) const {
  const Index longer = std::max(a.rows, a.cols), shorter = std::min(a.rows, a.cols);
  if (longer > std::numeric_limits<std::int32_t>::max() / (4 * block_size) || shorter > 20000) return nullptr;
  const char* const suffix = library_.has_wide_integers() ? "_64_" : "_";
  return library_.find((routine_name({.routine = routine, .a = a}) + suffix).c_str());
}

lapack::Indices SystemPrimitives::factor_lu(const View& a) {
  void* const getrf = find(LapackRoutine::getrf, a);
  if (getrf == nullptr) return HostPrimitives::factor_lu(a);
  std::vector<Index> pivots(std::min(a.rows, a.cols));
  Index info = 0;
  call_fortran(getrf, a.rows, a.cols, start_of(a), a.col_stride, pivots.data(), &info);
  if (!library_.has_wide_integers()) {
    std::vector<std::int32_t> narrow(pivots.size());
    std::memcpy(narrow.data(), pivots.data(), narrow.size() * sizeof(std::int32_t));
    std::ranges::copy(narrow, pivots.begin());
  }
  for (Index& pivot : pivots) pivot = std::clamp<Index>(pivot - 1, 0, a.rows - 1);
  return pivots;
}

Index SystemPrimitives::factor_cholesky(const View& a) {
  void* const potrf = find(LapackRoutine::potrf, a);
  if (potrf == nullptr) return HostPrimitives::factor_cholesky(a);
  Index info = 0;
  call_fortran(potrf, a.row_stride == 1 ? 'L' : 'U', a.rows, start_of(a), std::max(a.row_stride, a.col_stride), &info);
  // OpenBLAS does not report a NaN on the diagonal.
  const lapack::Vector diagonal = lapack::read(*this, lapack::diagonal_of(a));
  for (Index j = 0; j < (info == 0 ? a.rows : info); ++j) {
    if (std::isnan(diagonal[j].real())) return j + 1;
  }
  return info;
}

lapack::Vector SystemPrimitives::factor_qr(const View& a) {
  void* const geqrf = find(LapackRoutine::geqrf, a);
  if (geqrf == nullptr) return HostPrimitives::factor_qr(a);
  const auto tau = allocate(a.type, std::min(a.rows, a.cols), 1), work = allocate(a.type, block_size * a.cols, 1);
  Index info = 0;
  call_fortran(geqrf, a.rows, a.cols, start_of(a), a.col_stride, tau.data, work.data, work.rows, &info);
  return lapack::read(*this, tau);
}

void SystemPrimitives::apply_q(const View& reflectors, std::span<const Scalar> tau, lapack::Applying applying,
                               const View& c) {
  void* const ormqr = tau.empty() || c.empty() ? nullptr : find(LapackRoutine::ormqr, c);
  if (ormqr == nullptr) return HostPrimitives::apply_q(reflectors, tau, applying, c);
  // ormqr writes to its reflectors for a moment, and takes only column-major matrices.
  const auto v = lapack::copy_of(*this, reflectors), factors = lapack::column_of(*this, c.type, tau);
  const auto product = lapack::copy_of(*this, c),
             work = allocate(c.type, block_size * c.cols + block_reflector_size, 1);
  const char op = applying == lapack::Applying::q ? 'N' : is_complex(c.type) ? 'C' : 'T';
  Index info = 0;
  call_fortran(ormqr, 'L', op, c.rows, c.cols, v.cols, v.data, v.col_stride, factors.data, product.data,
               product.col_stride, work.data, work.rows, &info);
  lapack::copy(*this, product, c);
}

lapack::Values SystemPrimitives::decompose_hermitian(const View& a, lapack::Wanted wanted) {
  void* const syevd = find(LapackRoutine::syevd, a);
  if (syevd == nullptr) return HostPrimitives::decompose_hermitian(a, wanted);
  const bool has_vectors = wanted != lapack::Wanted::values;
  const Index n = a.rows, size = (has_vectors ? 2 * n * n : 0) + (block_size + 6) * n + block_reflector_size;
  const auto values = allocate(real_type(a.type), n, 1), work = allocate(a.type, size, 1);
  std::vector<Index> integers(5 * n + 3);
  Index info = 0;
  const auto call = [&](auto... real_work) {
    call_fortran(syevd, has_vectors ? 'V' : 'N', 'L', n, start_of(a), a.col_stride, values.data, work.data, size,
                 real_work..., integers.data(), std::ssize(integers), &info);
  };
  is_complex(a.type) ? call(allocate(values.type, size, 1).data, size) : call();
  require_convergence(info);
  return lapack::read_real(*this, values);
}

lapack::Values SystemPrimitives::decompose_square(const View& a, const View& u, const View& v) {
  void* const gesdd = find(LapackRoutine::gesdd, a);
  if (gesdd == nullptr) return HostPrimitives::decompose_square(a, u, v);
  const Index n = a.rows, size = 5 * u.rows * n + 3 * block_size * n + block_reflector_size;
  const auto values = allocate(real_type(a.type), n, 1), work = allocate(a.type, size, 1);
  const auto vt = allocate(a.type, v.rows, v.rows);
  std::vector<Index> integers(8 * n);
  Index info = 0;
  const auto call = [&](auto... real_work) {
    call_fortran(gesdd, u.empty() ? 'N' : 'A', n, n, start_of(a), a.col_stride, values.data, start_of(u), u.col_stride,
                 vt.data, vt.col_stride, work.data, size, real_work..., integers.data(), &info);
  };
  is_complex(a.type) ? call(allocate(values.type, size, 1).data) : call();
  require_convergence(info);
  lapack::copy(*this, lapack::adjoint(vt), v);
  return lapack::read_real(*this, values);
}

}  // namespace ballast::system_blas
