#include "backends/opencl/families/gemm/gemm_launches.hpp"

#include <limits>

#include "backends/opencl/plan/plan.hpp"

namespace ballast::opencl::gemm {
namespace {

Program files_of(Variant variant, Type type) {
  switch (variant) {
    case Variant::cpu: return {{"gemm/tile.cl", "gemm/cpu.cl", "gemm/entry.cl"}, type};
    case Variant::portable: return {{"gemm/tile.cl", "gemm/portable.cl", "gemm/held_sums.cl", "gemm/entry.cl"}, type};
    default:
      return {{"gemm/tile.cl", "gemm/ptx.cl", "gemm/matrix_units.cl", "gemm/held_sums.cl", "gemm/entry.cl"}, type};
  }
}

// Parameters that only steer the plan stay out, so that sets which differ in those share a program.
Program program_for(const Call& call, const Config& config, Way way) {
  Program program = files_of(config.variant, config.type);
  program.define("TILE_M", config.tile_m).define("TILE_K", config.tile_k);
  program.define("REGISTER_M", config.register_m).define("REGISTER_N", config.register_n);
  if (config.variant == Variant::matrix_units) {
    // Pairs along k are not neighbours in the instruction's registers for A, and moving them costs more than they save.
    program.define("PAIRED_LOADS", config.paired_loads && !along_depth(call.a) ? 1 : 0);
  } else {
    program.define("VECTOR_WIDTH", config.vector_width).define("UNROLL_K", config.unroll_k);
  }
  if (config.variant == Variant::cpu) return program;
  const bool fixed_layout = way.aligned || config.variant == Variant::matrix_units;
  program.define("TILE_N", config.tile_n).define("STAGES", config.stages).define("ALIGNED", way.aligned ? 1 : 0);
  program.define("A_ALONG_DEPTH", fixed_layout && along_depth(call.a) ? 1 : 0);
  program.define("B_ALONG_DEPTH", fixed_layout && along_depth(call.b.transposed()) ? 1 : 0);
  return program;
}

Argument as_int(Index value) { return static_cast<std::int32_t>(value); }

std::vector<Argument> output_arguments(const View& c, Scalar alpha, Scalar beta) {
  const Index lowest = c.dense() || c.upper ? -c.cols : 0;
  const Index highest = c.dense() || !c.upper ? c.rows : 0;
  return {c.rows,
          c.cols,
          Argument::element(c.type, alpha),
          Argument::element(c.type, beta),
          c,
          c.offset,
          c.col_stride,
          c.batch_stride,
          lowest,
          highest,
          as_int(c.structure == Structure::hermitian ? 1 : 0)};
}

Launch tile_products(const Call& call, const Config& config, const Grid& grid, const Program& program) {
  std::vector<Argument> arguments = output_arguments(call.c, call.alpha, call.beta);
  for (const View& input : {call.a, call.b}) {
    arguments.insert(arguments.end(), {input, input.offset, input.row_stride, input.col_stride, input.batch_stride,
                                       as_int(input.conjugate ? 1 : 0)});
  }
  arguments.insert(arguments.end(), {call.a.cols, grid.slice_depth, as_int(grid.tile_m), as_int(grid.tile_n),
                                     as_int(grid.tiles_m), as_int(grid.tiles_n), as_int(grid.band)});
  const Index groups = grid.tiles_m * grid.tiles_n * (config.variant == Variant::cpu ? 2 : 1);  // GROUPS_PER_TILE
  if (groups > std::numeric_limits<std::int32_t>::max()) {
    throw Error(Status::unsupported, "{} work-groups are too many for one launch", groups);
  }
  return {program, "gemm", {groups, grid.slices, call.batch_count}, {config.threads()}, std::move(arguments)};
}

}  // namespace

void add_launches(const Call& call, const Config& config, Way way, PlanBuilder& builder) {
  const DeviceInfo& device = builder.device();
  const Grid grid = make_grid(call, config, way, device);
  const Program program = program_for(call, config, way);
  if (!way.sliced) {
    builder.launch(tile_products(call, config, grid, program));
    return;
  }

  const View& c = call.c;
  View products = builder.scratch(c.type, c.rows, c.cols, grid.slices * call.batch_count);
  products.structure = c.structure;
  products.upper = c.upper;
  const Call sliced{.a = call.a, .b = call.b, .c = products, .batch_count = call.batch_count};
  builder.launch(tile_products(sliced, config, grid, program));

  std::vector<Argument> arguments = output_arguments(c, call.alpha, call.beta);
  arguments.insert(arguments.end(), {products, products.col_stride, as_int(grid.slices)});
  const Index group = std::min({Index{64}, device.max_group_size, device.max_group_extents[0]});
  builder.launch(
      {program, "gemm_add_slices", {divide_up(c.rows * c.cols, group), 1, call.batch_count}, {group}, arguments});
}

}  // namespace ballast::opencl::gemm
