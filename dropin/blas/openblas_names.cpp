// This file exports the symbols that OpenBLAS's libblas.so.3 has in addition to those in symbols.cpp.
#include <complex>

#include "dropin/blas/conventions.hpp"
#include "runtime/api/routine_list.hpp"

namespace ballast::netlib::openblas {

using api::Complex128;
using api::Complex64;

// y += alpha conj(x)
struct Axpyc {
  template <class On, detail::Writable Y>
  auto operator()(const On& on, Index n, detail::Value<Y> alpha, detail::Input<Y> x, Index incx, Y y,
                  Index incy) const {
    detail::Arguments args("axpyc");
    return args.finish(on, {.operation = Operation::axpy,
                            .a = args.sequence({3, "x"}, x, incx, n).conjugated(),
                            .c = args.sequence({5, "y"}, y, incy, n),
                            .alpha = alpha,
                            .beta = 1});
  }
};
constexpr Axpyc axpyc;

// OpenBLAS 0.3.21 leaves out the conjugate if both increments are 0.
template <class T>
bool call_directly(const Axpyc& /*routine*/, auto call, Index n, T alpha, const T* x, Index incx, T* y, Index incy) {
  return (incx != 0 || incy != 0) && call(n, alpha, x, incx, y, incy);
}

// C = alpha A + beta C
struct Geadd {
  template <class On, detail::Writable C>
  auto operator()(const On& on, Layout layout, Index m, Index n, detail::Value<C> alpha, detail::Input<C> a, Index lda,
                  detail::Value<C> beta, C c, Index ldc) const {
    detail::Arguments args("geadd", layout);
    args.size(1, "m", m).size(2, "n", n);
    return args.finish(on, {.operation = Operation::axpy,
                            .a = args.matrix({4, "a"}, a, lda, m, n),
                            .c = args.matrix({7, "c"}, c, ldc, m, n),
                            .alpha = alpha,
                            .beta = beta});
  }
};
constexpr Geadd geadd;

template <class T>
bool by_rows(const Geadd& /*routine*/, auto call, Index m, Index n, auto... rest) {
  return call(n, m, rest...);
}

// Wraps a Fortran routine whose first argument is a letter for the layout.
template <class Routine, class Parameters = typename Routine::Parameters>
struct FortranWithLayout;

template <class Routine, class... P>
struct FortranWithLayout<Routine, api::List<P...>> {
  static void call(InFortran<int, P>... arguments) {
    const int bad = Routine::call(read_argument<P>(arguments)...);
    if (bad != no_bad_argument) Plain::xerbla(Routine::name, bad + 1);
  }
};

// Returns the sum of all real and imaginary parts. Unlike ballast::sum, it treats incx <= 0 as an empty vector.
template <class Sum, class Count>
auto sum_of_parts(Count n, typename Sum::Element* x, Count incx) {
  std::remove_const_t<typename Sum::Element> total{};
  if (read_argument<Index>(incx) > 0) Sum::call(read_argument<Index>(n), x, read_argument<Index>(incx), &total);
  return std::real(total) + std::imag(total);
}

enum class Measure { magnitude, value };

// Returns the value or the magnitude of the element whose index `Search` finds.
template <class Search, Measure measure>
auto extreme(const int* n, typename Search::Element* x, const int* incx) {
  Index index = 0;
  Search::call(*n, x, *incx, &index);
  const auto found = *n > 0 ? x[index * *incx] : 0;
  return measure == Measure::value ? std::real(found) : std::abs(std::real(found)) + std::abs(std::imag(found));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// clang-format off
#define BALLAST_ROUTINE(name, function, T) Routine<Plain, #name, function, T>

#define BALLAST_FORTRAN_NAME(name, function, T, count) \
  BALLAST_SYMBOL(name##_, count, Fortran<BALLAST_ROUTINE(name, function, T)>::call)
BALLAST_FOR_ALL(BALLAST_FORTRAN_NAME, axpby, 7)
BALLAST_FOR_CZ(BALLAST_FORTRAN_NAME, axpyc, 6)
// These complex routines are symmetric, not Hermitian.
BALLAST_FOR_CZ(BALLAST_FORTRAN_NAME, sbmv, 11)
BALLAST_FOR_CZ(BALLAST_FORTRAN_NAME, syr2, 9)
BALLAST_FOR_CZ(BALLAST_FORTRAN_NAME, spr2, 8)

#define BALLAST_BOTH_NAMES(name, function, T, count) \
  BALLAST_FORTRAN_NAME(name, function, T, BOOST_PP_DEC(count)) \
  BALLAST_SYMBOL(cblas_##name, count, Cblas<BALLAST_ROUTINE(name, function, T)>::call)
BALLAST_FOR_ALL(BALLAST_BOTH_NAMES, geadd, 9)
BALLAST_BOTH_NAMES(cgemm3m, gemm, Complex64, 14)
BALLAST_BOTH_NAMES(zgemm3m, gemm, Complex128, 14)

#define BALLAST_MATCOPY_NAME(name, function, T, count) \
  BALLAST_SYMBOL(name##_, count, FortranWithLayout<BALLAST_ROUTINE(name, function, T)>::call)
BALLAST_FOR_ALL(BALLAST_MATCOPY_NAME, omatcopy, 9)
BALLAST_FOR_ALL(BALLAST_MATCOPY_NAME, imatcopy, 8)

#define BALLAST_RETURNED_DOT_NAME(name, function, T, count) \
  BALLAST_SYMBOL(cblas_##name, BOOST_PP_DEC(count), Returning<Cblas<BALLAST_ROUTINE(name, function, T)>>::call)
BALLAST_COMPLEX_DOTS(BALLAST_RETURNED_DOT_NAME)

// No library exports csum or zsum, so these calls never take a shortcut to OpenBLAS 0.3.21's faulty scsum and dzsum.
#define BALLAST_SUM_NAMES(name, routine, T) \
  BALLAST_SYMBOL(name##_, 3, sum_of_parts<BALLAST_ROUTINE(routine, sum, const T), const int*>) \
  BALLAST_SYMBOL(cblas_##name, 3, sum_of_parts<BALLAST_ROUTINE(routine, sum, const T), int>)
BALLAST_SUM_NAMES(ssum, ssum, float)
BALLAST_SUM_NAMES(dsum, dsum, double)
BALLAST_SUM_NAMES(scsum, csum, Complex64)
BALLAST_SUM_NAMES(dzsum, zsum, Complex128)

#define BALLAST_VALUE_NAME(name, search, function, T, measure) \
  BALLAST_SYMBOL(name##_, 3, extreme<BALLAST_ROUTINE(search, function, const T), Measure::measure>)
#define BALLAST_CBLAS_INDEX_NAME(name, search, function, T) \
  BALLAST_SYMBOL(cblas_##name, 3, Returning<Cblas<BALLAST_ROUTINE(search, function, const T)>>::from_zero)
#define BALLAST_SEARCH_NAMES(name, search, function, T, measure) \
  BALLAST_VALUE_NAME(name, search, function, T, measure) \
  BALLAST_CBLAS_INDEX_NAME(search, search, function, T) \
  BALLAST_SYMBOL(search##_, 3, Returning<Fortran<BALLAST_ROUTINE(search, function, const T)>>::from_one)
BALLAST_VALUE_NAME(samax, isamax, iamax, float, magnitude)
BALLAST_VALUE_NAME(damax, idamax, iamax, double, magnitude)
BALLAST_VALUE_NAME(scamax, icamax, iamax, Complex64, magnitude)
BALLAST_VALUE_NAME(dzamax, izamax, iamax, Complex128, magnitude)
BALLAST_SEARCH_NAMES(samin, isamin, iamin, float, magnitude)
BALLAST_SEARCH_NAMES(damin, idamin, iamin, double, magnitude)
BALLAST_SEARCH_NAMES(scamin, icamin, iamin, Complex64, magnitude)
BALLAST_SEARCH_NAMES(dzamin, izamin, iamin, Complex128, magnitude)
BALLAST_SEARCH_NAMES(smax, ismax, imax, float, value)
BALLAST_SEARCH_NAMES(dmax, idmax, imax, double, value)
BALLAST_SEARCH_NAMES(smin, ismin, imin, float, value)
BALLAST_SEARCH_NAMES(dmin, idmin, imin, double, value)
// Complex numbers have no order. As in OpenBLAS, these treat the array as an array of real numbers.
BALLAST_CBLAS_INDEX_NAME(icmax, ismax, imax, float)
BALLAST_CBLAS_INDEX_NAME(izmax, idmax, imax, double)
BALLAST_CBLAS_INDEX_NAME(icmin, ismin, imin, float)
BALLAST_CBLAS_INDEX_NAME(izmin, idmin, imin, double)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace ballast::netlib::openblas
