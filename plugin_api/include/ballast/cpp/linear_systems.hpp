// These LAPACK routines factor a square matrix, and solve with it, invert it or estimate its condition. They take
// LAPACK's arguments after a layout, without workspace. `info` is in host memory, and pivots count from 1.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

struct Getrf {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Index m, Index n, A a, Index lda, Array<Index> pivots,
                  Index* info) const {
    Arguments args("getrf", layout);
    args.size(1, "m", m).size(2, "n", n).present({6, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::getrf,
                            .a = args.matrix({3, "a"}, Output<A>(a), lda, m, n),
                            .pivots = args.sequence({5, "pivots"}, pivots, 1, std::min(m, n)),
                            .info = info});
  }
};

struct Getrs {
  template <class On = Handle, Writable B>
  auto operator()(const On& on, Layout layout, Op op, Index n, Index nrhs, Input<B> a, Index lda,
                  Array<const Index> pivots, B b, Index ldb) const {
    Arguments args("getrs", layout);
    args.lapack_op(1, op).size(2, "n", n).size(3, "nrhs", nrhs);
    return args.submit(on, {.routine = LapackRoutine::getrs,
                            .a = args.matrix({4, "a"}, a, lda, n, n),
                            .b = args.matrix({7, "b"}, Output<B>(b), ldb, n, nrhs),
                            .pivots = args.sequence({6, "pivots"}, pivots, 1, n),
                            .transpose = transposes(op),
                            .conjugate = conjugates(op)});
  }
};

struct Gesv {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Index n, Index nrhs, A a, Index lda, Array<Index> pivots, Output<A> b,
                  Index ldb, Index* info) const {
    Arguments args("gesv", layout);
    args.size(1, "n", n).size(2, "nrhs", nrhs).present({8, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::gesv,
                            .a = args.matrix({3, "a"}, Output<A>(a), lda, n, n),
                            .b = args.matrix({6, "b"}, b, ldb, n, nrhs),
                            .pivots = args.sequence({5, "pivots"}, pivots, 1, n),
                            .info = info});
  }
};

struct Getri {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Index n, A a, Index lda, Array<const Index> pivots, Index* info) const {
    Arguments args("getri", layout);
    args.size(1, "n", n).present({7, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::getri,
                            .a = args.matrix({2, "a"}, Output<A>(a), lda, n, n),
                            .pivots = args.sequence({4, "pivots"}, pivots, 1, n),
                            .info = info});
  }
};

struct Gecon {
  template <class On = Handle, Readable A>
  auto operator()(const On& on, Layout layout, Norm norm, Index n, A a, Index lda, RealValue<A> anorm,
                  Array<RealValue<A>> rcond) const {
    Arguments args("gecon", layout);
    args.choice({1, "norm"}, norm, norm == Norm::one || norm == Norm::infinity).size(2, "n", n);
    args.rule({5, "anorm"}, !(anorm < 0), "negative");
    return args.submit(on, {.routine = LapackRoutine::gecon,
                            .a = args.matrix({3, "a"}, Input<A>(a), lda, n, n),
                            .values = args.sequence({6, "rcond"}, rcond, 1, 1),
                            .infinity_norm = norm == Norm::infinity,
                            .numbers = {anorm}});
  }
};

// potrf and potri have the same arguments.
struct OneTriangle {
  const char* name;
  LapackRoutine routine;
  Structure structure;

  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, A a, Index lda, Index* info) const {
    Arguments args(name, layout);
    args.uplo(1, uplo).size(2, "n", n).present({5, "info"}, info);
    return args.submit(
        on, {.routine = routine, .a = args.square({3, "a"}, Output<A>(a), lda, n, {structure, uplo}), .info = info});
  }
};

struct Potrs {
  template <class On = Handle, Writable B>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Index nrhs, Input<B> a, Index lda, B b,
                  Index ldb) const {
    Arguments args("potrs", layout);
    args.uplo(1, uplo).size(2, "n", n).size(3, "nrhs", nrhs);
    return args.submit(on, {.routine = LapackRoutine::potrs,
                            .a = args.square({4, "a"}, a, lda, n, {Structure::triangular, uplo}),
                            .b = args.matrix({6, "b"}, Output<B>(b), ldb, n, nrhs)});
  }
};

struct Posv {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, Index nrhs, A a, Index lda, Output<A> b, Index ldb,
                  Index* info) const {
    Arguments args("posv", layout);
    args.uplo(1, uplo).size(2, "n", n).size(3, "nrhs", nrhs).present({8, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::posv,
                            .a = args.square({4, "a"}, Output<A>(a), lda, n, {Structure::hermitian, uplo}),
                            .b = args.matrix({6, "b"}, b, ldb, n, nrhs),
                            .info = info});
  }
};

struct Pocon {
  template <class On = Handle, Readable A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Index n, A a, Index lda, RealValue<A> anorm,
                  Array<RealValue<A>> rcond) const {
    Arguments args("pocon", layout);
    args.uplo(1, uplo).size(2, "n", n).rule({5, "anorm"}, !(anorm < 0), "negative");
    return args.submit(on, {.routine = LapackRoutine::pocon,
                            .a = args.square({3, "a"}, Input<A>(a), lda, n, {Structure::triangular, uplo}),
                            .values = args.sequence({6, "rcond"}, rcond, 1, 1),
                            .numbers = {anorm}});
  }
};

struct Trtrs {
  template <class On = Handle, Writable B>
  auto operator()(const On& on, Layout layout, Uplo uplo, Op op, Diag diag, Index n, Index nrhs, Input<B> a, Index lda,
                  B b, Index ldb, Index* info) const {
    Arguments args("trtrs", layout);
    args.uplo(1, uplo).lapack_op(2, op).diag(3, diag).size(4, "n", n).size(5, "nrhs", nrhs).present({10, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::trtrs,
                            .a = args.square({6, "a"}, a, lda, n, {Structure::triangular, uplo, diag}),
                            .b = args.matrix({8, "b"}, Output<B>(b), ldb, n, nrhs),
                            .transpose = transposes(op),
                            .conjugate = conjugates(op),
                            .info = info});
  }
};

struct Trtri {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Uplo uplo, Diag diag, Index n, A a, Index lda, Index* info) const {
    Arguments args("trtri", layout);
    args.uplo(1, uplo).diag(2, diag).size(3, "n", n).present({6, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::trtri,
                            .a = args.square({4, "a"}, Output<A>(a), lda, n, {Structure::triangular, uplo, diag}),
                            .info = info});
  }
};

}  // namespace detail

inline constexpr detail::Getrf getrf;
inline constexpr detail::Getrs getrs;
inline constexpr detail::Gesv gesv;
inline constexpr detail::Getri getri;
inline constexpr detail::Gecon gecon;
inline constexpr detail::OneTriangle potrf{"potrf", LapackRoutine::potrf, Structure::hermitian};
inline constexpr detail::Potrs potrs;
inline constexpr detail::Posv posv;
inline constexpr detail::OneTriangle potri{"potri", LapackRoutine::potri, Structure::triangular};
inline constexpr detail::Pocon pocon;
inline constexpr detail::Trtrs trtrs;
inline constexpr detail::Trtri trtri;

}  // namespace ballast
