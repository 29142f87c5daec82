// This file instantiates every gate, once for each slot and once for each symbol that libballast_blas64.so exports.
#include "dropin/preload/gates.hpp"

#include <utility>

#include "dropin/blas/scalar_names.hpp"
#include "dropin/preload/gate_list.hpp"

namespace ballast::preload {
namespace {

template <std::size_t slot>
struct InSlot {
  template <class Gate>
  static inline constinit Site site{};
};

template <class Gate, std::size_t... slots>
void visit_gate(std::size_t slot, const auto& action, std::index_sequence<slots...> /*all*/) {
  static constexpr std::array sites{&InSlot<slots>::template site<Gate>...};
  static constexpr std::array entrances{&Entrance<Gate, InSlot<slots>>::call...};
  action(Gate::label, *sites[slot], reinterpret_cast<void*>(entrances[slot]));
}

}  // namespace

void for_each_gate(std::size_t slot, const std::function<void(const Label&, Site&, void*)>& action) {
#define BALLAST_GATE(name, count, ...) visit_gate<__VA_ARGS__>(slot, action, std::make_index_sequence<slot_count>());
  BALLAST_VECTOR_GATES BALLAST_MATRIX_GATES BALLAST_GEMMT_GATES BALLAST_LAPACK_GATES
#undef BALLAST_GATE
}

// clang-format off
// Exports level 3 and LAPACK under the names that the OpenBLAS inside PyPI's NumPy and SciPy uses.
#define BALLAST_GATE(name, count, ...) \
  BALLAST_SYMBOL(scipy_##name##64_, count, Entrance<__VA_ARGS__, Exported<numpy_spelling>>::call) \
  BALLAST_SYMBOL(scipy_##name, count, Entrance<__VA_ARGS__, Exported<scipy_spelling>>::call)
BALLAST_MATRIX_GATES BALLAST_LAPACK_GATES BALLAST_LASWP_GATES
#undef BALLAST_GATE

// Exports every routine with 64-bit integers, as in dgemm_64_, cblas_dgemm64_ and Netlib's cblas_dgemm_64. The linker's
// export map drops the second spelling of the Fortran names.
#define BALLAST_WIDE_NAMES(name, count, ...) \
  BALLAST_SYMBOL(name##64_, count, __VA_ARGS__) BALLAST_SYMBOL(name##_64, count, __VA_ARGS__)
#define BALLAST_GATE(name, count, ...) \
  BALLAST_WIDE_NAMES(name, count, Entrance<__VA_ARGS__, Exported<wide_spelling>>::call)
BALLAST_VECTOR_GATES BALLAST_MATRIX_GATES BALLAST_GEMMT_GATES BALLAST_LAPACK_GATES BALLAST_LASWP_GATES
#undef BALLAST_GATE
BALLAST_SCALAR_NAMES(BALLAST_WIDE_NAMES)
// clang-format on

}  // namespace ballast::preload
