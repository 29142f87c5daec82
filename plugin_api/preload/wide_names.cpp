// All of BLAS, and LU and Cholesky, with 64-bit integers: dgemm_64_, cblas_dgemm64_, dgetrf_64_.
#include <cstdint>
#include <cstring>

#include "preload/lapack.hpp"
#include "preload/own_library.hpp"

// Ballast defines none, so as not to hide one that a Python module has.
extern "C" [[gnu::weak]] BALLAST_EXPORT void xerbla_64_(const char* routine, const std::int64_t* position,
                                                        std::size_t length);

namespace ballast::preload {

struct Wide : netlib::Plain {
  using Integer = std::int64_t;
  static constexpr bool brings_own_library = true;

  static ballast_handle* handle() noexcept {
    static const OwnLibrary library("isamax_64_");
    return library.handle();
  }

  static void xerbla(const char* routine, int position) {
    if (xerbla_64_ == nullptr) return Plain::xerbla(routine, position);
    const auto name = netlib::name_for_xerbla(routine);
    const Integer wide_position = position;
    xerbla_64_(name.data(), &wide_position, std::strlen(name.data()));
  }
};

}  // namespace ballast::preload

#define BALLAST_INTERFACE preload::Wide
#define BALLAST_SPELL(name) name##64_
#include "netlib/every_name.hpp"

namespace ballast::netlib {
BALLAST_LAPACK_NAMES
}  // namespace ballast::netlib

#undef BALLAST_INTERFACE
#undef BALLAST_SPELL
