// The level 1 routines work on vectors. As in every BLAS, n <= 0 means an empty vector, and a negative increment walks
// backwards from the far end. An increment of 0 repeats one element.
#pragma once

#include <array>

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

struct Copy {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Input<Y> x, Index incx, Y y, Index incy) const {
    Arguments args("copy");
    return args.finish(on, {.operation = Operation::copy,
                            .a = args.sequence({2, "x"}, x, incx, n),
                            .c = args.sequence({4, "y"}, Output<Y>(y), incy, n)});
  }
};

template <bool real_alpha>
struct Scal {
  template <class On = Handle, WritableOrHalf X>
  auto operator()(const On& on, Index n, std::conditional_t<real_alpha, RealValue<X>, Number<X>> alpha, X x,
                  Index incx) const {
    Arguments args(real_alpha ? "real_scal" : "scal");
    const View vector = args.sequence({3, "x"}, Output<X>(x), incx, incx > 0 ? n : 0);
    return args.finish(on, {.operation = Operation::scal, .c = vector, .alpha = alpha});
  }
};

struct Axpy {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Number<Y> alpha, Input<Y> x, Index incx, Y y, Index incy) const {
    Arguments args("axpy");
    return args.finish(on, {.operation = Operation::axpy,
                            .a = args.sequence({3, "x"}, x, incx, n),
                            .c = args.sequence({5, "y"}, Output<Y>(y), incy, n),
                            .alpha = alpha,
                            .beta = 1,
                            .given = Scalars::alpha});
  }
};

// Builds the call for a routine that changes both of its vectors.
template <class T>
constexpr Call update_both(Arguments& args, Operation operation, Index n, Array<T> x, Index incx, Array<T> y,
                           Index incy, const std::array<double, 4>& rotation = {}) {
  return {.operation = operation,
          .b = args.sequence({2, "x"}, x, incx, n),
          .c = args.sequence({4, "y"}, y, incy, n),
          .rotation = rotation};
}

struct Swap {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Output<Y> x, Index incx, Y y, Index incy) const {
    Arguments args("swap");
    return args.finish(on, update_both<Value<Y>>(args, Operation::swap, n, x, incx, y, incy));
  }
};

struct Rot {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Output<Y> x, Index incx, Y y, Index incy, RealValue<Y> c,
                  RealValue<Y> s) const {
    Arguments args("rot");
    return args.finish(on, update_both<Value<Y>>(args, Operation::rot, n, x, incx, y, incy, {c, s, -s, c}));
  }
};

struct Rotm {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Output<Y> x, Index incx, Y y, Index incy, const RealValue<Y>* param) const {
    Arguments args("rotm");
    if (n > 0) args.present({6, "param"}, param);
    const bool identity = n <= 0 || param == nullptr || param[0] == -2;
    const auto rotation = identity ? std::array<double, 4>{} : matrix_of(param);
    return args.finish(on, update_both<Value<Y>>(args, Operation::rot, n, x, incx, y, incy, rotation), identity);
  }

 private:
  // The flag in param[0] says which entries of H are stored, in column-major order, and which are implied.
  template <class R>
  static constexpr std::array<double, 4> matrix_of(const R* param) {
    if (param[0] < 0) return {param[1], param[3], param[2], param[4]};
    if (param[0] == 0) return {1, param[3], param[2], 1};
    return {param[1], 1, -1, param[4]};
  }
};

// Runs a reduction into `result`. An empty vector gives zero, which is written here unless the result is on a device.
template <class On, class T>
auto reduce_into(const On& on, Arguments& args, Call call, int position, Array<T> result) {
  call.c = args.sequence({position, "result"}, result, 1, 1);
  const bool answered = call.a.empty() && call.beta == 0.0 && result.host() != nullptr;
  if (answered) *result.host() = T{};
  return args.finish(on, call, answered);
}

// `Sum` is the type of the result. If it is void, the result has the type in which the vectors are computed.
template <class Sum = void>
struct Dot {
  const char* name;
  bool conjugate = false;
  Type accumulator = Type::none;
  bool adds_to_result = false;

  template <class On = Handle, ReadableOrHalf X>
  auto operator()(const On& on, Index n, X x, Index incx, Input<X> y, Index incy,
                  Array<std::conditional_t<std::is_void_v<Sum>, Number<X>, Sum>> result) const {
    static_assert(std::is_void_v<Sum> || std::is_same_v<Value<X>, float>, "dsdot and sdsdot take vectors of float");
    Arguments args(name);
    const View first = args.sequence({2, "x"}, Input<X>(x), incx, n);
    const Call call{.operation = Operation::dot,
                    .a = conjugate ? first.conjugated() : first,
                    .b = args.sequence({4, "y"}, y, incy, n),
                    .beta = adds_to_result ? 1 : 0,
                    .accumulator = accumulator};
    return reduce_into(on, args, call, 6, result);
  }
};

template <Reduction reduction>
struct Reduce {
  const char* name;

  template <class X>
  using Answer = std::conditional_t<gives_index(reduction), Index,
                                    std::conditional_t<reduction == Reduction::sum, Number<X>, RealValue<X>>>;

  template <class On = Handle, ReadableOrHalf X>
  auto operator()(const On& on, Index n, X x, Index incx, Array<Answer<X>> result) const {
    static_assert(!is_complex(type_of<Value<X>>) ||
                      (reduction != Reduction::index_of_max && reduction != Reduction::index_of_min),
                  "complex numbers are ordered only by magnitude");
    Arguments args(name);
    const Index length = incx > 0 || reduction == Reduction::euclidean_norm || reduction == Reduction::sum ? n : 0;
    const View vector = args.sequence({2, "x"}, Input<X>(x), incx, length);
    return reduce_into(on, args, {.operation = Operation::reduce, .a = vector, .reduction = reduction}, 4, result);
  }
};

}  // namespace detail

inline constexpr detail::Copy copy;  // y = x
inline constexpr detail::Swap swap;  // x, y = y, x
// x = alpha x. It does nothing if incx <= 0. With a real alpha it serves as csscal and zdscal.
inline constexpr detail::Scal<false> scal;
inline constexpr detail::Axpy axpy;  // y += alpha x
inline constexpr detail::Rot rot;    // x, y = c x + s y, c y - s x
inline constexpr detail::Rotm rotm;  // x, y = H (x, y), where rotmg has stored H in `param`, which is in host memory.

inline constexpr detail::Dot<> dotu{"dotu"};                                       // result = x^T y
inline constexpr detail::Dot<> dotc{"dotc", true};                                 // result = x^H y
inline constexpr detail::Dot<> dot{"dot", true};                                   // This is the same as dotc.
inline constexpr detail::Dot<double> dsdot{"dsdot", false, Type::float64};         // result = x^T y, summed in double
inline constexpr detail::Dot<float> sdsdot{"sdsdot", false, Type::float64, true};  // result += x^T y, summed in double

// asum and iamax take |real| + |imag| as the magnitude, and give 0 if incx <= 0. iamax gives the zero-based index of
// the first largest element.
inline constexpr detail::Reduce<Reduction::sum_of_magnitudes> asum{"asum"};
inline constexpr detail::Reduce<Reduction::euclidean_norm> nrm2{"nrm2"};
inline constexpr detail::Reduce<Reduction::index_of_max_magnitude> iamax{"iamax"};

}  // namespace ballast
