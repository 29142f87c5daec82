#include "backends/opencl/families/gemm/warp_loop.hpp"

#include "core/error.hpp"

namespace ballast::opencl::gemm {

using tuning::Vendor;

int generation_of_units(const DeviceInfo& device, int capability) {
  const std::string& name = device.identity.architecture;
  if (device.identity.vendor == Vendor::nvidia) return capability_asked(capability, device);
  if (device.identity.vendor == Vendor::intel) return name == "xmx8" ? 8 : name == "xmx16" ? 16 : 0;
  if (device.identity.vendor != Vendor::amd) return 0;
  if (name == "gfx90a" || name == "gfx942" || name == "gfx950") return cdna;
  // gfx117x does not have the instructions of the other gfx11.
  return name.starts_with("gfx110") || name.starts_with("gfx115") ? 11 : name.starts_with("gfx120") ? 12 : 0;
}

Index lanes_of_units(const Tiles& tiles) {
  if (tiles.vendor == Vendor::intel) return tiles.generation;
  return tiles.vendor == Vendor::amd && tiles.generation == cdna ? 64 : 32;
}

Resources loop_resources(const Tiles& tiles, Index lanes, Type stored) {
  return {.work_items = tiles.m / tiles.register_m * (tiles.n / tiles.register_n) * lanes,
          .local_bytes = tiles.stages * tiles.k * (tiles.m + tiles.n) * bytes_of(stored),
          .local_limit = tiles.vendor == Vendor::nvidia && tiles.generation >= 75
                             ? std::optional(nvidia_local_bytes(tiles.generation))
                             : std::nullopt};
}

std::optional<std::string> loop_contradiction(const Tiles& tiles, Index lanes) {
  if (!all_powers_of_two({tiles.m, tiles.n, tiles.k, tiles.register_m, tiles.register_n}))
    return "tile and register sizes must be powers of two";
  if (tiles.register_m > tiles.m || tiles.register_n > tiles.n) return "the register sizes must not exceed the tile's";
  const Index copied = tiles.m / tiles.register_m * (tiles.n / tiles.register_n) * lanes * tiles.copy_width;
  if (copied < std::max({tiles.m, tiles.n, tiles.k}) || copied > std::min(tiles.m, tiles.n) * tiles.k)
    return fmt::format("the work-items copy {} elements at once, which must be from a line to a step of the tile",
                       copied);
  return std::nullopt;
}

Program loop_on_units(const Tiles& tiles, Type stored) {
  Program program({"gemm/tile.cl", "gemm/warp_units/stage.cl"}, stored);
  if (tiles.vendor == Vendor::amd) {
    program.followed_by({"gemm/warp_units/amd_instructions.cl", "gemm/warp_units/amd.cl"});
    program.define("GFX", tiles.generation);
  } else if (tiles.vendor == Vendor::intel) {
    program.followed_by({"gemm/warp_units/intel_instructions.cl", "gemm/warp_units/intel.cl"});
    program.define("SUB_GROUP", tiles.generation);
  } else {
    program.followed_by({"gemm/ptx.cl", "gemm/warp_units/nvidia_instructions.cl", "gemm/warp_units/nvidia.cl"});
    program.define("CAPABILITY", tiles.generation >= 100 ? 100 : tiles.generation >= 80 ? 80 : 75);
  }
  return program.followed_by({"gemm/warp_units/fetch.cl", "gemm/warp_units/loop.cl"});
}

}  // namespace ballast::opencl::gemm
