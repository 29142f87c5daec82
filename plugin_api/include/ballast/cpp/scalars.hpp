// The scalar routines run on the host and need no handle.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <concepts>
#include <span>

namespace ballast {

template <std::floating_point R>
R cabs1(std::complex<R> z) {
  return std::abs(z.real()) + std::abs(z.imag());
}

// Finds the rotation (c, s) that takes (a, b) to (r, 0). Leaves r in a, and in b one number that encodes c and s.
template <std::floating_point R>
void rotg(R& a, R& b, R& c, R& s) {
  if (b == 0) {
    c = 1;
    s = b = 0;
    return;
  }
  const bool a_leads = std::abs(a) > std::abs(b);
  const R lead = a_leads ? a : b;
  // Dividing by the larger magnitude prevents overflow, and loss of digits to underflow.
  const R x = a / std::abs(lead);
  const R y = b / std::abs(lead);
  const R length = std::copysign(std::hypot(x, y), lead);
  c = x / length;
  s = y / length;
  a = length * std::abs(lead);
  if (a_leads) {
    b = s;
  } else {
    b = c != 0 ? 1 / c : 1;
  }
}

// Finds the real c and complex s for which (c a + s b, c b - conj(s) a) is (r, 0), and leaves r in a.
template <std::floating_point R>
void rotg(std::complex<R>& a, std::complex<R> b, R& c, std::complex<R>& s) {
  if (b == R{0}) {
    c = 1;
    s = 0;
    return;
  }
  const auto largest_part = [](std::complex<R> z) { return std::max(std::abs(z.real()), std::abs(z.imag())); };
  const std::complex<R> along_a = a == R{0} ? R{1} : a / largest_part(a);
  const std::complex<R> phase = along_a / std::abs(along_a);
  const R scale = std::max(largest_part(a), largest_part(b));
  const R length = std::hypot(std::abs(a / scale), std::abs(b / scale));
  c = std::abs(a / scale) / length;
  s = phase * std::conj(b / scale) / length;
  a = phase * length * scale;
}

namespace detail {

// Scales a weight of rotmg into the range from 4096^-2 to 4096^2. Returns the factor by which its row of H must be
// multiplied to compensate.
template <class R>
R rescale_weight(R& weight) {
  constexpr R step = 4096;
  R factor = 1;
  while (weight != 0 && std::isfinite(weight)) {
    const bool small = std::abs(weight) <= 1 / (step * step);
    if (!small && std::abs(weight) < step * step) break;
    weight *= small ? step * step : 1 / (step * step);
    factor *= small ? 1 / step : step;
  }
  return factor;
}

}  // namespace detail

// Finds the modified rotation H that zeroes the second entry of (sqrt(d1) x1, sqrt(d2) y1), and updates d1, d2 and x1.
// param[0] says which of h11, h21, h12, h22 follow: -1 all, 0 the off-diagonal ones, 1 the diagonal ones, -2 none.
template <std::floating_point R>
void rotmg(R& d1, R& d2, R& x1, std::type_identity_t<R> y1, std::span<std::type_identity_t<R>, 5> param) {
  const R p1 = d1 * x1;
  const R p2 = d2 * y1;
  if (d1 >= 0 && p2 == 0) {
    param[0] = -2;
    return;
  }
  const bool first_leads = std::abs(p1 * x1) > std::abs(p2 * y1);
  const std::array<R, 4> h =
      first_leads ? std::array<R, 4>{1, -y1 / x1, p2 / p1, 1} : std::array<R, 4>{p1 / p2, -1, 1, x1 / y1};
  const R determinant = h[0] * h[3] - h[1] * h[2];
  if (d1 < 0 || (first_leads ? determinant <= 0 : p2 * y1 < 0)) {  // No such rotation exists.
    std::fill(param.begin(), param.end(), d1 = d2 = x1 = 0);
    param[0] = -1;
    return;
  }
  if (!first_leads) std::swap(d1, d2);
  d1 /= determinant;
  d2 /= determinant;
  const std::array<R, 2> row_factors{detail::rescale_weight(d1), detail::rescale_weight(d2)};
  x1 = (first_leads ? x1 : y1) * determinant * row_factors[0];

  const bool rescaled = row_factors[0] != 1 || row_factors[1] != 1;
  param[0] = rescaled ? -1 : static_cast<R>(!first_leads);
  for (std::size_t i = 0; i < h.size(); ++i) {
    const bool on_diagonal = i == 0 || i == 3;
    if (rescaled || on_diagonal != first_leads) param[i + 1] = h[i] * row_factors[i % 2];
  }
}

}  // namespace ballast
