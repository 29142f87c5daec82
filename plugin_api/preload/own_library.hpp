// The BLAS that a program has loaded under decorated names, which stays the CPU path of the calls meant for it.
#pragma once

#include "ballast/ballast.h"

namespace ballast::preload {

class OwnLibrary {
 public:
  // Looks among the loaded libraries for the one that defines this form of isamax.
  explicit OwnLibrary(const char* isamax) noexcept;

  // With that library as its system BLAS, or the default handle if there is none. Never closed.
  [[nodiscard]] ballast_handle* handle() const { return handle_ != nullptr ? handle_ : ballast_default_handle(); }
  // The library's own definition of a name that Ballast has taken over, or null.
  [[nodiscard]] void* symbol(const char* name) const;

 private:
  bool adopt(const char* file, const char* isamax, bool plain_too);

  void* library_ = nullptr;
  ballast_handle* handle_ = nullptr;
};

}  // namespace ballast::preload
