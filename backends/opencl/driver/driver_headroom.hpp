// A starved driver aborts or hangs. These throw an Error first, which blames no kernel.
#pragma once

#include <string_view>

namespace ballast::opencl {

void require_headroom_to_start();
void require_headroom_to_build();
// For a driver that builds through files of its own.
void require_disk_to_build(std::string_view platform);

}  // namespace ballast::opencl
