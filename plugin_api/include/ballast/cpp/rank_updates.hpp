// These level 2 routines add outer products of vectors to a matrix.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

struct Ger {
  const char* name;
  Op op_y;

  template <class On = Handle, WritableOrHalf A>
  auto operator()(const On& on, Layout layout, Index m, Index n, Number<A> alpha, Input<A> x, Index incx, Input<A> y,
                  Index incy, A a, Index lda) const {
    Arguments args(name, layout);
    args.size(1, "m", m).size(2, "n", n);
    return args.finish(on, {.operation = Operation::mul,
                            .a = args.vector({4, "x"}, x, incx, m),
                            .b = apply(op_y, args.vector({6, "y"}, y, incy, n)),
                            .c = args.matrix({8, "a"}, Output<A>(a), lda, m, n),
                            .alpha = alpha,
                            .beta = 1,
                            .given = Scalars::alpha});
  }
};

template <class On, class T>
auto add_rank_one(const On& on, Arguments& args, Scalar alpha, Array<const T> x, Index incx, const View& a) {
  Call call = times_own_transpose(alpha, args.vector({4, "x"}, x, incx, a.rows), 1, a);
  call.given = Scalars::alpha;
  return args.finish(on, call);
}

template <class On, class T>
auto add_rank_two(const On& on, Arguments& args, Computed<T> alpha, Array<const T> x, Index incx, Array<const T> y,
                  Index incy, const View& a) {
  return args.finish(on, {.operation = Operation::mul2,
                          .a = args.vector({4, "x"}, x, incx, a.rows),
                          .b = args.vector({6, "y"}, y, incy, a.rows),
                          .c = a,
                          .alpha = alpha,
                          .beta = 1,
                          .given = Scalars::alpha});
}

template <Structure structure>
struct Syr {
  const char* name;

  template <class On = Handle, WritableOrHalf A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Factor<structure, A> alpha, Input<A> x, Index incx,
                  A a, Index lda) const {
    Arguments args(name, layout);
    const View matrix = args.uplo(1, uplo).size(2, "n", n).square({6, "a"}, Output<A>(a), lda, n, {structure, uplo});
    return add_rank_one(on, args, alpha, x, incx, matrix);
  }
};

template <Structure structure>
struct Spr {
  const char* name;

  template <class On = Handle, WritableOrHalf A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Factor<structure, A> alpha, Input<A> x, Index incx,
                  A ap) const {
    Arguments args(name, layout);
    const View matrix = args.uplo(1, uplo).size(2, "n", n).packed({6, "ap"}, Output<A>(ap), n, {structure, uplo});
    return add_rank_one(on, args, alpha, x, incx, matrix);
  }
};

template <Structure structure>
struct Syr2 {
  const char* name;

  template <class On = Handle, WritableOrHalf A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Number<A> alpha, Input<A> x, Index incx, Input<A> y,
                  Index incy, A a, Index lda) const {
    Arguments args(name, layout);
    const View matrix = args.uplo(1, uplo).size(2, "n", n).square({8, "a"}, Output<A>(a), lda, n, {structure, uplo});
    return add_rank_two(on, args, alpha, x, incx, y, incy, matrix);
  }
};

template <Structure structure>
struct Spr2 {
  const char* name;

  template <class On = Handle, WritableOrHalf A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Number<A> alpha, Input<A> x, Index incx, Input<A> y,
                  Index incy, A ap) const {
    Arguments args(name, layout);
    const View matrix = args.uplo(1, uplo).size(2, "n", n).packed({8, "ap"}, Output<A>(ap), n, {structure, uplo});
    return add_rank_two(on, args, alpha, x, incx, y, incy, matrix);
  }
};

}  // namespace detail

inline constexpr detail::Ger geru{"geru", Op::transpose};            // A += alpha x y^T
inline constexpr detail::Ger gerc{"gerc", Op::conjugate_transpose};  // A += alpha x y^H
inline constexpr detail::Ger ger{"ger", Op::conjugate_transpose};    // This is the same as gerc.

// These update one triangle of A, in full or packed storage.
inline constexpr detail::Syr<Structure::symmetric> syr{"syr"};  // A += alpha x x^T
inline constexpr detail::Spr<Structure::symmetric> spr{"spr"};
inline constexpr detail::Syr<Structure::hermitian> her{"her"};  // A += alpha x x^H, for a real alpha
inline constexpr detail::Spr<Structure::hermitian> hpr{"hpr"};
inline constexpr detail::Syr2<Structure::symmetric> syr2{"syr2"};  // A += alpha x y^T + alpha y x^T
inline constexpr detail::Spr2<Structure::symmetric> spr2{"spr2"};
inline constexpr detail::Syr2<Structure::hermitian> her2{"her2"};  // A += alpha x y^H + conj(alpha) y x^H
inline constexpr detail::Spr2<Structure::hermitian> hpr2{"hpr2"};

}  // namespace ballast
