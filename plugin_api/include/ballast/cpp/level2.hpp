// The level 2 routines work on a matrix and vectors. Increments may be negative, but not 0.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

// Runs y = alpha a x + beta y, where x is the argument at `position`. Unlike in gemm, an empty matrix leaves y
// unscaled.
template <class T, class On>
auto multiply_vector(const On& on, Arguments& args, Computed<T> alpha, const View& a, int position, Array<const T> x,
                     Index incx, Computed<T> beta, Array<T> y, Index incy) {
  const Call call{.operation = Operation::mul,
                  .a = a,
                  .b = args.vector({position, "x"}, x, incx, a.cols),
                  .c = args.vector({position + 3, "y"}, y, incy, a.rows),
                  .alpha = alpha,
                  .beta = beta};
  return args.finish(on, call, a.empty());
}

struct Gemv {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Layout layout, Op op, Index m, Index n, Number<Y> alpha, Input<Y> a, Index lda,
                  Input<Y> x, Index incx, Number<Y> beta, Y y, Index incy) const {
    Arguments args("gemv", layout);
    const View matrix = args.op(1, "op", op).size(2, "m", m).size(3, "n", n).matrix({5, "a"}, a, lda, m, n);
    return multiply_vector<Value<Y>>(on, args, alpha, apply(op, matrix), 7, x, incx, beta, y, incy);
  }
};

struct Gbmv {
  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Layout layout, Op op, Index m, Index n, Index kl, Index ku, Number<Y> alpha, Input<Y> a,
                  Index lda, Input<Y> x, Index incx, Number<Y> beta, Y y, Index incy) const {
    Arguments args("gbmv", layout);
    args.op(1, "op", op).size(2, "m", m).size(3, "n", n).size(4, "kl", kl).size(5, "ku", ku);
    const View matrix = args.band({7, "a"}, a, lda, m, n, kl, ku);
    return multiply_vector<Value<Y>>(on, args, alpha, apply(op, matrix), 9, x, incx, beta, y, incy);
  }
};

template <Structure structure>
struct Symv {
  const char* name;

  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Number<Y> alpha, Input<Y> a, Index lda, Input<Y> x,
                  Index incx, Number<Y> beta, Y y, Index incy) const {
    Arguments args(name, layout);
    const View matrix = args.uplo(1, uplo).size(2, "n", n).square({4, "a"}, a, lda, n, {structure, uplo});
    return multiply_vector<Value<Y>>(on, args, alpha, matrix, 6, x, incx, beta, y, incy);
  }
};

template <Structure structure>
struct Sbmv {
  const char* name;

  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Index k, Number<Y> alpha, Input<Y> a, Index lda,
                  Input<Y> x, Index incx, Number<Y> beta, Y y, Index incy) const {
    Arguments args(name, layout);
    args.uplo(1, uplo).size(2, "n", n).size(3, "k", k);
    const View matrix = args.square_band({5, "a"}, a, lda, n, k, {structure, uplo});
    return multiply_vector<Value<Y>>(on, args, alpha, matrix, 7, x, incx, beta, y, incy);
  }
};

template <Structure structure>
struct Spmv {
  const char* name;

  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Number<Y> alpha, Input<Y> ap, Input<Y> x, Index incx,
                  Number<Y> beta, Y y, Index incy) const {
    Arguments args(name, layout);
    const View matrix = args.uplo(1, uplo).size(2, "n", n).packed({4, "ap"}, ap, n, {structure, uplo});
    return multiply_vector<Value<Y>>(on, args, alpha, matrix, 5, x, incx, beta, y, incy);
  }
};

// Holds the code that the triangular routines share across full, band and packed storage.
struct TriangularVector {
  const char* name;
  Operation operation;

 protected:
  [[nodiscard]] constexpr Arguments begin(Layout layout, Uplo uplo, Op op, Diag diag, Index n) const {
    return Arguments(name, layout).uplo(1, uplo).op(2, "op", op).diag(3, diag).size(4, "n", n);
  }

  template <class On, class T>
  auto finish(const On& on, Arguments& args, const View& a, int position, Array<T> x, Index incx) const {
    return args.finish(
        on,
        {.operation = operation, .a = a, .c = args.vector({position, "x"}, x, incx, a.rows), .given = Scalars::none});
  }
};

struct Trmv : TriangularVector {
  template <class On = Handle, WritableOrHalf X>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op, Diag diag, Index n, Input<X> a, Index lda, X x,
                  Index incx) const {
    Arguments args = begin(layout, uplo, op, diag, n);
    const View matrix = args.square({5, "a"}, a, lda, n, {Structure::triangular, uplo, diag});
    return finish(on, args, apply(op, matrix), 7, Output<X>(x), incx);
  }
};

struct Tbmv : TriangularVector {
  template <class On = Handle, WritableOrHalf X>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op, Diag diag, Index n, Index k, Input<X> a, Index lda,
                  X x, Index incx) const {
    Arguments args = begin(layout, uplo, op, diag, n);
    const View matrix = args.size(5, "k", k).square_band({6, "a"}, a, lda, n, k, {Structure::triangular, uplo, diag});
    return finish(on, args, apply(op, matrix), 8, Output<X>(x), incx);
  }
};

struct Tpmv : TriangularVector {
  template <class On = Handle, WritableOrHalf X>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op, Diag diag, Index n, Input<X> ap, X x,
                  Index incx) const {
    Arguments args = begin(layout, uplo, op, diag, n);
    const View matrix = args.packed({5, "ap"}, ap, n, {Structure::triangular, uplo, diag});
    return finish(on, args, apply(op, matrix), 6, Output<X>(x), incx);
  }
};

}  // namespace detail

// y = alpha op(A) x + beta y, for an m x n matrix A. In gbmv, A has kl subdiagonals and ku superdiagonals.
inline constexpr detail::Gemv gemv;
inline constexpr detail::Gbmv gbmv;

// y = alpha A x + beta y. Only one triangle of A is read, from full, band or packed storage.
inline constexpr detail::Symv<Structure::symmetric> symv{"symv"};
inline constexpr detail::Sbmv<Structure::symmetric> sbmv{"sbmv"};
inline constexpr detail::Spmv<Structure::symmetric> spmv{"spmv"};
inline constexpr detail::Symv<Structure::hermitian> hemv{"hemv"};
inline constexpr detail::Sbmv<Structure::hermitian> hbmv{"hbmv"};
inline constexpr detail::Spmv<Structure::hermitian> hpmv{"hpmv"};

// x = op(A) x, for a triangular A.
inline constexpr detail::Trmv trmv{{"trmv", Operation::trmul}};
inline constexpr detail::Tbmv tbmv{{"tbmv", Operation::trmul}};
inline constexpr detail::Tpmv tpmv{{"tpmv", Operation::trmul}};

// x = inverse(op(A)) x.
inline constexpr detail::Trmv trsv{{"trsv", Operation::trsolve}};
inline constexpr detail::Tbmv tbsv{{"tbsv", Operation::trsolve}};
inline constexpr detail::Tpmv tpsv{{"tpsv", Operation::trsolve}};

}  // namespace ballast
