// This file defines the error handlers and helper functions that a BLAS exports.
#include <algorithm>
#include <cstdarg>
#include <cstdio>

#include "ballast/plugin.h"
#include "core/os/linkage.hpp"
#include "dropin/blas/xerbla.hpp"

// The handlers are bound when the program runs, so that its own handlers take
// precedence. Our handlers return instead of ending the program.
extern "C" {

// The reference CBLAS has these globals, and its test programs and some error handlers refer to them.
BALLAST_EXPORT int CBLAS_CallFromC = 0;
BALLAST_EXPORT int RowMajorStrg = 0;

// This is OpenBLAS's name for its default handler. A program's own handler may forward an error to it.
BALLAST_EXPORT void __xerbla(const char* routine, const int* position, std::size_t length) {
  // C callers often leave out the length, so a name also ends where its letters do.
  std::size_t letters = 0;
  while (letters < 32 && letters < length && routine[letters] > ' ') ++letters;
  ballast::netlib::print_bad_argument({routine, letters}, *position);
}

BALLAST_WEAK BALLAST_EXPORT void xerbla_(const char* routine, const int* position, std::size_t length) {
  __xerbla(routine, position, length);
}

BALLAST_EXPORT void xerbla_array_(const char* routine, const int* length, const int* position) {
  BALLAST_BOUND(xerbla_)(routine, position, std::max(*length, 0));
}

[[gnu::format(printf, 3, 4)]] BALLAST_WEAK BALLAST_EXPORT void cblas_xerbla(int position, const char* routine,
                                                                            const char* format, ...) {
  if (position != 0) std::fprintf(stderr, "Parameter %d to routine %s was incorrect\n", position, routine);
  std::va_list details;
  va_start(details, format);
  std::vfprintf(stderr, format, details);
  va_end(details);
}

BALLAST_EXPORT int lsame_(const char* a, const char* b) {
  return ballast::netlib::upper_case(*a) == ballast::netlib::upper_case(*b) ? 1 : 0;
}
}
