#include "runtime/blas_headroom.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

#include "core/headroom.hpp"
#include "core/threads.hpp"

namespace ballast::host {
namespace {

int openblas_threads() {
  for (const char* variable : {"OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const char* value = std::getenv(variable);
    if (const int count = value != nullptr ? std::atoi(value) : 0; count > 0) return std::min(count, usable_cores());
  }
  return usable_cores();
}

bool would_load_openblas(const std::filesystem::path& file) {
  if (void* const loaded = dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD)) {
    dlclose(loaded);
    return false;
  }
  // Debian's libblas.so.3 is a link into OpenBLAS's folder.
  std::error_code ignored;
  return std::filesystem::weakly_canonical(file, ignored).string().find("openblas") != std::string::npos;
}

}  // namespace

void require_headroom_for_blas(const std::filesystem::path& system_blas) {
  if (!would_load_openblas(system_blas.empty() ? "libopenblas.so.0" : system_blas)) return;
  constexpr std::uint64_t buffer_mib = 132;
  const int threads = openblas_threads();
  require_headroom({.memory_mib = threads * buffer_mib, .reserved_mib = 64, .threads = threads - 1}, "load OpenBLAS");
}

}  // namespace ballast::host
