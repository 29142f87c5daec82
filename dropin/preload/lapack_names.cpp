// libballast_lapack.so: LU and Cholesky under LAPACK's own names.
#include "dropin/preload/gate_list.hpp"

namespace ballast::preload {

#define BALLAST_GATE(name, count, ...) \
  BALLAST_SYMBOL(name, count, Entrance<__VA_ARGS__, Exported<plain_spelling>>::call)
BALLAST_LAPACK_GATES
BALLAST_LASWP_GATES

// This library is linked to it.
const char* load_libballast() { return nullptr; }

}  // namespace ballast::preload
