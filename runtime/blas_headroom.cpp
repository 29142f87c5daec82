#include "runtime/blas_headroom.hpp"

#include "core/os/conventions.hpp"
#include "core/os/headroom.hpp"
#include "core/os/library.hpp"
#include "core/os/threads.hpp"

namespace ballast::host {
namespace {

bool would_load_openblas(const std::filesystem::path& file) {
  if (DynamicLibrary::if_loaded(file.string().c_str())) return false;
  // Debian's libblas.so.3 is a link into OpenBLAS's folder.
  std::error_code ignored;
  return std::filesystem::weakly_canonical(file, ignored).string().find("openblas") != std::string::npos;
}

}  // namespace

void require_headroom_for_blas(const std::filesystem::path& system_blas) {
  if (!would_load_openblas(system_blas.empty() ? files_of(KnownLibrary::openblas).front() : system_blas.string()))
    return;
  constexpr std::uint64_t buffer_mib = 132;
  const int threads =
      limited_by_variables(usable_cores(), {"OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS", "OMP_NUM_THREADS"});
  require_headroom({.memory_mib = threads * buffer_mib, .reserved_mib = 64, .threads = threads - 1}, "load OpenBLAS");
}

}  // namespace ballast::host
