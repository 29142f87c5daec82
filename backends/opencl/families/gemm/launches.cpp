#include "backends/opencl/families/gemm/launches.hpp"

#include <limits>

#include "backends/opencl/model/plan.hpp"
#include "core/view_facts.hpp"

namespace ballast::opencl::gemm {
namespace {

// These three structs must match those in kernels/gemm/arguments.cl and entry.cl.
struct OutputLayout {
  Index m, n, offset, column_stride, batch_stride, list, lowest, highest, hermitian;
};
struct InputLayout {
  Index offset, row_stride, column_stride, batch_stride, list, conjugated;
};
struct Sharing {
  Index k, slice_depth;
  std::int32_t tile_m, tile_n, tiles_m, tiles_n, band, is_folded;
};

std::int32_t as_int(Index value) { return static_cast<std::int32_t>(value); }

OutputLayout output_layout(const View& c, PlanBuilder& builder) {
  return {.m = c.rows,
          .n = c.cols,
          .offset = c.offset,
          .column_stride = c.col_stride,
          .batch_stride = c.batch_stride,
          .list = builder.batch_list(c),
          .lowest = c.dense() || c.upper ? -c.cols : 0,
          .highest = c.dense() || !c.upper ? c.rows : 0,
          .hermitian = is_hermitian(c) ? 1 : 0};
}

InputLayout input_layout(const View& input, PlanBuilder& builder) {
  return {input.offset,       input.row_stride,          input.col_stride,
          input.batch_stride, builder.batch_list(input), input.conjugate ? 1 : 0};
}

Index launchable(Index groups) {
  if (groups > std::numeric_limits<std::int32_t>::max())
    throw Error(Status::unsupported, "{} work-groups are too many for one launch", groups);
  return groups;
}

void launch_few_terms(const Call& call, PlanBuilder& builder) {
  const View& c = call.c;
  const Index group = std::min<Index>(128, builder.device().longest_group());
  const Index sum_bytes = bytes_of(computed_type(c.type)), held_m = sum_bytes > 4 ? 1 : 2, tile_n = 512 / sum_bytes;
  const Index down = std::min(divide_up(c.rows, held_m), group), tiles_n = divide_up(c.cols, tile_n);
  Program program({"gemm/tile.cl", "gemm/arguments.cl", "gemm/few_terms.cl"}, c.type);
  program.define("THREADS", group).define("TERMS", most_few_terms).define("HELD_M", held_m).define("TILE_N", tile_n);
  builder.launch({program,
                  "gemm_few_terms",
                  {launchable(divide_up(c.rows, down * held_m) * tiles_n), 1, call.batch_count},
                  {group},
                  {Element(c.type, call.alpha), Element(c.type, call.beta), c, output_layout(c, builder), call.a,
                   input_layout(call.a, builder), call.b, input_layout(call.b, builder), as_int(call.a.cols),
                   as_int(down), as_int(group / down), as_int(tiles_n)}});
}

void launch_tiles(const Call& call, const Config& config, const Grid& grid, Way way, PlanBuilder& builder) {
  const Variant& variant = *config.variant;
  const bool is_folded = !call.c.dense() && grid.tile_m == grid.tile_n && !variant.has_flexible_tiles;
  const Index tiles = is_folded ? grid.tiles_m * (grid.tiles_m + 1) / 2 : grid.tiles_m * grid.tiles_n;
  const Index groups = launchable(tiles * variant.groups_per_tile);
  Program program = variant.program(call, config, way);
  if (variant.sums_in_output) program.reading_back();
  const View& c = call.c;
  const Sharing sharing{call.a.cols,          grid.slice_depth,     as_int(grid.tile_m), as_int(grid.tile_n),
                        as_int(grid.tiles_m), as_int(grid.tiles_n), as_int(grid.band),   is_folded ? 1 : 0};
  builder.launch({program.writing(c),
                  "gemm",
                  {groups, grid.slices, call.batch_count},
                  {variant.resources(config).work_items},
                  {Element(c.type, call.alpha), Element(c.type, call.beta), c, output_layout(c, builder), call.a,
                   input_layout(call.a, builder), call.b, input_layout(call.b, builder), sharing}});
}

// Copies the operand to scratch memory, in the same orientation, unless its lines are aligned already. Pass B
// transposed.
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
  if (way.few_terms) return launch_few_terms(call, builder);
  if (way.realigned) {
    way.aligned = true;
    call.a = with_aligned_lines(call.a, call.batch_count, config, builder);
    call.b = with_aligned_lines(call.b.transposed(), call.batch_count, config, builder).transposed();
  }
  const DeviceInfo& device = builder.device();
  const Grid grid = make_grid(call, config, way, device);
  // A half-precision C would round partial sums that are kept in it, so those go to scratch memory, as split-K's do.
  if (!way.sliced && !(config.variant->sums_in_output && is_half(config.type)))
    return launch_tiles(call, config, grid, way, builder);
  const View& c = call.c;
  View products = builder.scratch(computed_type(c.type), c.rows, c.cols, grid.slices * call.batch_count);
  products.structure = c.structure;
  products.upper = c.upper;
  const Call sliced{.a = call.a, .b = call.b, .c = products, .batch_count = call.batch_count};
  launch_tiles(sliced, config, grid, way, builder);

  const Index group = std::min<Index>(64, device.longest_group());
  builder.launch({Program({"gemm/tile.cl", "gemm/arguments.cl", "gemm/add_slices.cl"}, c.type),
                  "gemm_add_slices",
                  {divide_up(c.rows * c.cols, group), 1, call.batch_count},
                  {group},
                  {Element(c.type, call.alpha), Element(c.type, call.beta), c, output_layout(c, builder), products,
                   products.col_stride, as_int(grid.slices)}});
}

}  // namespace ballast::opencl::gemm
