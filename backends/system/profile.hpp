// What a CPU BLAS says of itself: what it is, and how many threads it computes on.
#pragma once

#include <string>

#include "core/os/library.hpp"

namespace ballast::system_blas {

class Profile {
 public:
  // `path` is that of a library which is loaded for good.
  explicit Profile(const std::string& path);

  // Such as OpenBLAS's version, options and kernel set. Empty for a library that is not recognised.
  [[nodiscard]] const std::string& description() const { return description_; }
  [[nodiscard]] bool is_netlibs() const { return is_netlibs_; }
  // For a call made now by this thread, and no more than the process has cores for. Cheap enough for every call.
  [[nodiscard]] int threads() const;

 private:
  using Count = int (*)();

  [[nodiscard]] void* openblas_symbol(const std::string& name) const;
  [[nodiscard]] Count thread_count() const;
  [[nodiscard]] std::string own_description() const;

  DynamicLibrary handle_;
  Count count_;
  Count in_parallel_region_;
  bool is_netlibs_;
  std::string description_;
  int most_threads_;
};

}  // namespace ballast::system_blas
