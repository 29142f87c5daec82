// This header describes how BLAS libraries name their symbols and pass their integers. It also finds the real routine
// behind a gate, which is a wrapper that `ballast run` interposes on a routine. It links to no library, so that the
// preloaded libraries can use it.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <string>
#include <string_view>

#include "ballast/plugin.h"
#include "core/fortran_call.hpp"
#include "core/os/linkage.hpp"

// Maps the address of a gate to the library's own routine, and returns any other address unchanged. This symbol is
// absent in a process that has no gates.
extern "C" BALLAST_WEAK BALLAST_EXPORT void* ballast_behind_gate(void* address);

namespace ballast {

// Holds the prefix and suffix that a library adds to a symbol name such as "dgemm_" or "cblas_dgemm".
struct Spelling {
  std::string_view prefix;
  std::string_view suffix;

  [[nodiscard]] constexpr bool has_wide_integers() const { return !suffix.empty(); }
  [[nodiscard]] std::string of(std::string_view name) const { return std::string(prefix).append(name).append(suffix); }
  [[nodiscard]] std::string of_fortran(std::string_view routine) const { return of(std::string(routine) + '_'); }
  constexpr bool operator==(const Spelling&) const = default;
};

inline constexpr Spelling plain_spelling{"", ""}, wide_spelling{"", "64_"};
// The OpenBLAS builds inside the NumPy and SciPy wheels use these spellings.
inline constexpr Spelling numpy_spelling{"scipy_", "64_"}, scipy_spelling{"scipy_", ""};
inline constexpr std::array all_spellings{plain_spelling, wide_spelling, numpy_spelling, scipy_spelling};

// Returns the library's own routine for a symbol that may be a gate. A call through the gate would come back to
// Ballast.
inline void* real_routine(void* symbol) {
  auto* const behind_gate = BALLAST_BOUND(ballast_behind_gate);
  return behind_gate != nullptr ? behind_gate(symbol) : symbol;
}

// The next three functions detect a calling convention, by a harmless call whose result depends on it. Each integer is
// padded so that a 64-bit read is safe.

inline bool takes_narrow_integers(void* isamax) {
  using Integer = std::array<std::int32_t, 2>;
  const Integer two_or_negative{2, -1};
  const Integer one{1, 0};
  const std::array values{1.0F, 2.0F};
  return call_fortran<std::int32_t>(isamax, two_or_negative, values, one) == 2;
}

// Detects whether cdotc or zdotc returns its result through an extra first argument. Both do in MKL. On Windows every
// zdotc does, since its result fits no register.
inline bool returns_complex_by_argument(void* complex_dot) {
  alignas(std::complex<double>) const std::array<std::int32_t, 4> zeros{};
  // As a length, this is zero in 32 bits and negative in 64.
  alignas(std::complex<double>) std::array<std::int32_t, 4> result_or_length{0, -1, 0, 0};
  call_fortran(complex_dot, &result_or_length, zeros, zeros, zeros, zeros, zeros);
  return result_or_length[1] == 0;
}

// Detects the convention of f2c and of Apple's Accelerate, where a single-precision function returns a double.
inline bool returns_float_as_double(void* sasum) {
  const std::array<std::int32_t, 2> one{1, 0};
  const float value = 3;
  return call_fortran<float>(sasum, one, value, one) != value;
}

}  // namespace ballast
