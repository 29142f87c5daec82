// The standard's own names and the customary extensions of CBLAS, with 32-bit integers.
#define BALLAST_INTERFACE Plain
#define BALLAST_SPELL(name) name
#include "dropin/blas/every_name.hpp"

namespace ballast::netlib {

#define BALLAST_EXTENSION_NAME(name, function, T, count) \
  BALLAST_SYMBOL(cblas_##name, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_CBLAS_EXTENSIONS(BALLAST_EXTENSION_NAME)

}  // namespace ballast::netlib
