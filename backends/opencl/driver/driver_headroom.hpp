// A driver that runs out of memory, threads, files or disk space aborts or hangs. These checks throw an Error before
// that happens, and no kernel is blamed for it.
#pragma once

#include <string_view>

namespace ballast::opencl {

void require_headroom_to_start();
void require_headroom_to_build();
// Checks the free disk space for a driver that writes files during a build, as PoCL does.
void require_disk_to_build(std::string_view platform);

}  // namespace ballast::opencl
