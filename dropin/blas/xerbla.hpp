// Reports a bad argument through the handlers that a program may replace. Positions count from 1.
#pragma once

#include <array>
#include <string_view>

namespace ballast::netlib {

// Returns the name in upper case, padded to six characters.
std::array<char, 16> name_for_xerbla(std::string_view routine);

// Prints the message of the default handler.
void print_bad_argument(std::string_view routine, int position);

void report_to_xerbla(std::string_view routine, int position);
void report_to_cblas_xerbla(const char* routine, int position);

// Converts an ASCII letter to upper case, whatever the host's locale.
constexpr char upper_case(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace ballast::netlib
