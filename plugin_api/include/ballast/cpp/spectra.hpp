// These LAPACK routines compute the eigenvalues of a Hermitian matrix and the singular values of any, with their
// vectors. Their conventions are those of linear_systems.hpp.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

struct Syev {
  const char* name;
  LapackRoutine routine;

  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Vectors vectors, Uplo uplo, Index n, A a, Index lda,
                  Array<RealValue<A>> w, Index* info) const {
    Arguments args(name, layout);
    args.vectors({1, "vectors"}, vectors).uplo(2, uplo).size(3, "n", n).present({9, "info"}, info);
    const View matrix = args.square({4, "a"}, Output<A>(a), lda, n, {Structure::hermitian, uplo});
    return args.submit(on, {.routine = routine,
                            .a = matrix,
                            .u = vectors == Vectors::none ? View() : matrix.block({0, n}, {0, n}),
                            .values = args.sequence({6, "w"}, w, 1, n),
                            .info = info});
  }
};

struct Syevr {
  const char* name;

  template <class On = Handle, Readable A>
  auto operator()(const On& on, Layout layout, Vectors vectors, Selection selection, Uplo uplo, Index n, A a, Index lda,
                  RealValue<A> vl, RealValue<A> vu, Index il, Index iu, Index* count, Array<RealValue<A>> w,
                  Output<A> z, Index ldz, Index* info) const {
    Arguments args(name, layout);
    const bool by_index = selection == Selection::by_index, by_value = selection == Selection::in_interval;
    args.vectors({1, "vectors"}, vectors).choice({2, "selection"}, selection, selection <= Selection::by_index);
    args.uplo(3, uplo).size(4, "n", n).rule({8, "vu"}, !by_value || n <= 0 || vl < vu, "not greater than vl");
    const bool starts_well = 1 <= il && il <= std::max<Index>(n, 1), ends_well = std::min(n, il) <= iu && iu <= n;
    args.rule({9, "il"}, !by_index || starts_well, "not between 1 and n");
    args.rule({10, "iu"}, !by_index || ends_well, "not between il and n");
    args.present({12, "count"}, count).present({21, "info"}, info);
    const Index most = by_index && starts_well && ends_well ? iu - il + 1 : n;
    const Index order = vectors == Vectors::none ? 0 : n;
    const View z_view = args.matrix({14, "z"}, z, ldz, order, std::min(order, most));
    return args.submit(on,
                       {.routine = LapackRoutine::syevr,
                        .a = args.square({5, "a"}, Input<A>(a), lda, n, {Structure::hermitian, uplo}),
                        .u = vectors == Vectors::none ? View() : z_view,
                        .values = args.sequence({13, "w"}, w, 1, most),
                        .choice = static_cast<std::uint32_t>(selection),
                        .numbers = {by_index ? static_cast<double>(il) : vl, by_index ? static_cast<double>(iu) : vu},
                        .info = info,
                        .count = count});
  }
};

struct Sygv {
  const char* name;
  LapackRoutine routine;

  template <class On = Handle, Writable A>
  auto operator()(const On& on, Layout layout, Index itype, Vectors vectors, Uplo uplo, Index n, A a, Index lda,
                  Output<A> b, Index ldb, Array<RealValue<A>> w, Index* info) const {
    Arguments args(name, layout);
    args.choice({1, "itype"}, itype, 1 <= itype && itype <= 3).vectors({2, "vectors"}, vectors);
    args.uplo(3, uplo).size(4, "n", n).present({12, "info"}, info);
    const View matrix = args.square({5, "a"}, Output<A>(a), lda, n, {Structure::hermitian, uplo});
    return args.submit(on, {.routine = routine,
                            .a = matrix,
                            .b = args.square({7, "b"}, b, ldb, n, {Structure::hermitian, uplo}),
                            .u = vectors == Vectors::none ? View() : matrix.block({0, n}, {0, n}),
                            .values = args.sequence({9, "w"}, w, 1, n),
                            .choice = static_cast<std::uint32_t>(itype),
                            .info = info});
  }
};

// `shift` is 1 in gesvd, whose second choice of vectors moves the later arguments along.
template <class On, class T, class R>
auto decompose(const On& on, Arguments& args, LapackRoutine routine, int shift, Vectors left, Vectors right, Index m,
               Index n, Array<const T> a, Index lda, Array<R> s, Array<T> u, Index ldu, Array<T> vt, Index ldvt,
               Index* info) {
  args.size(2 + shift, "m", m).size(3 + shift, "n", n).present({14, "info"}, info);
  const Index least = std::min(m, n);
  const auto count = [&](Vectors wanted, Index all) { return wanted == Vectors::all ? all : least; };
  const bool has_u = left != Vectors::none, has_vt = right != Vectors::none;
  const View u_view = args.matrix({7 + shift, "u"}, u, ldu, has_u ? m : 0, has_u ? count(left, m) : 0);
  const View vt_view = args.matrix({9 + shift, "vt"}, vt, ldvt, has_vt ? count(right, n) : 0, has_vt ? n : 0);
  return args.submit(on, {.routine = routine,
                          .a = args.matrix({4 + shift, "a"}, a, lda, m, n),
                          .u = has_u ? u_view : View(),
                          .vt = has_vt ? vt_view : View(),
                          .values = args.sequence({6 + shift, "s"}, s, 1, least),
                          .info = info});
}

struct Gesvd {
  template <class On = Handle, Readable A>
  auto operator()(const On& on, Layout layout, Vectors left, Vectors right, Index m, Index n, A a, Index lda,
                  Array<RealValue<A>> s, Output<A> u, Index ldu, Output<A> vt, Index ldvt, Index* info) const {
    Arguments args("gesvd", layout);
    args.vectors({1, "left"}, left).vectors({2, "right"}, right);
    return decompose(on, args, LapackRoutine::gesvd, 1, left, right, m, n, Input<A>(a), lda, s, u, ldu, vt, ldvt, info);
  }
};

struct Gesdd {
  template <class On = Handle, Readable A>
  auto operator()(const On& on, Layout layout, Vectors vectors, Index m, Index n, A a, Index lda, Array<RealValue<A>> s,
                  Output<A> u, Index ldu, Output<A> vt, Index ldvt, Index* info) const {
    Arguments args("gesdd", layout);
    args.vectors({1, "vectors"}, vectors);
    return decompose(on, args, LapackRoutine::gesdd, 0, vectors, vectors, m, n, Input<A>(a), lda, s, u, ldu, vt, ldvt,
                     info);
  }
};

}  // namespace detail

inline constexpr detail::Syev syev{"syev", LapackRoutine::syev}, heev{"heev", LapackRoutine::syev};
inline constexpr detail::Syev syevd{"syevd", LapackRoutine::syevd}, heevd{"heevd", LapackRoutine::syevd};
inline constexpr detail::Syevr syevr{"syevr"}, heevr{"heevr"};
inline constexpr detail::Sygv sygv{"sygv", LapackRoutine::sygv}, hegv{"hegv", LapackRoutine::sygv};
inline constexpr detail::Sygv sygvd{"sygvd", LapackRoutine::sygvd}, hegvd{"hegvd", LapackRoutine::sygvd};
inline constexpr detail::Gesvd gesvd;
inline constexpr detail::Gesdd gesdd;

}  // namespace ballast
