#include <array>
#include <cstdlib>

#include "backends/system/fortran.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::system_blas {
namespace {

template <class T>
T& result_in(const View& view) {
  return *reinterpret_cast<T*>(host_address(view, view.offset));
}

void rotate(const Call& call, Fortran& blas) {
  const Vector x = as_vector(call.b), y = as_vector(call.c);
  const auto& r = call.rotation;
  if (r[0] == r[3] && r[1] == -r[2]) {
    return blas.call(Routine::rot, call.c.rows, x.data, x.increment, y.data, y.increment, r[0], r[1]);
  }
  visit_type(call.type(), [&]<class T>(T) {
    const auto real = [](double value) { return static_cast<Real<T>>(value); };
    std::array full_matrix{real(-1), real(r[0]), real(r[2]), real(r[1]), real(r[3])};
    blas.call(Routine::rotm, call.c.rows, x.data, x.increment, y.data, y.increment, static_cast<void*>(&full_matrix));
  });
}

template <class T>
Scalar dot_product(const Call& call, Fortran& blas) {
  // BLAS conjugates only the first vector. When both are conjugated, the sum is conjugated instead.
  const bool swapped = call.b.conjugate && !call.a.conjugate;
  const Vector x = as_vector(swapped ? call.b : call.a), y = as_vector(swapped ? call.a : call.b);
  const Index n = call.a.rows;
  if (call.accumulator != Type::none) {
    return blas.call<double>(Routine::wide_dot, n, x.data, x.increment, y.data, y.increment);
  }
  const Routine routine = call.a.conjugate != call.b.conjugate ? Routine::dotc : Routine::dotu;
  T sum{};
  if (blas.library().returns_by_argument(call.type())) {
    blas.call(routine, static_cast<void*>(&sum), n, x.data, x.increment, y.data, y.increment);
  } else {
    sum = blas.call<T>(routine, n, x.data, x.increment, y.data, y.increment);
  }
  return call.a.conjugate && call.b.conjugate ? std::conj(Scalar(sum)) : Scalar(sum);
}

void dot(const Call& call, Fortran& blas) {
  const Scalar sum = visit_type(call.type(), [&]<class T>(T) { return dot_product<T>(call, blas); });
  if (blas.rehearsing()) return;
  visit_type(call.c.type, [&]<class T>(T) {
    T& result = result_in<T>(call.c);
    result = scalar_as<T>(call.beta == 0.0 ? sum : sum + call.beta * Scalar(result));
  });
}

bool reduce(const Call& call, Fortran& blas) {
  using enum Reduction;
  const Reduction reduction = call.reduction;
  if (reduction != sum_of_magnitudes && reduction != euclidean_norm && reduction != index_of_max_magnitude)
    return false;
  if (reduction == sum_of_magnitudes && blas.library().routine(Routine::asum, call.type()) == nullptr) return false;
  // These routines take only a positive increment.
  const Vector given = as_vector(call.a);
  const Vector x = given.increment > 0 ? given : blas.contiguous(call.a, 0);
  if (call.reduction == Reduction::index_of_max_magnitude) {
    const Index from_one = blas.call<std::int32_t>(Routine::iamax, call.a.rows, x.data, x.increment);
    if (!blas.rehearsing()) result_in<Index>(call.c) = std::max<Index>(from_one - 1, 0);
    return true;
  }
  const Routine routine = call.reduction == Reduction::euclidean_norm ? Routine::nrm2 : Routine::asum;
  visit_type(call.type(), [&]<class T>(T) {
    const auto value = blas.call<Real<T>>(routine, call.a.rows, x.data, x.increment);
    if (!blas.rehearsing()) result_in<Real<T>>(call.c) = value;
  });
  return true;
}

}  // namespace

bool level1(const Call& call, Fortran& blas) {
  for (const View* view : {&call.a, &call.b, &call.c}) {
    if (view->type != Type::none && !is_column(*view)) return false;
  }
  const Index n = call.c.rows;
  const Vector y = as_vector(call.c);
  switch (call.operation) {
    case Operation::copy:
    case Operation::swap: {
      const Vector x = call.writes_b() ? as_vector(call.b) : blas.input(call.a, 0);
      blas.call(call.writes_b() ? Routine::swap : Routine::copy, n, x.data, x.increment, y.data, y.increment);
      return true;
    }
    case Operation::scal:
      if (y.increment == 0) return false;
      blas.call(call.alpha.imag() == 0 ? Routine::real_scal : Routine::scal, n, call.alpha, y.data,
                std::abs(y.increment));
      return true;
    case Operation::axpy: {
      if (call.beta != 1.0) return false;
      const Vector x = blas.input(call.a, 0);
      blas.call(Routine::axpy, n, call.alpha, x.data, x.increment, y.data, y.increment);
      return true;
    }
    case Operation::rot: rotate(call, blas); return true;
    case Operation::dot: dot(call, blas); return true;
    case Operation::reduce: return reduce(call, blas);
    default: return false;
  }
}

}  // namespace ballast::system_blas
