// How libballast reaches the library behind the system plugin. Not part of the stable ABI.
#pragma once

#include <cstdint>

#include "ballast/plugin.h"

namespace ballast {

inline constexpr const char* system_routines_extension = "ballast.private.system-routines";

struct SystemRoutines {
  std::uint32_t size;
  // "dgemm_" with 32-bit integers or "dgemm_64_" with 64-bit ones, in gfortran's conventions; null if there is none.
  void* (*find)(ballast_backend* backend, const char* fortran_name);
  const char* path;
  const char* description;  // the library's own; empty if it has none
  bool is_netlibs;
  // That a call made now by this thread would use.
  int (*threads)(ballast_backend* backend);
};

}  // namespace ballast
