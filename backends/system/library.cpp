#include "backends/system/library.hpp"

#include <algorithm>
#include <numeric>

#include "backends/system/fortran.hpp"
#include "ballast/call.hpp"
#include "core/error.hpp"
#include "core/os/conventions.hpp"

namespace ballast::system_blas {
namespace {

// The rows follow the order of Routine, and the columns are s, d, c and z.
constexpr std::array<std::array<std::string_view, 4>, static_cast<std::size_t>(Routine::count)> fortran_names{{
    {"scopy", "dcopy", "ccopy", "zcopy"},
    {"sswap", "dswap", "cswap", "zswap"},
    {"sscal", "dscal", "cscal", "zscal"},
    {"sscal", "dscal", "csscal", "zdscal"},
    {"saxpy", "daxpy", "caxpy", "zaxpy"},
    {"srot", "drot", "csrot", "zdrot"},
    {"srotm", "drotm"},
    {"sdot", "ddot", "cdotu", "zdotu"},
    {"sdot", "ddot", "cdotc", "zdotc"},
    {"dsdot"},
    {"sasum", "dasum", "scasum", "dzasum"},
    {"snrm2", "dnrm2", "scnrm2", "dznrm2"},
    {"isamax", "idamax", "icamax", "izamax"},
    {"sgemv", "dgemv", "cgemv", "zgemv"},
    {"sgbmv", "dgbmv", "cgbmv", "zgbmv"},
    {"ssymv", "dsymv", "chemv", "zhemv"},
    {"ssbmv", "dsbmv", "chbmv", "zhbmv"},
    {"sspmv", "dspmv", "chpmv", "zhpmv"},
    {"strmv", "dtrmv", "ctrmv", "ztrmv"},
    {"stbmv", "dtbmv", "ctbmv", "ztbmv"},
    {"stpmv", "dtpmv", "ctpmv", "ztpmv"},
    {"strsv", "dtrsv", "ctrsv", "ztrsv"},
    {"stbsv", "dtbsv", "ctbsv", "ztbsv"},
    {"stpsv", "dtpsv", "ctpsv", "ztpsv"},
    {"sger", "dger", "cgeru", "zgeru"},
    {"ssyr", "dsyr", "cher", "zher"},
    {"sspr", "dspr", "chpr", "zhpr"},
    {"ssyr2", "dsyr2", "cher2", "zher2"},
    {"sspr2", "dspr2", "chpr2", "zhpr2"},
    {"sgemm", "dgemm", "cgemm", "zgemm"},
    {"ssymm", "dsymm", "csymm", "zsymm"},
    {"", "", "chemm", "zhemm"},
    {"ssyrk", "dsyrk", "csyrk", "zsyrk"},
    {"", "", "cherk", "zherk"},
    {"ssyr2k", "dsyr2k", "csyr2k", "zsyr2k"},
    {"", "", "cher2k", "zher2k"},
    {"strmm", "dtrmm", "ctrmm", "ztrmm"},
    {"strsm", "dtrsm", "ctrsm", "ztrsm"},
}};

constexpr std::array float_functions{"sdot", "sdsdot", "sasum", "scasum", "snrm2", "scnrm2", "scabs1"};

}  // namespace

Library Library::load(const std::filesystem::path& file) {
  if (!file.empty()) {
    try {
      return Library(file.string());
    } catch (const Error& error) {
      throw Error(Status::failed, "BALLAST_SYSTEM_BLAS=\"{}\" cannot be used: {}", file.string(), error.what());
    }
  }
  for (const std::string& candidate : files_of(KnownLibrary::cpu_blas)) {
    try {
      return Library(candidate);
    } catch (const Error&) {
      continue;
    }
  }
  throw Error(Status::failed,
              "no CPU BLAS is installed (OpenBLAS, BLIS, MKL or another {}); BALLAST_SYSTEM_BLAS can name one",
              this_system.blas_file);
}

Library::Library(const std::string& file) : handle_(DynamicLibrary::load(file.c_str())) {
  if (!handle_) throw Error(Status::failed, "{}", DynamicLibrary::last_failure());
  // The search covers a library's dependencies, so this also finds one that merely forwards to Ballast.
  if (handle_.symbol("ballast_plugin_entry") != nullptr) throw Error(Status::failed, "it is Ballast itself");
  for (const Spelling spelling : all_spellings) {
    spelling_ = spelling;
    if (symbol("isamax") != nullptr) break;
  }
  void* const sasum = symbol("sasum");
  lacks_float_functions_ = sasum != nullptr && returns_float_as_double(sasum);
  for (std::size_t row = 0; row < fortran_names.size(); ++row) {
    for (std::size_t precision = 0; precision < fortran_names[row].size(); ++precision) {
      const std::string_view name = fortran_names[row][precision];
      if (!name.empty()) routines_[row][precision] = symbol(name);
    }
  }
  void* const isamax = routine(Routine::iamax, Type::float32);
  const char* const origin = file_containing(isamax);
  if (origin == nullptr) throw Error(Status::failed, "it is not a BLAS: it lacks isamax_");
  path_ = origin;
  if (!has_wide_integers()) learn_conventions();
  drop_scasum_if_wrong();
}

void* Library::symbol(std::string_view routine) const {
  if (lacks_float_functions_ && std::ranges::count(float_functions, routine) != 0) return nullptr;
  return real_routine(handle_.symbol(spelling_.of_fortran(routine)));
}

void Library::learn_conventions() {
  if (!takes_narrow_integers(routine(Routine::iamax, Type::float32)))
    throw Error(Status::failed, "it takes 64-bit integers, and a build with 32-bit ones is needed");
  const auto returns_by_argument = [&](Type type) {
    void* const dot = routine(Routine::dotc, type);
    return dot != nullptr && ballast::returns_complex_by_argument(dot);
  };
  cdot_returns_by_argument_ = returns_by_argument(Type::complex64);
  zdot_returns_by_argument_ = returns_by_argument(Type::complex128);
}

// On some AVX-512 processors, OpenBLAS before 0.3.26 adds the first elements again in place of the last ones.
void Library::drop_scasum_if_wrong() {
  void*& scasum = routines_[static_cast<std::size_t>(Routine::asum)][static_cast<std::size_t>(Type::complex64) - 1];
  if (scasum == nullptr) return;
  constexpr Index length = 23;
  std::array<float, 2 * length> parts{};
  std::iota(parts.begin(), parts.end(), 1.0F);
  Fortran blas(*this, Type::complex64);
  blas.end_rehearsal();
  const auto given = blas.call<float>(Routine::asum, length, static_cast<void*>(parts.data()), Index{1});
  if (given != std::reduce(parts.begin(), parts.end())) scasum = nullptr;
}

void* Library::find(const char* fortran_name) const {
  const std::string_view name = fortran_name;
  if ((cdot_returns_by_argument_ && name.starts_with("cdot")) ||
      (zdot_returns_by_argument_ && name.starts_with("zdot")))
    return nullptr;
  // OpenBLAS 0.3.26 has a gemmt that leaves its output untouched for some valid sizes, so ours is built on gemm.
  if (name.find("gemmt") != std::string_view::npos) return nullptr;
  // With AVX-512, the ssum of OpenBLAS 0.3.21 is wrong from 16 elements on.
  if (name.starts_with("ssum")) return nullptr;
  if (name.starts_with("scasum") && routine(Routine::asum, Type::complex64) == nullptr) return nullptr;
  const std::size_t end = std::min(name.find('_'), name.size());
  return name.substr(end) == (has_wide_integers() ? "_64_" : "_") ? symbol(name.substr(0, end)) : nullptr;
}

}  // namespace ballast::system_blas
