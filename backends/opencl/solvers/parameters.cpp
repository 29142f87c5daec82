#include "backends/opencl/solvers/parameters.hpp"

#include <fmt/format.h>

#include <bit>

namespace ballast::opencl {
namespace {

int power_of_two_within(Index limit) { return static_cast<int>(std::bit_floor(static_cast<std::uint64_t>(limit))); }

// A CPU runs a work-group on one core, where barriers are slow.
KernelLimits serial_limits(int leaf) {
  return {.group_size = 1,
          .leaf = leaf,
          .leaf_rows = 256,
          .leaf_group = 1,
          .lanes_down = 1,
          .tile_rows = 64,
          .tile_cols = 64,
          .finished_rows = 64};
}

KernelLimits portable_limits(const DeviceInfo& device) {
  if (device.identity.kind == DeviceKind::cpu || device.longest_group() < 32) return serial_limits(16);
  return {.group_size = 32,
          .leaf = 16,
          .leaf_rows = 32,
          .leaf_group = 32,
          .lanes_down = 8,
          .tile_rows = 64,
          .tile_cols = 32,
          .finished_rows = 32};
}

KernelLimits default_limits(const DeviceInfo& device, Type type) {
  if (device.identity.kind == DeviceKind::cpu || device.longest_group() < 64) return serial_limits(32);
  const int group_size = power_of_two_within(std::min<Index>(device.longest_group(), 256));
  const auto size = static_cast<int>(bytes_of(type));
  const bool is_nvidia = device.identity.vendor == tuning::Vendor::nvidia;
  // These vendors give a work-item up to 1 KiB of registers.
  const int held_bytes = is_nvidia || device.identity.vendor == tuning::Vendor::amd ? 256 : 128;
  // AMD's compiler spills the rows of a wider leaf.
  const int leaf = std::min({is_nvidia ? 64 : size > 4 ? 16 : 32, 2 * held_bytes / size, group_size / 2});
  const int panel_group = power_of_two_within(std::min<Index>(device.longest_group(), is_nvidia ? 512 : 256));
  // QR adds up a product for each column in local memory, and for one more.
  int widest_panel = 8;
  while (widest_panel > 0 && (widest_panel + 2) * panel_group * size > device.local_memory_bytes) widest_panel /= 2;
  return {.group_size = group_size,
          .leaf = leaf,
          .leaf_rows = 2 * leaf,
          .leaf_group = 2 * leaf,
          .panel_group = panel_group,
          .panel_elements = held_bytes / size,
          .widest_panel = widest_panel,
          .lanes_down = group_size / 8,
          .tile_rows = 64,
          .tile_cols = size > 8 ? 32 : 64,
          .finished_rows = 32};
}

}  // namespace

std::vector<SolverParameters> solver_rungs(const DeviceInfo& device, Type type) {
  const auto rung = [&](tuning::Source source, const KernelLimits& limits, Index tall_strip, Index reflectors) {
    // Each column of a strip has a work-group, and all of them should run at once.
    const Index strip = std::clamp(power_of_two_within(device.compute_units), 16, KernelLimits::most_swaps);
    return SolverParameters{.source = source,
                            .limits = limits,
                            .blocks = {.strip = limits.widest_panel >= KernelLimits::narrowest_panel ? strip : 0,
                                       .tall_strip = tall_strip,
                                       .leaf = limits.leaf,
                                       .reflectors = reflectors,
                                       .held = 2 * tall_strip,
                                       .undivided = limits.group_size > 32 ? 64 : 32,
                                       .share = limits.group_size == 1 ? 512 : limits.group_size}};
  };
  return {rung(tuning::Source::vendor_default, default_limits(device, type), KernelLimits::tall_strip, 256),
          rung(tuning::Source::portable, portable_limits(device), 16, 64)};
}

std::string to_text(const SolverParameters& parameters) {
  const Blocks& blocks = parameters.blocks;
  return fmt::format("group_size={} held={} leaf={} reflectors={} strip={} tall_strip={}", parameters.limits.group_size,
                     blocks.held, blocks.leaf, blocks.reflectors, blocks.strip, blocks.tall_strip);
}

int group_size_of(SolverSource source, const KernelLimits& limits) {
  if (source == SolverSource::lu_panel || source == SolverSource::qr_panel) return limits.panel_group;
  return source == SolverSource::cholesky ? limits.leaf_group : limits.group_size;
}

Program solver_program(const SolverKernel& kernel, Type type, const KernelLimits& limits) {
  const auto from = [&](const char* file) {
    return Program({"view.cl", "block_solve/divide.cl", "solvers/group.cl", file}, type)
        .define("group_size", group_size_of(kernel.source, limits));
  };
  const auto for_tall_strips = [&](const char* file) {
    return from(file).define("most_groups", KernelLimits::most_groups).define("strip", KernelLimits::tall_strip);
  };
  using enum SolverSource;
  switch (kernel.source) {
    case vectors: return from("solvers/vectors.cl");
    case roots: return from("solvers/roots.cl");
    case qr: return for_tall_strips("solvers/qr.cl");
    case lu:
      return for_tall_strips("solvers/lu.cl")
          .define("most_swaps", KernelLimits::most_swaps)
          .define("swapped_columns", KernelLimits::swapped_columns);
    case lu_panel:
    case qr_panel:
      return from("solvers/panel.cl")
          .define("is_lu", kernel.source == lu_panel ? 1 : 0)
          .define("width", kernel.panel_width)
          .define("rows_each", limits.panel_elements / kernel.panel_width);
    case cholesky:
      return from("solvers/cholesky.cl")
          .define("leaf", limits.leaf)
          .define("rows_each", limits.leaf_rows / limits.leaf_group);
    case reduction: break;
  }
  return from("solvers/reduction.cl")
      .define("lanes_down", limits.lanes_down)
      .define("tile_rows", limits.tile_rows)
      .define("tile_cols", limits.tile_cols)
      .define("finished_rows", limits.finished_rows)
      .define("most_held", KernelLimits::most_held);
}

}  // namespace ballast::opencl
