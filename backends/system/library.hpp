// An installed CPU BLAS, known by its Fortran names alone: its CBLAS names may lead back to Ballast's libblas.so.3.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "ballast/view.hpp"
#include "core/blas_names.hpp"

namespace ballast::system_blas {

// Named for the real form; for a complex type, symv and the other level-2 symmetric routines are the Hermitian ones.
// clang-format off
enum class Routine {
  copy, swap, scal, real_scal, axpy, rot, rotm, dotu, dotc, wide_dot, asum, nrm2, iamax,
  gemv, gbmv, symv, sbmv, spmv, trmv, tbmv, tpmv, trsv, tbsv, tpsv, ger, syr, spr, syr2, spr2,
  gemm, symm, hemm, syrk, herk, syr2k, her2k, trmm, trsm, count
};
// clang-format on

class Library {
 public:
  // Loads `file`, or if that is empty the best BLAS installed, for good. Throws an Error that names the cause.
  static Library load(const std::filesystem::path& file);

  [[nodiscard]] const std::string& path() const { return path_; }
  // Null if the library lacks it, or was seen to get it wrong.
  [[nodiscard]] void* routine(Routine which, Type type) const {
    return routines_[static_cast<std::size_t>(which)][static_cast<std::size_t>(type) - 1];
  }
  // Null also for a routine that is not called as gfortran would call it.
  [[nodiscard]] void* find(const char* fortran_name) const;
  [[nodiscard]] bool has_wide_integers() const { return spelling_.has_wide_integers(); }
  // As in MKL, where a complex function's first argument receives its result.
  [[nodiscard]] bool returns_complex_by_argument() const { return returns_complex_by_argument_; }

 private:
  explicit Library(const std::string& file);
  void learn_conventions();
  void drop_scasum_if_wrong();
  [[nodiscard]] void* symbol(std::string_view routine) const;

  DynamicLibrary handle_;
  std::string path_;
  Spelling spelling_;
  std::array<std::array<void*, 4>, static_cast<std::size_t>(Routine::count)> routines_{};
  bool returns_complex_by_argument_ = false;
};

}  // namespace ballast::system_blas
