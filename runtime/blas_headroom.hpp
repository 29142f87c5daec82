#pragma once

#include <filesystem>

namespace ballast::host {

// OpenBLAS retries for ever when it cannot map a thread's buffer, and raises SIGINT when it cannot start a thread. This
// throws if either would happen on loading `system_blas`, or the default library if that path is empty.
void require_headroom_for_blas(const std::filesystem::path& system_blas);

}  // namespace ballast::host
