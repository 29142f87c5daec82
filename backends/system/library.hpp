// Loads an installed CPU BLAS. Only its Fortran names are used, as its CBLAS names may call Ballast's libblas.so.3.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "ballast/view.hpp"
#include "core/blas_names.hpp"

namespace ballast::system_blas {

// The names are those for real types. For complex types, the symmetric routines of level 2 mean the Hermitian ones.
// clang-format off
enum class Routine {
  copy, swap, scal, real_scal, axpy, rot, rotm, dotu, dotc, wide_dot, asum, nrm2, iamax,
  gemv, gbmv, symv, sbmv, spmv, trmv, tbmv, tpmv, trsv, tbsv, tpsv, ger, syr, spr, syr2, spr2,
  gemm, symm, hemm, syrk, herk, syr2k, her2k, trmm, trsm, count
};
// clang-format on

class Library {
 public:
  // Loads `file`, or the best installed BLAS if that is empty, and never unloads it. Throws an Error with the cause.
  static Library load(const std::filesystem::path& file);

  [[nodiscard]] const std::string& path() const { return path_; }
  // Returns null if the library lacks the routine, or was seen to compute it wrongly.
  [[nodiscard]] void* routine(Routine which, Type type) const {
    return routines_[static_cast<std::size_t>(which)][static_cast<std::size_t>(type) - 1];
  }
  // Looks up a routine by name. Returns null also if it is known to be faulty, or does not follow gfortran's calling
  // convention.
  [[nodiscard]] void* find(const char* fortran_name) const;
  [[nodiscard]] bool has_wide_integers() const { return spelling_.has_wide_integers(); }
  // Returns whether a dot product of this type returns its result through its first argument, as in MKL.
  [[nodiscard]] bool returns_by_argument(Type type) const {
    return type == Type::complex64 ? cdot_returns_by_argument_ : type == Type::complex128 && zdot_returns_by_argument_;
  }

 private:
  explicit Library(const std::string& file);
  void learn_conventions();
  void drop_scasum_if_wrong();
  [[nodiscard]] void* symbol(std::string_view routine) const;

  DynamicLibrary handle_;
  std::string path_;
  Spelling spelling_;
  std::array<std::array<void*, 4>, static_cast<std::size_t>(Routine::count)> routines_{};
  bool cdot_returns_by_argument_ = false;
  bool zdot_returns_by_argument_ = false;
  bool lacks_float_functions_ = false;  // They return a double, so they count as absent.
};

}  // namespace ballast::system_blas
