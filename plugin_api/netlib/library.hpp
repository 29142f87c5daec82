// What libblas.so.3 asks of libballast.
#pragma once

#include "ballast/ballast.hpp"
#include "support/call_counter.hpp"

namespace ballast::netlib {

// A routine of the CPU BLAS, which calls below `flop_limit` may go straight to.
struct Shortcut {
  void* function = nullptr;  // null if every call must go through libballast
  double flop_limit = 0;
  CallCounter* calls = nullptr;
};

Shortcut find_shortcut(const char* routine) noexcept;

// Runs a checked call on the process's default handle. BLAS has no status, so a call with no result ends the process.
struct Library {
  const char* routine;

  void run(const Call& call) const noexcept;
  static void skip(Type /*type*/) {}
  static void reject(const char* /*routine*/, const detail::BadArgument& /*bad*/) {}
};

}  // namespace ballast::netlib
