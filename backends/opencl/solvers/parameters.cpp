#include "backends/opencl/solvers/parameters.hpp"

#include <fmt/core.h>

#include <bit>

namespace ballast::opencl {

std::vector<SolverParameters> solver_rungs(const DeviceInfo& device, Type type) {
  const auto rung = [&](tuning::Source source, Index largest_group, Index largest_leaf, Index strip, Index reflectors) {
    // A CPU runs a work-group on one core, where barriers are slow.
    const bool is_cpu = device.identity.kind == DeviceKind::cpu;
    const auto group_size = static_cast<int>(
        is_cpu ? 1 : std::bit_floor(static_cast<std::uint64_t>(std::min(device.longest_group(), largest_group))));
    Index leaf = largest_leaf;
    while (leaf > tiny_blocks.leaf * 2 && leaf * (leaf + 2) * bytes_of(type) > device.local_memory_bytes) leaf /= 2;
    return SolverParameters{.source = source,
                            .limits = {group_size, std::max(64 / group_size, 1), static_cast<int>(leaf)},
                            .blocks = {.strip = strip,
                                       .leaf = leaf,
                                       .reflectors = reflectors,
                                       .held = 2 * strip,
                                       .undivided = 32,
                                       .share = is_cpu ? 512 : group_size}};
  };
  return {rung(tuning::Source::vendor_default, 256, 64, KernelLimits::strip, 256),
          rung(tuning::Source::portable, 32, 16, 16, 64)};
}

Program solver_program(const char* file, Type type, const KernelLimits& limits) {
  Program program({"view.cl", "block_solve/divide.cl", "solvers/group.cl", file}, type);
  program.define("group_size", limits.group_size)
      .define("rows_each", limits.rows_each)
      .define("leaf", limits.leaf)
      .define("most_groups", KernelLimits::most_groups)
      .define("strip", KernelLimits::strip)
      .define("swapped_columns", KernelLimits::swapped_columns)
      .define("tile_cols", KernelLimits::tile_cols)
      .define("most_held", KernelLimits::most_held);
  return program;
}

std::string to_text(const SolverParameters& parameters) {
  const Blocks& blocks = parameters.blocks;
  return fmt::format("group_size={} held={} leaf={} reflectors={} strip={}", parameters.limits.group_size, blocks.held,
                     blocks.leaf, blocks.reflectors, blocks.strip);
}

}  // namespace ballast::opencl
