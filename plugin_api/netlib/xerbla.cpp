#include "netlib/xerbla.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>

#include "ballast/plugin.h"

// The handlers are weak so that no compiler binds our calls to them: a program's own must win. Ours return.
extern "C" {

// The reference CBLAS's state, which its testers and some error handlers refer to.
BALLAST_EXPORT int CBLAS_CallFromC = 0;
BALLAST_EXPORT int RowMajorStrg = 0;

[[gnu::weak]] BALLAST_EXPORT void xerbla_(const char* routine, const int* position, std::size_t length) {
  // C callers often leave out the length, so a name also ends where its letters do.
  int letters = 0;
  while (letters < 32 && static_cast<std::size_t>(letters) < length && routine[letters] > ' ') ++letters;
  std::fprintf(stderr, " ** On entry to %-6.*s parameter number %2d had an illegal value\n", letters, routine,
               *position);
}

BALLAST_EXPORT void xerbla_array_(const char* routine, const int* length, const int* position) {
  xerbla_(routine, position, std::max(*length, 0));
}

[[gnu::weak, gnu::format(printf, 3, 4)]] BALLAST_EXPORT void cblas_xerbla(int position, const char* routine,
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

namespace ballast::netlib {

void report_to_xerbla(std::string_view routine, int position) {
  std::array<char, 16> name{"      "};
  std::transform(routine.begin(), routine.end(), name.begin(), upper_case);
  xerbla_(name.data(), &position, std::string_view(name.data()).size());
}

void report_to_cblas_xerbla(const char* routine, int position) {
  std::array<char, 24> name{};
  std::snprintf(name.data(), name.size(), "cblas_%s", routine);
  RowMajorStrg = 0;  // or a handler would swap the position for that of a transposed call
  cblas_xerbla(position, name.data(), "%s", "");
}

}  // namespace ballast::netlib
