// The GPU variants share these helpers. A variant need not use any of them.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// Holds one set of tile sizes that the tuner starts from.
struct Tiling {
  int tile_m;
  int tile_n;
  int tile_k;
  int register_m;
  int register_n;
  int stages;
  int groups_per_unit;
};

std::vector<Parameters> with_tilings(const Parameters& base, const std::vector<Tiling>& tilings);

bool all_powers_of_two(std::initializer_list<Index> values);

// Returns the reason if the work-items cannot hold the tile in registers or cannot copy a whole row or column of it.
std::optional<std::string> tile_contradiction(const Tiles& tiles, Index work_items);

// Returns the tiles with the sizes m, n and k of a thin way. The variant then fits its registers and stages to them.
Tiles with_thin_sides(Tiles tiles, Type type, Way way);

// Defines the macros that kernels/gemm/tile.cl describes. With `fixed_layout`, the program serves only calls whose A
// and B are transposed as this one's are.
void define_tiles(Program& program, const Call& call, const Tiles& tiles, Way way, bool fixed_layout);

// Returns NVIDIA's compute capability, such as 90 for sm_90, or 0 for a device of another vendor.
int compute_capability(const DeviceInfo& device);

// Returns the capability whose instructions a parameter asks for: the device's own if it is 0 or higher.
int capability_asked(int parameter, const DeviceInfo& device);
// Returns the local memory that a work-group can have on that capability, although the driver reports 48 KiB.
Index nvidia_local_bytes(int capability);

// One of NVIDIA's asynchronous copies (cp.async) moves at most this many bytes.
inline constexpr Index widest_copy_bytes = 16;

}  // namespace ballast::opencl::gemm
