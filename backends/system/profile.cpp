#include "backends/system/profile.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "core/cpu_quota.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"

namespace ballast::system_blas {
namespace {

int threads_by_variables() {
  for (const char* variable :
       {"OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const char* value = std::getenv(variable);
    if (const int count = value != nullptr ? std::atoi(value) : 0; count > 0) return count;
  }
  return std::numeric_limits<int>::max();
}

}  // namespace

Profile::Profile(const std::string& path)
    : handle_(dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD)),
      count_(thread_count()),
      in_parallel_region_(reinterpret_cast<Count>(symbol("omp_in_parallel"))),
      // Libraries that were written afresh have no use for this helper of Netlib's.
      is_netlibs_(count_ == nullptr && symbol("xerbla_array_") != nullptr && symbol("ATL_buildinfo") == nullptr),
      description_(own_description()) {
  // OpenMP may have bound this thread to one of the many cores that it uses.
  const auto openmp_cores = reinterpret_cast<Count>(symbol("omp_get_num_procs"));
  const int cores = cores_within_quota(openmp_cores != nullptr ? openmp_cores() : usable_cores());
  most_threads_ = is_netlibs_ ? 1 : count_ != nullptr ? cores : std::min(cores, threads_by_variables());
}

int Profile::threads() const {
  if (in_parallel_region_ != nullptr && in_parallel_region_() != 0) return 1;
  return count_ != nullptr ? std::clamp(count_(), 1, most_threads_) : most_threads_;
}

// The search covers the library's dependencies, such as its OpenMP.
void* Profile::symbol(const std::string& name) const {
  return handle_ != nullptr ? dlsym(handle_, name.c_str()) : nullptr;
}

void* Profile::openblas_symbol(const std::string& name) const {
  for (const char* prefix : {"openblas_", "scipy_openblas_"}) {
    for (const char* suffix : {"", "64_", "_64"}) {
      if (void* const found = symbol(prefix + name + suffix)) return found;
    }
  }
  return nullptr;
}

Profile::Count Profile::thread_count() const {
  // An OpenBLAS on OpenMP takes up a new count only at its next call.
  constexpr int uses_openmp = 2;
  const auto parallel = reinterpret_cast<Count>(openblas_symbol("get_parallel"));
  void* const openmp_count = parallel != nullptr && parallel() == uses_openmp ? symbol("omp_get_max_threads") : nullptr;
  // BLIS's count may be 64 bits wide, but its low half is in the same register. It is -1 for one thread.
  for (void* count : {openmp_count, openblas_symbol("get_num_threads"), symbol("MKL_Get_Max_Threads"),
                      symbol("bli_thread_get_num_threads"), symbol("flexiblas_get_num_threads")}) {
    if (count != nullptr) return reinterpret_cast<Count>(count);
  }
  return nullptr;
}

std::string Profile::own_description() const {
  using Text = const char* (*)();
  if (const auto config = reinterpret_cast<Text>(openblas_symbol("get_config"))) return std::string(trimmed(config()));
  if (const auto version = reinterpret_cast<Text>(symbol("bli_info_get_version_str")))
    return std::string("BLIS ") + version();
  if (const auto version = reinterpret_cast<void (*)(char*, int)>(symbol("MKL_Get_Version_String"))) {
    std::array<char, 256> text{};
    version(text.data(), text.size() - 1);
    return std::string(trimmed(text.data()));
  }
  return is_netlibs_ ? "Netlib's reference BLAS" : "";
}

}  // namespace ballast::system_blas
