// This file exports the LAPACK routines under their standard names, for libballast_lapack.so.
#include "dropin/preload/gate_list.hpp"

namespace ballast::preload {

#define BALLAST_GATE(name, count, ...) \
  BALLAST_SYMBOL(name, count, Entrance<__VA_ARGS__, Exported<plain_spelling>>::call)
BALLAST_LAPACK_GATES
BALLAST_LASWP_GATES

// This library is linked to libballast, so there is nothing to load.
const char* load_libballast() { return nullptr; }

}  // namespace ballast::preload
