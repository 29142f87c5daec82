// These LAPACK routines compute and apply the QR factorisation, and solve least squares problems. Their conventions are
// those of linear_systems.hpp.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

struct Geqrf {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Index m, Index n, A a, Index lda, Output<A> tau) const {
    Arguments args("geqrf", layout);
    args.size(1, "m", m).size(2, "n", n);
    return args.submit(on, {.routine = LapackRoutine::geqrf,
                            .a = args.matrix({3, "a"}, Output<A>(a), lda, m, n),
                            .tau = args.sequence({5, "tau"}, tau, 1, std::min(m, n))});
  }
};

struct Orgqr {
  const char* name;

  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Index m, Index n, Index k, A a, Index lda, Input<A> tau) const {
    Arguments args(name, layout);
    args.size(1, "m", m).size(2, "n", n).rule({2, "n"}, n <= m, "greater than m");
    args.size(3, "k", k).rule({3, "k"}, k <= n, "greater than n");
    return args.submit(on, {.routine = LapackRoutine::orgqr,
                            .a = args.matrix({4, "a"}, Output<A>(a), lda, m, n),
                            .tau = args.sequence({6, "tau"}, tau, 1, k)});
  }
};

struct Ormqr {
  const char* name;

  template <class On = Handle, Writable C>
  auto operator()(const On& on, Layout layout, Side side, Op op, Index m, Index n, Index k, Input<C> a, Index lda,
                  Input<C> tau, C c, Index ldc) const {
    Arguments args(name, layout);
    const Index order = side == Side::left ? m : n;
    args.side(1, side).adjoint_op(2, op, type_of<Value<C>>).size(3, "m", m).size(4, "n", n);
    args.size(5, "k", k).rule({5, "k"}, k <= order, "greater than the order of Q");
    return args.submit(on, {.routine = LapackRoutine::ormqr,
                            .a = args.matrix({6, "a"}, a, lda, order, k),
                            .b = args.matrix({9, "c"}, Output<C>(c), ldc, m, n),
                            .tau = args.sequence({8, "tau"}, tau, 1, k),
                            .transpose = transposes(op),
                            .conjugate = conjugates(op),
                            .from_right = side == Side::right});
  }
};

struct Gels {
  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Op op, Index m, Index n, Index nrhs, A a, Index lda, Output<A> b,
                  Index ldb, Index* info) const {
    Arguments args("gels", layout);
    args.adjoint_op(1, op, type_of<Value<A>>).size(2, "m", m).size(3, "n", n).size(4, "nrhs", nrhs);
    args.present({11, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::gels,
                            .a = args.matrix({5, "a"}, Output<A>(a), lda, m, n),
                            .b = args.matrix({7, "b"}, b, ldb, std::max(m, n), nrhs),
                            .transpose = transposes(op),
                            .conjugate = conjugates(op),
                            .info = info});
  }
};

struct Gelsd {
  template <class On = Handle, Writable B>
  auto operator()(const On& on, Layout layout, Index m, Index n, Index nrhs, Input<B> a, Index lda, B b, Index ldb,
                  Array<RealValue<B>> s, RealValue<B> rcond, Index* rank, Index* info) const {
    Arguments args("gelsd", layout);
    args.size(1, "m", m).size(2, "n", n).size(3, "nrhs", nrhs).present({10, "rank"}, rank).present({14, "info"}, info);
    return args.submit(on, {.routine = LapackRoutine::gelsd,
                            .a = args.matrix({4, "a"}, a, lda, m, n),
                            .b = args.matrix({6, "b"}, Output<B>(b), ldb, std::max(m, n), nrhs),
                            .values = args.sequence({8, "s"}, s, 1, std::min(m, n)),
                            .numbers = {rcond},
                            .info = info,
                            .count = rank});
  }
};

}  // namespace detail

inline constexpr detail::Geqrf geqrf;
inline constexpr detail::Orgqr orgqr{"orgqr"}, ungqr{"ungqr"};
inline constexpr detail::Ormqr ormqr{"ormqr"}, unmqr{"unmqr"};
inline constexpr detail::Gels gels;
inline constexpr detail::Gelsd gelsd;

}  // namespace ballast
