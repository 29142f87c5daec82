// The level 3 routines multiply matrices and solve triangular systems.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

struct Gemm {
  template <class On = Handle, WritableOrHalf C>
  auto operator()(const On& on, Layout layout, Op op_a, Op op_b, Index m, Index n, Index k, Number<C> alpha, Input<C> a,
                  Index lda, Input<C> b, Index ldb, Number<C> beta, C c, Index ldc) const {
    Arguments args("gemm", layout);
    args.allow_leading_zero();  // OpenBLAS allows this, in gemm only.
    args.op(1, "op_a", op_a).op(2, "op_b", op_b).size(3, "m", m).size(4, "n", n).size(5, "k", k);
    return args.finish(on, {.operation = Operation::mul,
                            .a = args.matrix({7, "a"}, a, lda, m, k, op_a),
                            .b = args.matrix({9, "b"}, b, ldb, k, n, op_b),
                            .c = args.matrix({12, "c"}, Output<C>(c), ldc, m, n),
                            .alpha = alpha,
                            .beta = beta});
  }
};

struct Gemmtr {
  template <class On = Handle, WritableOrHalf C>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op_a, Op op_b, Index n, Index k, Number<C> alpha,
                  Input<C> a, Index lda, Input<C> b, Index ldb, Number<C> beta, C c, Index ldc) const {
    Arguments args("gemmtr", layout);
    args.uplo(1, uplo).op(2, "op_a", op_a).op(3, "op_b", op_b).size(4, "n", n).size(5, "k", k);
    return args.finish(on, {.operation = Operation::mul,
                            .a = args.matrix({7, "a"}, a, lda, n, k, op_a),
                            .b = args.matrix({9, "b"}, b, ldb, k, n, op_b),
                            .c = args.square({12, "c"}, Output<C>(c), ldc, n, {Structure::symmetric, uplo}),
                            .alpha = alpha,
                            .beta = beta});
  }
};

template <Structure structure>
struct Symm {
  const char* name;

  template <class On = Handle, WritableOrHalf C>
  auto operator()(const On& on, Layout layout, Side side, Uplo uplo, Index m, Index n, Number<C> alpha, Input<C> a,
                  Index lda, Input<C> b, Index ldb, Number<C> beta, C c, Index ldc) const {
    Arguments args(name, layout);
    args.side(1, side).uplo(2, uplo).size(3, "m", m).size(4, "n", n);
    const bool left = side == Side::left;
    const View square = args.square({6, "a"}, a, lda, left ? m : n, {structure, uplo});
    const View general = args.matrix({8, "b"}, b, ldb, m, n);
    return args.finish(on, {.operation = Operation::mul,
                            .a = left ? square : general,
                            .b = left ? general : square,
                            .c = args.matrix({11, "c"}, Output<C>(c), ldc, m, n),
                            .alpha = alpha,
                            .beta = beta});
  }
};

// Checks the first arguments of a rank-k update. A complex type allows only the transpose that keeps the structure.
template <Structure structure, class T>
constexpr Arguments begin_rank_k(const char* name, Layout layout, Uplo uplo, Op op, Index n, Index k) {
  constexpr Op transpose = structure == Structure::hermitian ? Op::conjugate_transpose : Op::transpose;
  Arguments args(name, layout);
  args.uplo(1, uplo)
      .op(2, "op", op)
      .choice({2, "op"}, op, !is_complex(type_of<T>) || op == Op::none || op == transpose);
  return args.size(3, "n", n).size(4, "k", k);
}

template <Structure structure>
struct Syrk {
  const char* name;

  template <class On = Handle, WritableOrHalf C>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op, Index n, Index k, Factor<structure, C> alpha,
                  Input<C> a, Index lda, Factor<structure, C> beta, C c, Index ldc) const {
    Arguments args = begin_rank_k<structure, Value<C>>(name, layout, uplo, op, n, k);
    const View factor = args.matrix({6, "a"}, a, lda, n, k, op);
    const View square = args.square({9, "c"}, Output<C>(c), ldc, n, {structure, uplo});
    return args.finish(on, times_own_transpose(alpha, factor, beta, square));
  }
};

template <Structure structure>
struct Syr2k {
  const char* name;

  template <class On = Handle, WritableOrHalf C>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op, Index n, Index k, Number<C> alpha, Input<C> a,
                  Index lda, Input<C> b, Index ldb, Factor<structure, C> beta, C c, Index ldc) const {
    Arguments args = begin_rank_k<structure, Value<C>>(name, layout, uplo, op, n, k);
    return args.finish(on, {.operation = Operation::mul2,
                            .a = args.matrix({6, "a"}, a, lda, n, k, op),
                            .b = args.matrix({8, "b"}, b, ldb, n, k, op),
                            .c = args.square({11, "c"}, Output<C>(c), ldc, n, {structure, uplo}),
                            .alpha = alpha,
                            .beta = beta});
  }
};

struct Trmm {
  const char* name;
  Operation operation;

  template <class On = Handle, WritableOrHalf B>
  auto operator()(const On& on, Layout layout, Side side, Uplo uplo, Op op, Diag diag, Index m, Index n,
                  Number<B> alpha, Input<B> a, Index lda, B b, Index ldb) const {
    Arguments args(name, layout);
    args.side(1, side).uplo(2, uplo).op(3, "op", op).diag(4, diag).size(5, "m", m).size(6, "n", n);
    const bool left = side == Side::left;
    const View triangle = apply(op, args.square({8, "a"}, a, lda, left ? m : n, {Structure::triangular, uplo, diag}));
    const View general = args.matrix({10, "b"}, Output<B>(b), ldb, m, n);
    // B A is the transpose of A^T B^T.
    const Op mirror = left ? Op::none : Op::transpose;
    return args.finish(
        on, {.operation = operation, .a = apply(mirror, triangle), .c = apply(mirror, general), .alpha = alpha});
  }
};

}  // namespace detail

inline constexpr detail::Gemm gemm;      // C = alpha op(A) op(B) + beta C, for an m x n C
inline constexpr detail::Gemmtr gemmtr;  // This is gemm on one triangle of an n x n C.

// C = alpha A B + beta C, or alpha B A + beta C if A is on the right. Only one triangle of A is read.
inline constexpr detail::Symm<Structure::symmetric> symm{"symm"};
inline constexpr detail::Symm<Structure::hermitian> hemm{"hemm"};

// These update one triangle of C. In the formulas, A and B stand for the n x k matrices op(A) and op(B).
inline constexpr detail::Syrk<Structure::symmetric> syrk{"syrk"};     // C = alpha A A^T + beta C
inline constexpr detail::Syrk<Structure::hermitian> herk{"herk"};     // C = alpha A A^H + beta C, for real scalars
inline constexpr detail::Syr2k<Structure::symmetric> syr2k{"syr2k"};  // C = alpha (A B^T + B A^T) + beta C
inline constexpr detail::Syr2k<Structure::hermitian> her2k{"her2k"};  // C = alpha A B^H + conj(alpha) B A^H + beta C

// In these two routines, A is triangular and multiplies B from the given side.
inline constexpr detail::Trmm trmm{"trmm", Operation::trmul};    // B = alpha op(A) B
inline constexpr detail::Trmm trsm{"trsm", Operation::trsolve};  // B = alpha inverse(op(A)) B

}  // namespace ballast
