// What libballast offers the drop-in libraries, so that a call which would end on the CPU's BLAS anyway can go straight
// there. It is not part of the stable ABI.
#pragma once

#include <cstdint>

#include "ballast/call.hpp"
#include "core/call_counter.hpp"

namespace ballast {

// Offered under `auto` and `system`. The table never changes.
inline constexpr const char* direct_blas_extension = "ballast.private.direct-blas";

// A call of the routine that the program would have called, with its arguments bound.
struct OwnCall {
  template <class Action>
  static OwnCall of(Action& action) {
    return {&action, [](void* bound) { (*static_cast<Action*>(bound))(); }};
  }
  void operator()() const { make(context); }

  void* context;
  void (*make)(void*);
};

struct DirectBlas {
  std::uint32_t size;
  // Level 3 goes straight below this many real operations (dgemm has 2mnk, zgemm 8mnk). Both limits are 0 when calls
  // are traced.
  double flop_limit;
  // Any level goes straight only with fewer elements in a and c. Finite only when a report is to time the larger calls.
  double element_limit;
  // To be raised for each direct call that is not a quick return.
  CallCounter* calls;
  // "dgemm_" with 32-bit integers or "dgemm_64_" with 64-bit ones, in gfortran's conventions; null if there is none.
  // It takes libballast's backend, and is too slow to repeat for each call.
  void* (*find)(ballast_backend* backend, const char* fortran_name);
  // Routes, counts and traces the call as the plugin table's `run` does, but makes `own` if it is to stay on the CPU.
  ballast_status (*run)(ballast_backend* backend, const ballast_call* call, OwnCall own);
  // Whether this call would go to a device now. It is not run, but may start and measure one as if it were.
  bool (*prefers_device)(ballast_backend* backend, const Call& call);
  // Counts and traces a call that was passed to the CPU library's own routine, such as "dgetrf", and records why.
  void (*kept_on_cpu)(ballast_backend* backend, const char* routine, const char* reason);
};

}  // namespace ballast
