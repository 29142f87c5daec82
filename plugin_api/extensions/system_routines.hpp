// This private extension gives libballast access to the CPU library behind the system plugin. It is not part of the
// stable ABI.
#pragma once

#include <cstdint>

#include "ballast/plugin.h"

namespace ballast {

inline constexpr const char* system_routines_extension = "ballast.private.system-routines";

struct SystemRoutines {
  std::uint32_t size;
  // Looks up a Fortran routine, such as "dgemm_" (32-bit integers) or "dgemm_64_" (64-bit integers). Returns null if
  // there is none. The routine follows gfortran's calling convention.
  void* (*find)(ballast_backend* backend, const char* fortran_name);
  const char* path;
  const char* description;  // The library describes itself with this text, which may be empty.
  bool is_netlibs;
  // Returns the number of threads that a BLAS call from this thread would use now.
  int (*threads)(ballast_backend* backend);
};

}  // namespace ballast
