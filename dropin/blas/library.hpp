// This header connects libblas.so.3 to libballast.
#pragma once

#include "ballast/ballast.hpp"
#include "core/call_counter.hpp"
#include "dropin/blas/xerbla.hpp"
#include "runtime/direct_blas.hpp"

namespace ballast::netlib {

// An interface defines what one set of exported symbols has in common: the integer width, the handle and the error
// handlers. Plain is the interface of the standard names.
struct Plain {
  using Integer = std::int32_t;

  static ballast_handle* handle() noexcept { return ballast_default_handle(); }
  static void xerbla(const char* routine, int position) { report_to_xerbla(routine, position); }
  static void cblas_xerbla(const char* routine, int position) { report_to_cblas_xerbla(routine, position); }
};

// A shortcut is a routine of the CPU BLAS that a call may use directly, bypassing libballast, if it is below both
// limits.
struct Shortcut {
  void* function = nullptr;  // This is null if every call must go through libballast.
  double flop_limit = 0;
  double element_limit = 0;
  CallCounter* calls = nullptr;
};

Shortcut find_shortcut(ballast_handle* handle, const char* routine, const char* suffix) noexcept;

template <class Interface>
Shortcut find_shortcut(const char* routine) noexcept {
  const bool wide = sizeof(typename Interface::Integer) == sizeof(std::int64_t);
  return find_shortcut(Interface::handle(), routine, wide ? "_64_" : "_");
}

// Returns null unless calls on this handle may stay on a CPU BLAS.
const DirectBlas* direct_blas(ballast_handle* handle) noexcept;

// Prints the cause, writes the report, tells a strict `ballast run`, and aborts.
[[noreturn]] void end_process(const char* subject, const char* cause) noexcept;

// Runs a checked call on a handle. BLAS routines cannot return a status, so a call that fails ends the process.
struct Library {
  ballast_handle* handle;
  const char* routine;

  void run(const Call& call) const noexcept;
  static void skip(Type /*type*/) {}
  static void reject(const char* /*routine*/, const detail::BadArgument& /*bad*/) {}
};

}  // namespace ballast::netlib
