// libballast offers this extension to the LAPACK gates, under every backend. It is not part of the stable ABI.
#pragma once

#include "ballast/lapack_call.hpp"
#include "runtime/direct_blas.hpp"

namespace ballast {

inline constexpr const char* lapack_services_extension = "ballast.private.lapack-services";

inline constexpr const char* unpriced_reason = "this routine is left to the CPU's LAPACK";

struct LapackServices {
  std::uint32_t size;
  // Returns whether a backend would run this call as a whole, in place of the program's LAPACK.
  bool (*takes)(ballast_backend* backend, const LapackCall& call);
  // Works like the `run` of BALLAST_EXTENSION_LAPACK. Unless `own` is null, it is the CPU routine to fall back to.
  ballast_status (*run)(ballast_backend* backend, const ballast_lapack_call* call, const OwnCall* own);
  // Makes `own`, and counts, times and traces it as a call that stayed on the CPU for this reason.
  void (*keep_on_cpu)(ballast_backend* backend, const LapackCall& call, const char* reason, OwnCall own);
};

}  // namespace ballast
