#pragma once

#include <filesystem>

namespace ballast::host {

// OpenBLAS retries for ever when it cannot map a thread's buffer, and raises SIGINT when it cannot start a thread.
// Throws if loading `system_blas`, or the usual library if that is empty, would come to either.
void require_headroom_for_blas(const std::filesystem::path& system_blas);

}  // namespace ballast::host
