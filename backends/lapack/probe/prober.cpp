#include "backends/lapack/probe/prober.hpp"

#include <cmath>

#include "backends/lapack/algebra.hpp"

namespace ballast::lapack {
namespace {

// std::abs takes as long as dozens of products, to avoid an overflow that Wide usually rules out.
Wide modulus(const std::complex<Wide>& x) {
  if constexpr (!squares_fit_wide) return std::abs(x);
  return x.imag() == 0 ? std::abs(x.real()) : std::sqrt(x.real() * x.real() + x.imag() * x.imag());
}

// Holds a trace divided by `unit`, a power of two that brings its largest magnitude near 1.
struct Normalised {
  Sums sums;
  Wide unit = 1;

  Normalised(const Trace& x, Wide least_magnitude) {
    Wide largest = 0;
    for (const Traced& element : x) largest = std::max(largest, element.magnitude);
    if (largest > 0 && std::isfinite(largest)) unit = std::ldexp(Wide(1), std::ilogb(largest) + 1);
    const Wide shrink = 1 / unit;
    sums.values.reserve(x.size());
    sums.magnitudes.reserve(x.size());
    for (const Traced& element : x) {
      sums.values.emplace_back(element.value * shrink);
      sums.magnitudes.push_back(static_cast<double>(element.magnitude * shrink + least_magnitude));
    }
  }
};

Trace with_norm_of_magnitudes(Trace x, Wide norm) {
  const Wide each = norm / std::sqrt(static_cast<Wide>(x.size()));
  for (Traced& element : x) element.magnitude = each;
  return x;
}

}  // namespace

void require_finite(std::span<const double> values) {
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
    throw WrongResult(Status::failed, "the solver made NaN or Inf from finite input");
}

Wide norm_of_values(const Trace& x) {
  Norm norm;
  for (const Traced& element : x) norm.add(element.value.real(), element.value.imag());
  return norm.value();
}

Wide norm_of_magnitudes(const Trace& x) {
  Norm norm;
  for (const Traced& element : x) norm.add(element.magnitude);
  return norm.value();
}

Trace part_of(const Trace& x, Range range) {
  Trace part(range.size());
  for (Index i = range.begin; i < std::min<Index>(range.end, std::ssize(x)); ++i) part[i - range.begin] = x[i];
  return part;
}

Trace gathered(const Trace& x, std::span<const Index> rows) {
  Trace result;
  for (const Index row : rows) result.push_back(x[row]);
  return result;
}

Trace weighted(Trace x, std::span<const double> factors) {
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i].value *= factors[i];
    x[i].magnitude *= std::abs(factors[i]);
  }
  return x;
}

// Rounding errors of either sign add up as the root of their number.
Prober::Prober(Primitives& host, Primitives& device, Type type, Index order)
    : host_(host),
      device_(device),
      type_(type),
      tolerance_((32 + 2 * std::sqrt(static_cast<Wide>(order))) * limits_of(type).epsilon),
      least_magnitude_(static_cast<Wide>(order) * limits_of(type).least_normal / limits_of(type).epsilon) {}

Trace Prober::random(Index length) {
  // No element is near zero, where it would hide a column. Each has few enough digits to be exact in any type.
  const auto next = [&] {
    const auto bits = generator_() >> 8;
    return (bits % 2 == 0 ? 1 : -1) * (0.5L + static_cast<Wide>(bits / 2 % 2048) / 4096);
  };
  Trace x(length);
  for (Traced& element : x) {
    element.value.real(next());
    if (is_complex(type_)) element.value.imag(next());
    element.magnitude = modulus(element.value);
  }
  return x;
}

Trace Prober::times(const View& m, const Trace& x) const {
  Trace product(m.rows);
  if (m.empty()) return product;
  const Normalised factor(x, least_magnitude_);
  const Sums sums = owner_of(m).multiply(m, factor.sums, Power::first);
  for (Index i = 0; i < m.rows; ++i) {
    product[i] = {std::complex<Wide>(sums.values[i]) * factor.unit,
                  (sums.magnitudes[i] + least_magnitude_) * factor.unit};
  }
  return product;
}

Trace Prober::times_lower(const View& a, const Trace& x) const {
  const Index order = std::min(a.rows, a.cols);
  Trace product = times(unit_lower_triangle(a), x);
  const Trace below = times(a.block({order, a.rows}, {0, order}), x);
  product.insert(product.end(), below.begin(), below.end());
  return product;
}

Trace Prober::times_upper(const View& a, const Trace& x) const {
  const Index order = std::min(a.rows, a.cols);
  Trace product = times(upper_triangle(a), part_of(x, {0, order}));
  const Trace beside = times(a.block({0, order}, {order, a.cols}), part_of(x, {order, a.cols}));
  for (Index i = 0; i < order; ++i) {
    product[i].value += beside[i].value;
    product[i].magnitude += beside[i].magnitude;
  }
  return product;
}

Trace Prober::times(const View& m, Wide norm, const Trace& x) const {
  // The largest value must be known, since the magnitudes of `x` may be spread evenly.
  Trace factor = x;
  for (Traced& element : factor) element.magnitude = modulus(element.value);
  return with_norm_of_magnitudes(times(m, factor), (norm + least_magnitude_) * norm_of_magnitudes(x));
}

Trace Prober::times_q(const View& reflectors, std::span<const Scalar> tau, Applying applying, const Trace& x) const {
  Primitives& on = owner_of(reflectors);
  const Normalised factor(x, 0);
  const Temporary column = column_of(on, type_, factor.sums.values);
  on.apply_q(columns_of(reflectors, {0, std::ssize(tau)}), tau, applying, column);
  Trace product;
  for (const Scalar& value : read(on, column)) product.push_back({std::complex<Wide>(value) * factor.unit});
  return with_norm_of_magnitudes(product, std::max(norm_of_magnitudes(x), norm_of_values(product)));
}

void Prober::require_each_close(const Trace& x, const Trace& y, std::string_view equation) const {
  // An overflow in any row may explain an error in another, so it takes precedence.
  if (!std::isfinite(norm_of_magnitudes(x) + norm_of_magnitudes(y))) throw Overflow();
  for (std::size_t i = 0; i < x.size(); ++i)
    require_within(modulus(x[i].value - y[i].value), x[i].magnitude + y[i].magnitude, equation);
}

void Prober::require_close(const Trace& x, const Trace& y, std::string_view equation, Wide slack) const {
  Trace difference = x;
  for (std::size_t i = 0; i < x.size(); ++i) difference[i].value -= y[i].value;
  require_within(norm_of_values(difference), norm_of_magnitudes(x) + norm_of_magnitudes(y) + slack / tolerance_,
                 equation);
}

void Prober::require_within(Wide difference, Wide magnitude, std::string_view equation) const {
  if (!std::isfinite(difference) || !std::isfinite(magnitude)) throw Overflow();
  if (difference <= tolerance_ * magnitude) return;
  throw WrongResult(Status::failed, "{} is off by {:.1e} times what rounding allows", equation,
                    static_cast<double>(difference / (tolerance_ * magnitude)));
}

}  // namespace ballast::lapack
