// This is the one place where Ballast calls a Fortran routine. It links to no library, so that the preloaded libraries
// can use it.
#pragma once

#include <cstddef>
#include <type_traits>

namespace ballast {

// Fortran takes every argument by reference. A pointer is passed as it is, and any other value by its address.
template <class Value>
const void* by_reference(const Value& value) {
  if constexpr (std::is_pointer_v<Value>) {
    return value;
  } else {
    return &value;
  }
}

template <class Returned = void, class... Values>
Returned call_fortran(void* routine, const Values&... values) {
  if constexpr (((std::is_same_v<Values, char> || std::is_same_v<Values, const char*>) || ...)) {
    // gfortran expects a hidden length for each character argument at the end. No routine has more than four, and extra
    // ones do no harm.
    using Length = std::size_t;
    using Function = Returned (*)(decltype(by_reference(values))..., Length, Length, Length, Length);
    return reinterpret_cast<Function>(routine)(by_reference(values)..., 1, 1, 1, 1);
  } else {
    return reinterpret_cast<Returned (*)(decltype(by_reference(values))...)>(routine)(by_reference(values)...);
  }
}

}  // namespace ballast
