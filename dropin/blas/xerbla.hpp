// Reports a bad argument through the handlers that a program may replace. Positions count from 1.
#pragma once

#include <array>
#include <string_view>

namespace ballast::netlib {

// In upper case, and padded to six letters.
std::array<char, 16> name_for_xerbla(std::string_view routine);

// What the default handler does.
void print_bad_argument(std::string_view routine, int position);

void report_to_xerbla(std::string_view routine, int position);
void report_to_cblas_xerbla(const char* routine, int position);

// The upper case of an ASCII letter, whatever the host's locale.
constexpr char upper_case(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace ballast::netlib
