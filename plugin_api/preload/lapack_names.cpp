// libballast_lapack.so: LU and Cholesky under LAPACK's own names.
#include "preload/lapack.hpp"

namespace ballast::preload {

using api::Complex128;
using api::Complex64;

#define BALLAST_INTERFACE netlib::Plain
#define BALLAST_SPELL(name) name
BALLAST_LAPACK_NAMES

}  // namespace ballast::preload
