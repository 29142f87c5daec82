#include "dropin/blas/xerbla.hpp"

#include <algorithm>
#include <cstdio>

#include "ballast/plugin.h"
#include "core/os/linkage.hpp"

// These symbols are absent in a process that has a preload library but no libblas.so.3.
extern "C" {
BALLAST_WEAK BALLAST_EXPORT extern int RowMajorStrg;
BALLAST_WEAK BALLAST_EXPORT void xerbla_(const char* routine, const int* position, std::size_t length);
BALLAST_WEAK BALLAST_EXPORT void cblas_xerbla(int position, const char* routine, const char* format, ...);
}

namespace ballast::netlib {

std::array<char, 16> name_for_xerbla(std::string_view routine) {
  std::array<char, 16> name{"      "};
  std::transform(routine.begin(), routine.end(), name.begin(), upper_case);
  return name;
}

void print_bad_argument(std::string_view routine, int position) {
  std::fprintf(stderr, " ** On entry to %-6.*s parameter number %2d had an illegal value\n",
               static_cast<int>(routine.size()), routine.data(), position);
}

void report_to_xerbla(std::string_view routine, int position) {
  const auto name = name_for_xerbla(routine);
  auto* const handler = BALLAST_BOUND(xerbla_);
  if (handler == nullptr) return print_bad_argument(name.data(), position);
  handler(name.data(), &position, std::string_view(name.data()).size());
}

void report_to_cblas_xerbla(const char* routine, int position) {
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), "cblas_%s", routine);
  auto* const handler = BALLAST_BOUND(cblas_xerbla);
  if (handler == nullptr) return print_bad_argument(name.data(), position);
  // If this flag were set, a handler would translate the position to that of the transposed call.
  if (int* const is_row_major = BALLAST_BOUND(RowMajorStrg)) *is_row_major = 0;
  handler(position, name.data(), "%s", "");
}

}  // namespace ballast::netlib
