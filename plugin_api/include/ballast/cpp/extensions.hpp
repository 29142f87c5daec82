// These routines are not part of standard BLAS. Their vectors follow the rules of level 1.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"
#include "ballast/cpp/level1.hpp"

namespace ballast {
namespace detail {

struct Axpby {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Number<Y> alpha, Input<Y> x, Index incx, Number<Y> beta, Y y,
                  Index incy) const {
    Arguments args("axpby");
    return args.finish(on, {.operation = Operation::axpy,
                            .a = args.sequence({3, "x"}, x, incx, n),
                            .c = args.sequence({6, "y"}, Output<Y>(y), incy, n),
                            .alpha = alpha,
                            .beta = beta});
  }
};

struct Hadamard {
  template <class On = Handle, WritableOrHalf Z>
  auto operator()(const On& on, Index n, Number<Z> alpha, Input<Z> x, Index incx, Input<Z> y, Index incy,
                  Number<Z> beta, Z z, Index incz) const {
    Arguments args("hadamard");
    return args.finish(on, {.operation = Operation::hadamard,
                            .a = args.sequence({3, "x"}, x, incx, n),
                            .b = args.sequence({5, "y"}, y, incy, n),
                            .c = args.sequence({8, "z"}, Output<Z>(z), incz, n),
                            .alpha = alpha,
                            .beta = beta});
  }
};

// Builds the call B = alpha op(A), for a rows x cols matrix A. `target` identifies the parameter B.
template <class T>
constexpr Call copy_matrix(Arguments& args, Operation operation, Op op, Index rows, Index cols, Scalar alpha,
                           Array<const T> a, Index lda, Parameter target, Array<T> b, Index ldb) {
  args.op(1, "op", op).size(2, "rows", rows).size(3, "cols", cols);
  const View source = apply(op, args.matrix({5, "a"}, a, lda, rows, cols));
  return {
      .operation = operation, .a = source, .c = args.matrix(target, b, ldb, source.rows, source.cols), .alpha = alpha};
}

struct Omatcopy {
  template <class On = Handle, WritableOrHalf B>
  auto operator()(const On& on, Layout layout, Op op, Index rows, Index cols, Number<B> alpha, Input<B> a, Index lda,
                  B b, Index ldb) const {
    Arguments args("omatcopy", layout);
    return args.finish(on,
                       copy_matrix<Value<B>>(args, Operation::axpy, op, rows, cols, alpha, a, lda, {7, "b"}, b, ldb));
  }
};

struct Imatcopy {
  template <class On = Handle, WritableOrHalf A>
  auto operator()(const On& on, Layout layout, Op op, Index rows, Index cols, Number<A> alpha, A a, Index lda,
                  Index ldb) const {
    Arguments args("imatcopy", layout);
    const Output<A> both(a);
    if (rows > 0 && cols > 0) args.present({5, "a"}, both.place().data);
    Call call = copy_matrix<Value<A>>(args, Operation::move, op, rows, cols, alpha, both, lda, {6, "b"}, both, ldb);
    call.c.name = call.a.name;
    return args.finish(on, call);
  }
};

}  // namespace detail

inline constexpr detail::Axpby axpby;        // y = alpha x + beta y
inline constexpr detail::Hadamard hadamard;  // z[i] = alpha x[i] y[i] + beta z[i]; z may be x or y

// In these two routines, A is a rows x cols matrix.
inline constexpr detail::Omatcopy omatcopy;  // B = alpha op(A)
inline constexpr detail::Imatcopy imatcopy;  // A = alpha op(A). The leading dimension changes from lda to ldb.

inline constexpr detail::Reduce<Reduction::sum> sum{"sum"};

// Each search gives the zero-based index of the first match, or 0 if incx <= 0. imax and imin take only real vectors,
// and compare signed values.
inline constexpr detail::Reduce<Reduction::index_of_min_magnitude> iamin{"iamin"};
inline constexpr detail::Reduce<Reduction::index_of_max> imax{"imax"};
inline constexpr detail::Reduce<Reduction::index_of_min> imin{"imin"};

}  // namespace ballast
