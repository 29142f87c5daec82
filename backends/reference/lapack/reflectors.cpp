// Householder's reductions to triangular, tridiagonal and bidiagonal form, as in LAPACK's geqr2, hetd2 and gebd2.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/scaling.hpp"
#include "backends/reference/lapack/host_primitives.hpp"
#include "backends/reference/lapack/rotations.hpp"
#include "backends/reference/matrix.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

using lapack::Applying;
using lapack::Wide;

// Finds H = I - tau v v' such that H' x is a real multiple of the first unit vector, and returns tau. That multiple and
// the rest of v replace x. The signs are those of LAPACK's larfg.
Scalar make_reflector(const View& x) {
  return visit_type(x.type, [&]<class T>(T) -> Scalar {
    using Number = std::conditional_t<Complex<T>, std::complex<Wide>, Wide>;
    const Column<T> column = Matrix<T>(x).column(0);
    // Without a wider type, the column is brought near 1, so that its squares neither overflow nor vanish.
    Wide unit = 1;
    if constexpr (!lapack::squares_fit_wide) {
      constexpr int most = std::numeric_limits<double>::max_exponent - 4;
      int exponent = -most;
      for (Index i = 0; i < x.rows; ++i)
        exponent = column[i] == T(0) ? exponent : std::max(exponent, exponent_of(column[i]));
      unit = std::ldexp(1.0, -std::min(exponent, most));
    }
    const auto at = [&](Index i) { return Number(conjugate_if(x.conjugate, column[i])) * unit; };
    const auto square = [](Number z) { return std::real(z) * std::real(z) + std::imag(z) * std::imag(z); };
    Wide tail = 0;
    for (Index i = 1; i < x.rows; ++i) tail += square(at(i));
    const Number alpha = at(0);
    if (tail == 0 && std::imag(alpha) == 0) return 0;
    const Wide beta = -std::copysign(std::sqrt(square(alpha) + tail), std::real(alpha));
    const Number factor = Wide(1) / (alpha - beta);
    for (Index i = 1; i < x.rows; ++i) column[i] = conjugate_if(x.conjugate, static_cast<T>(at(i) * factor));
    column[0] = static_cast<Real<T>>(beta / unit);
    return static_cast<T>((beta - alpha) / beta);
  });
}

// c = (I - tau v v') c. The first element of v is taken as 1.
void reflect(const View& v, Scalar tau, const View& c) {
  if (tau == 0.0) return;
  visit_type(c.type, [&]<class T>(T) {
    // The conjugate of c is reflected by the conjugate reflector.
    const T factor = conjugate_if(c.conjugate, scalar_as<T>(tau));
    std::vector<T> vector(c.rows, T(1));
    const Column<T> stored = Matrix<T>(v).column(0);
    for (Index i = 1; i < c.rows; ++i) vector[i] = conjugate_if(v.conjugate != c.conjugate, stored[i]);
    for (Index j = 0; j < c.cols; ++j) {
      const Column<T> column = Matrix<T>(c).column(j);
      LongSum<T> dot = 0;
      for (Index i = 0; i < c.rows; ++i) dot += times(conjugate_if(true, vector[i]), column[i]);
      const T weight = times(factor, static_cast<T>(dot));
      for (Index i = 0; i < c.rows; ++i) column[i] -= times(vector[i], weight);
    }
  });
}

// Clears the first column of `a` below its first row, applies the same to the other columns, and returns tau.
Scalar clear_first_column(const View& a) {
  const Scalar tau = make_reflector(lapack::columns_of(a, {0, 1}));
  reflect(a, std::conj(tau), lapack::columns_of(a, {1, a.cols}));
  return tau;
}

lapack::Values real_diagonal(lapack::Primitives& on, const View& a) {
  return lapack::read_real(on, lapack::diagonal_of(a));
}

void set_real(const Square& from, const View& to) {
  visit_type(to.type, [&]<class T>(T) {
    for_each_stored(to, [&](Index i, Index j) { Matrix<T>(to).set(i, j, static_cast<Real<T>>(from(i, j))); });
  });
}

}  // namespace

lapack::Vector HostPrimitives::factor_qr(const View& a) {
  lapack::Vector tau;
  for (Index j = 0; j < std::min(a.rows, a.cols); ++j)
    tau.push_back(clear_first_column(a.block({j, a.rows}, {j, a.cols})));
  return tau;
}

void HostPrimitives::apply_q(const View& reflectors, std::span<const Scalar> tau, Applying applying, const View& c) {
  const Index count = std::ssize(tau);
  for (Index step = 0; step < count && !c.empty(); ++step) {
    const Index j = applying == Applying::q ? count - 1 - step : step;
    reflect(reflectors.block({j, c.rows}, {j, j + 1}), conjugate_if(applying != Applying::q, tau[j]),
            lapack::rows_of(c, {j, c.rows}));
  }
}

lapack::Values HostPrimitives::decompose_hermitian(const View& a, lapack::Wanted wanted) {
  const Index n = a.rows;
  const lapack::Temporary reduced = lapack::copy_of(*this, lapack::lower_hermitian(a));
  lapack::Vector tau;
  for (Index j = 0; j + 1 < n; ++j) {
    const View below = reduced.block({j + 1, n}, {j, n});
    tau.push_back(clear_first_column(below));
    reflect(below, std::conj(tau.back()), lapack::adjoint(reduced.diagonal_block({j + 1, n})));
  }
  const View reflectors = reduced.block({1, n}, {0, n - 1});
  Band band{real_diagonal(*this, reduced), real_diagonal(*this, reflectors)};
  Square z(wanted == lapack::Wanted::values ? 0 : n);
  diagonalise_tridiagonal(band, z);
  if (wanted == lapack::Wanted::values) return band.diagonal;
  set_real(z, a);
  apply_q(reflectors, tau, Applying::q, lapack::rows_of(a, {1, n}));
  return band.diagonal;
}

lapack::Values HostPrimitives::decompose_square(const View& a, const View& u, const View& v) {
  const Index n = a.rows;
  const View right_reflectors = lapack::adjoint(a.block({0, n - 1}, {1, n}));
  lapack::Vector left_tau, right_tau;
  for (Index j = 0; j < n; ++j) {
    left_tau.push_back(clear_first_column(a.diagonal_block({j, n})));
    if (j + 1 < n) right_tau.push_back(clear_first_column(lapack::adjoint(a.block({j, n}, {j + 1, n}))));
  }
  Band band{real_diagonal(*this, a), real_diagonal(*this, right_reflectors)};
  Square left(u.rows), right(v.rows);
  diagonalise_bidiagonal(band, left, right);
  if (u.empty()) return band.diagonal;
  set_real(left, u);
  set_real(right, v);
  apply_q(a, left_tau, Applying::q, u);
  apply_q(right_reflectors, right_tau, Applying::q, lapack::rows_of(v, {1, n}));
  return band.diagonal;
}

}  // namespace ballast::reference
