#include "backends/system/profile.hpp"

#include <algorithm>
#include <array>

#include "core/os/headroom.hpp"
#include "core/os/threads.hpp"
#include "core/text.hpp"

namespace ballast::system_blas {

Profile::Profile(const std::string& path)
    : handle_(DynamicLibrary::if_loaded(path.c_str())),
      count_(thread_count()),
      in_parallel_region_(reinterpret_cast<Count>(handle_.symbol("omp_in_parallel"))),
      // Independent implementations lack xerbla_array_, which is a helper of Netlib's.
      is_netlibs_(count_ == nullptr && handle_.symbol("xerbla_array_") != nullptr &&
                  handle_.symbol("ATL_buildinfo") == nullptr),
      description_(own_description()) {
  // OpenMP may have bound this thread to one of the many cores that it uses.
  const auto openmp_cores = reinterpret_cast<Count>(handle_.symbol("omp_get_num_procs"));
  const int cores = cores_within_quota(openmp_cores != nullptr ? openmp_cores() : usable_cores());
  const auto variables = {"OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS",
                          "OMP_NUM_THREADS"};
  most_threads_ = is_netlibs_ ? 1 : count_ != nullptr ? cores : limited_by_variables(cores, variables);
}

int Profile::threads() const {
  if (in_parallel_region_ != nullptr && in_parallel_region_() != 0) return 1;
  return count_ != nullptr ? std::clamp(count_(), 1, most_threads_) : most_threads_;
}

void* Profile::openblas_symbol(const std::string& name) const {
  for (const char* prefix : {"openblas_", "scipy_openblas_"}) {
    for (const char* suffix : {"", "64_", "_64"}) {
      if (void* const found = handle_.symbol(prefix + name + suffix)) return found;
    }
  }
  return nullptr;
}

Profile::Count Profile::thread_count() const {
  // An OpenBLAS built on OpenMP picks up a new thread count only at its next call, so OpenMP is asked instead.
  constexpr int uses_openmp = 2;
  const auto parallel = reinterpret_cast<Count>(openblas_symbol("get_parallel"));
  void* const openmp_count =
      parallel != nullptr && parallel() == uses_openmp ? handle_.symbol("omp_get_max_threads") : nullptr;
  // BLIS's count may be 64 bits wide, but its low half is in the same register. It is -1 for one thread.
  for (void* count : {openmp_count, openblas_symbol("get_num_threads"), handle_.symbol("MKL_Get_Max_Threads"),
                      handle_.symbol("bli_thread_get_num_threads"), handle_.symbol("flexiblas_get_num_threads")}) {
    if (count != nullptr) return reinterpret_cast<Count>(count);
  }
  return nullptr;
}

std::string Profile::own_description() const {
  using Text = const char* (*)();
  if (const auto config = reinterpret_cast<Text>(openblas_symbol("get_config"))) return std::string(trimmed(config()));
  if (const auto version = reinterpret_cast<Text>(handle_.symbol("bli_info_get_version_str")))
    return std::string("BLIS ") + version();
  if (const auto version = reinterpret_cast<void (*)(char*, int)>(handle_.symbol("MKL_Get_Version_String"))) {
    std::array<char, 256> text{};
    version(text.data(), text.size() - 1);
    return std::string(trimmed(text.data()));
  }
  return is_netlibs_ ? "Netlib's reference BLAS" : "";
}

}  // namespace ballast::system_blas
