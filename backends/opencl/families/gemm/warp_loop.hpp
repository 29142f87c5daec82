// Describes kernels/gemm/warp_units/loop.cl, the tile loop that the variants `warp_units` and `integer` share.
#pragma once

#include "backends/opencl/families/gemm/gpu_tiles.hpp"

namespace ballast::opencl::gemm {

// This is the generation of AMD's cards with MFMA.
inline constexpr int cdna = 9;

// Returns NVIDIA's capability, AMD's major version, or the size of Intel's sub-groups. It is 0 for a device of AMD or
// Intel without matrix units, and for all other vendors.
int generation_of_units(const DeviceInfo& device, int capability);

// Returns how many work-items share one instruction of the tiles' matrix units.
Index lanes_of_units(const Tiles& tiles);
Resources loop_resources(const Tiles& tiles, Index lanes, Type stored);
std::optional<std::string> loop_contradiction(const Tiles& tiles, Index lanes);

// Returns the loop on the tiles' matrix units. The files that store its sums and launch it must follow.
Program loop_on_units(const Tiles& tiles, Type stored);

}  // namespace ballast::opencl::gemm
