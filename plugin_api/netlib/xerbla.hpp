// Reports a bad argument through the handlers that a program may replace. Positions count from 1.
#pragma once

#include <string_view>

namespace ballast::netlib {

void report_to_xerbla(std::string_view routine, int position);
void report_to_cblas_xerbla(const char* routine, int position);

// The upper case of an ASCII letter, whatever the host's locale.
constexpr char upper_case(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace ballast::netlib
