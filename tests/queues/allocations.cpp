#include "tests/queues/allocations.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace ballast::test {
namespace {

thread_local bool is_counting = false;
thread_local Index allocations = 0;

// The C++ library allocates for strings on its callers' behalf.
bool is_counted(void* caller) {
  Dl_info place{};
  return dladdr(caller, &place) != 0 && (std::strstr(place.dli_fname, "libballast") != nullptr ||
                                         std::strstr(place.dli_fname, "libstdc++") != nullptr);
}

}  // namespace

Index count_allocations(const std::function<void()>& action) {
  allocations = 0;
  is_counting = true;
  action();
  is_counting = false;
  return allocations;
}

}  // namespace ballast::test

// The library's operator delete frees what malloc gave.
__attribute__((visibility("default"))) void* operator new(std::size_t bytes) {
  if (ballast::test::is_counting && ballast::test::is_counted(__builtin_return_address(0)))
    ++ballast::test::allocations;
  void* memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
