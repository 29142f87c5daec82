// A profile tells which CPU BLAS a library is, and how many threads it computes on.
#pragma once

#include <string>

#include "core/os/library.hpp"

namespace ballast::system_blas {

class Profile {
 public:
  // `path` must name a library that is loaded and is never unloaded.
  explicit Profile(const std::string& path);

  // Returns a text such as OpenBLAS's version, options and kernel set. It is empty for an unrecognised library.
  [[nodiscard]] const std::string& description() const { return description_; }
  [[nodiscard]] bool is_netlibs() const { return is_netlibs_; }
  // Returns how many threads a call from this thread would use now, at most the cores available to the process. It is
  // cheap enough for every call.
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
