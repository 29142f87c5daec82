// What the variants for GPUs have in common. A variant need not use any of it.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// The tile sizes that the tuner starts from.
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

// Names the broken rule, if the work-items cannot hold the tile in registers and copy it line by line.
std::optional<std::string> tile_contradiction(const Tiles& tiles, Index work_items);

// Defines the macros that kernels/gemm/tile.cl describes. With `fixed_layout`, the program serves only calls whose A
// and B are transposed as this one's are.
void define_tiles(Program& program, const Call& call, const Tiles& tiles, Way way, bool fixed_layout);

// As in 90 for NVIDIA's sm_90, and 0 for the GPUs of other vendors.
int compute_capability(const DeviceInfo& device);

// NVIDIA's asynchronous copies move up to this much.
inline constexpr Index widest_copy_bytes = 16;
// A work-group can have this much on compute capability 9.0, although the driver reports 48 KiB.
inline constexpr Index hopper_local_bytes = Index{227} * 1024;

}  // namespace ballast::opencl::gemm
