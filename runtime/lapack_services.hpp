// libballast offers this extension to the LAPACK gates, under every backend. It is not part of the stable ABI.
#pragma once

#include "ballast/lapack_call.hpp"
#include "runtime/direct_blas.hpp"
#include "runtime/route.hpp"

namespace ballast {

inline constexpr const char* lapack_services_extension = "ballast.private.lapack-services";

struct LapackChoice {
  bool is_taken = false;  // A backend runs the call as a whole, in place of the program's LAPACK.
  host::Route route{};
};

struct LapackServices {
  std::uint32_t size;
  // Each call is chosen for once, and then passed to one of the other two.
  LapackChoice (*choose)(ballast_backend* backend, const LapackCall& call);
  // Works like the `run` of BALLAST_EXTENSION_LAPACK. Unless `own` is null, it is the CPU routine to fall back to.
  ballast_status (*run)(ballast_backend* backend, const ballast_lapack_call* call, const host::Route& route,
                        const OwnCall* own);
  // Makes `own`, and counts, times and traces it as a call that stayed on the CPU.
  void (*keep_on_cpu)(ballast_backend* backend, const LapackCall& call, const host::Route& route, OwnCall own);
};

}  // namespace ballast
