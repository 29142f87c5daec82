#include "backends/opencl/families/gemm/gemm_launches.hpp"

#include <limits>

#include "backends/opencl/model/plan.hpp"

#include "core/view_facts.hpp"

namespace ballast::opencl::gemm {
namespace {

Program files_of(Variant variant, Type type) {
  constexpr std::string_view tile = "gemm/tile.cl", sums = "gemm/held_sums.cl", ptx = "gemm/ptx.cl";
  constexpr std::string_view output = "gemm/output.cl", entry = "gemm/entry.cl";
  switch (variant) {
    case Variant::cpu: return {{tile, "gemm/cpu.cl", output, entry}, type};
    case Variant::portable: return {{tile, "gemm/portable.cl", sums, output, entry}, type};
    case Variant::matrix_units: return {{tile, ptx, "gemm/matrix_units.cl", sums, output, entry}, type};
    default: return {{tile, ptx, "gemm/ptx_half.cl", "gemm/half_units.cl", sums, output, entry}, type};
  }
}

// Parameters that only steer the plan stay out, so that sets which differ in those share a program.
Program program_for(const Call& call, const Config& config, Way way) {
  const Variant variant = config.variant;
  Program program = files_of(variant, config.type).writing(call.c);
  program.define("TILE_M", config.tile_m).define("TILE_K", config.tile_k);
  if (variant != Variant::half_units)
    program.define("REGISTER_M", config.register_m).define("REGISTER_N", config.register_n);
  if (variant == Variant::matrix_units) {
    // Pairs along k are not neighbours in the instruction's registers for A, and moving them costs more than they save.
    program.define("PAIRED_LOADS", config.paired_loads && !along_depth(call.a) ? 1 : 0);
  } else if (variant != Variant::half_units) {
    program.define("VECTOR_WIDTH", config.vector_width).define("UNROLL_K", config.unroll_k);
  }
  if (variant == Variant::cpu) return program.reading_back();
  if (way.aligned) program.accessing_aligned(config.copy_width);
  const bool fixed_layout = way.aligned || variant != Variant::portable;
  program.define("TILE_N", config.tile_n).define("STAGES", config.stages).define("ALIGNED", way.aligned ? 1 : 0);
  program.define("A_ALONG_DEPTH", fixed_layout && along_depth(call.a) ? 1 : 0);
  program.define("B_ALONG_DEPTH", fixed_layout && along_depth(call.b.transposed()) ? 1 : 0);
  return program;
}

Argument as_int(Index value) { return static_cast<std::int32_t>(value); }

std::vector<Argument> output_arguments(const View& c, Scalar alpha, Scalar beta, PlanBuilder& builder) {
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
          builder.batch_list(c),
          lowest,
          highest,
          as_int(c.structure == Structure::hermitian ? 1 : 0)};
}

Launch tile_products(const Call& call, const Config& config, const Grid& grid, Way way, PlanBuilder& builder) {
  std::vector<Argument> arguments = output_arguments(call.c, call.alpha, call.beta, builder);
  for (const View& input : {call.a, call.b}) {
    arguments.insert(arguments.end(), {input, input.offset, input.row_stride, input.col_stride, input.batch_stride,
                                       builder.batch_list(input), as_int(input.conjugate ? 1 : 0)});
  }
  arguments.insert(arguments.end(), {call.a.cols, grid.slice_depth, as_int(grid.tile_m), as_int(grid.tile_n),
                                     as_int(grid.tiles_m), as_int(grid.tiles_n), as_int(grid.band)});
  const Index groups = grid.tiles_m * grid.tiles_n * (config.variant == Variant::cpu ? 2 : 1);  // GROUPS_PER_TILE
  if (groups > std::numeric_limits<std::int32_t>::max()) {
    throw Error(Status::unsupported, "{} work-groups are too many for one launch", groups);
  }
  return {program_for(call, config, way),
          "gemm",
          {groups, grid.slices, call.batch_count},
          {config.threads()},
          std::move(arguments)};
}

// A copy in scratch, in the same orientation, unless the operand's lines are aligned already. Pass B transposed.
View with_aligned_lines(const View& operand, Index batch_count, const Config& config, PlanBuilder& builder) {
  if (has_aligned_lines(operand, batch_count, config)) return operand;
  const Index copies = stored_items(operand, batch_count);
  const View lines = along_depth(operand) ? operand.transposed() : operand;
  const View copy = builder.scratch(lines.type, lines.rows, lines.cols, copies);
  builder.add({.operation = Operation::copy, .a = lines, .c = copy, .batch_count = copies});
  return along_depth(operand) ? copy.transposed() : copy;
}

}  // namespace

void add_launches(Call call, const Config& config, Way way, PlanBuilder& builder) {
  if (config.variant == Variant::half_units && !std::exchange(way.aligned, true)) {
    call.a = with_aligned_lines(call.a, call.batch_count, config, builder);
    call.b = with_aligned_lines(call.b.transposed(), call.batch_count, config, builder).transposed();
  }
  const DeviceInfo& device = builder.device();
  const Grid grid = make_grid(call, config, way, device);
  // The CPU variant keeps its sums in C from one step of k to the next, which a half type would round.
  if (!way.sliced && !(config.variant == Variant::cpu && is_half(config.type))) {
    return builder.launch(tile_products(call, config, grid, way, builder));
  }
  const View& c = call.c;
  View products = builder.scratch(computed_type(c.type), c.rows, c.cols, grid.slices * call.batch_count);
  products.structure = c.structure;
  products.upper = c.upper;
  const Call sliced{.a = call.a, .b = call.b, .c = products, .batch_count = call.batch_count};
  builder.launch(tile_products(sliced, config, grid, way, builder));

  std::vector<Argument> arguments = output_arguments(c, call.alpha, call.beta, builder);
  arguments.insert(arguments.end(), {products, products.col_stride, as_int(grid.slices)});
  const Index group = std::min<Index>(64, device.longest_group());
  builder.launch({Program({"gemm/tile.cl", "gemm/output.cl", "gemm/add_slices.cl"}, c.type),
                  "gemm_add_slices",
                  {divide_up(c.rows * c.cols, group), 1, call.batch_count},
                  {group},
                  arguments});
}

}  // namespace ballast::opencl::gemm
