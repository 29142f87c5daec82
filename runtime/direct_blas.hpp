// libballast offers this extension to the drop-in libraries, so that a call which would end up on the CPU BLAS can go
// straight there. It is not part of the stable ABI.
#pragma once

#include <cstdint>

#include "ballast/call.hpp"
#include "core/call_counter.hpp"

namespace ballast {

// The extension exists under the backends `auto` and `system`. Its table never changes.
inline constexpr const char* direct_blas_extension = "ballast.private.direct-blas";

// Wraps a call to the routine that the program would have called without Ballast, with its arguments already bound.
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
  // A level 3 call may go straight to the CPU BLAS if it has fewer real operations than this (dgemm has 2mnk, zgemm
  // 8mnk). Both limits are 0 when calls are traced.
  double flop_limit;
  // A call of any level may go straight there only if a and c together have fewer elements than this. The limit is
  // infinite unless a report has to time the larger calls.
  double element_limit;
  // The caller increments this for each direct call that is not a quick return.
  CallCounter* calls;
  // Looks up a Fortran routine, such as "dgemm_" (32-bit integers) or "dgemm_64_" (64-bit integers). Returns null if
  // there is none. The routine follows gfortran's calling convention. `backend` is libballast's handle. The lookup is
  // too slow to repeat for each call.
  void* (*find)(ballast_backend* backend, const char* fortran_name);
  // Routes, counts and traces the call as the plugin table's `run` does, but calls `own` if it stays on the CPU.
  ballast_status (*run)(ballast_backend* backend, const ballast_call* call, OwnCall own);
  // Returns whether the call would go to a device now. The call is not run, but a device may be started and measured.
  bool (*prefers_device)(ballast_backend* backend, const Call& call);
};

}  // namespace ballast
