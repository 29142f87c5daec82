// Caches a routine's Shortcut at its first call.
#pragma once

#include <atomic>

#include "dropin/blas/library.hpp"

namespace ballast::netlib {

// It has no lock or initialisation guard that a fork could leave held: racing threads each store the same values.
class KeptShortcut {
 public:
  template <class Find>
  Shortcut get(Find find) noexcept {
    if (!found_.load(std::memory_order_acquire)) keep(find);
    return {function_.load(relaxed), flop_limit_.load(relaxed), element_limit_.load(relaxed), calls_.load(relaxed)};
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  template <class Find>
  [[gnu::cold, gnu::noinline]] void keep(Find find) noexcept {
    const Shortcut shortcut = find();
    function_ = shortcut.function;
    flop_limit_ = shortcut.flop_limit;
    element_limit_ = shortcut.element_limit;
    calls_ = shortcut.calls;
    found_ = true;
  }

  std::atomic<bool> found_{false};
  std::atomic<void*> function_{nullptr};
  std::atomic<double> flop_limit_{0};
  std::atomic<double> element_limit_{0};
  std::atomic<CallCounter*> calls_{nullptr};
};

// Returns whether the CPU BLAS accepts OpenBLAS's extensions, such as the letter R. Only OpenBLAS has zaxpyc.
template <class Interface>
bool has_openblas_extensions() noexcept {
  static constinit KeptShortcut zaxpyc;
  return zaxpyc.get([] { return find_shortcut<Interface>("zaxpyc"); }).function != nullptr;
}

}  // namespace ballast::netlib
