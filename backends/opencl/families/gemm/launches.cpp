#include "backends/opencl/families/gemm/launches.hpp"

#include <bit>
#include <limits>

#include "backends/opencl/model/plan.hpp"
#include "core/view_facts.hpp"

namespace ballast::opencl::gemm {
namespace {

// These structs must match those in kernels/gemm/arguments.cl.
struct OutputLayout {
  Index m, n, offset, column_stride, batch_stride, list, lowest, highest, hermitian;
};
struct InputLayout {
  Index offset, row_stride, column_stride, batch_stride, list, conjugated;
};
struct Sharing {
  Index k, slice_depth;
  std::int32_t tile_m, tile_n, tiles_m, tiles_n, tiles, band, is_folded;
  std::int16_t mirror_side, mirror_is_hermitian;
};

// This must match the struct in kernels/gemm/realign.cl.
struct Lines {
  Index length, count, items, stride;
  InputLayout from;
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
  // Only a longer row of A needs many columns to repay its loads. Narrow tiles keep more of C on its way.
  const Index width = call.a.cols <= 4 ? 32 : tile_n;
  const Index down = std::min(divide_up(c.rows, held_m), group), tiles_n = divide_up(c.cols, width);
  Program program({"gemm/tile.cl", "gemm/arguments.cl", "gemm/few_terms.cl"}, c.type);
  program.define("THREADS", group).define("TERMS", most_few_terms).define("HELD_M", held_m).define("TILE_N", tile_n);
  builder.launch({program,
                  "gemm_few_terms",
                  {launchable(divide_up(c.rows, down * held_m) * tiles_n), 1, call.batch_count},
                  {group},
                  {Element(c.type, call.alpha), Element(c.type, call.beta), c, output_layout(c, builder), call.a,
                   input_layout(call.a, builder), call.b, input_layout(call.b, builder), as_int(call.a.cols),
                   as_int(down), as_int(group / down), as_int(width), as_int(tiles_n)}});
}

// Replaces A and B by copies in scratch memory, in the same orientation, unless their lines are aligned already.
void realign(Call& call, const Config& config, PlanBuilder& builder) {
  const Index group = std::min<Index>(256, builder.device().longest_group());
  constexpr Index passes = 2;
  const Call given = call;
  // Takes B transposed.
  const auto replace = [&](View operand, Index uses) {
    if (is_read_in_place(operand, uses, call.batch_count, config)) return std::pair(operand, Lines{});
    const bool is_turned = along_depth(operand);
    const View from = is_turned ? operand.transposed() : operand;
    const Index items = stored_items(operand, call.batch_count);
    // All but short lines start on a line of the cache, which the matrix units' copies read faster.
    const Index cache_line = 128 / bytes_of(from.type), padded = round_up(from.rows, cache_line);
    const bool fits = padded * from.cols * items * bytes_of(from.type) <= builder.device().max_allocation_bytes;
    View copy = builder.scratch(from.type, from.rows > cache_line / 2 && fits ? padded : from.rows, from.cols, items);
    copy.rows = from.rows;
    copy.conjugate = from.conjugate;
    return std::pair(is_turned ? copy.transposed() : copy,
                     Lines{from.rows, from.cols, items, copy.col_stride, input_layout(from, builder)});
  };
  const auto [a, lines_of_a] = replace(call.a, call.c.cols);
  const auto [b, lines_of_b] = replace(call.b.transposed(), call.c.rows);
  call.a = a;
  call.b = b.transposed();
  const auto groups = [&](const Lines& lines) {
    return divide_up(lines.stride / config.tiles.copy_width * lines.count, passes * group);
  };
  builder.launch(
      {Program({"gemm/tile.cl", "gemm/arguments.cl", "gemm/realign.cl"}, call.type()).define("PASSES", passes),
       "gemm_realign",
       {launchable(groups(lines_of_a) + groups(lines_of_b)), 1, std::max(lines_of_a.items, lines_of_b.items)},
       {group},
       {given.a, lines_of_a, call.a, given.b, lines_of_b, call.b, groups(lines_of_a)}});
}

// With several slices, call.c is the first of a batch of matrices, which has one for each.
void launch_tiles(const Call& call, const Config& config, const Grid& grid, Way way, PlanBuilder& builder) {
  const Variant& variant = *config.variant;
  const bool is_folded = !call.c.dense() && grid.tile_m == grid.tile_n && !variant.has_flexible_tiles;
  const Index tiles = is_folded ? grid.tiles_m * (grid.tiles_m + 1) / 2 : grid.tiles_m * grid.tiles_n;
  const Index groups = divide_up(launchable(tiles * variant.groups_per_tile), grid.turns);
  Program program = variant.program(call, config, way);
  if (variant.sums_in_output) program.reading_back();
  const View& c = call.c;
  const View mirrored = is_mirrored(call.b) ? call.b.transposed() : call.a;
  const Sharing sharing{call.a.cols,
                        grid.slice_depth,
                        as_int(grid.tile_m),
                        as_int(grid.tile_n),
                        as_int(grid.tiles_m),
                        as_int(grid.tiles_n),
                        as_int(tiles),
                        as_int(grid.band),
                        is_folded ? 1 : 0,
                        static_cast<std::int16_t>(mirrored.upper ? -1 : 1),
                        static_cast<std::int16_t>(is_hermitian(mirrored))};
  Launch launch{program.writing(c),
                "gemm",
                {groups, grid.slices, call.batch_count},
                {variant.resources(config).work_items},
                {Element(c.type, call.alpha), Element(c.type, call.beta), c, output_layout(c, builder), call.a,
                 input_layout(call.a, builder), call.b, input_layout(call.b, builder), sharing}};
  if (const Index floats = variant.scratch_per_group / bytes_of(Type::float32); floats > 0)
    launch.arguments.append(builder.scratch(Type::float32, floats, groups * grid.slices, call.batch_count));
  builder.launch(launch);
}

// Computes the call from `count` products for each item, whose sum is A * B.
void add_slices(const Call& call, const View& products, Index count, PlanBuilder& builder) {
  const View& c = call.c;
  const DeviceInfo& device = builder.device();
  const auto group = static_cast<Index>(std::bit_floor(
      static_cast<std::uint64_t>(std::min({Index{128}, device.longest_group(), device.local_memory_bytes / 16}))));
  const Index runs = products.col_stride * c.cols * bytes_of(products.type) / 16;
  // The work-items of a small C share many slices, until they fill the device.
  Index lanes = group;
  while (lanes > 2 && 12 * group < lanes * count && runs * call.batch_count < 4 * lanes * device.compute_units)
    lanes /= 2;
  builder.launch({Program({"gemm/tile.cl", "gemm/arguments.cl", "gemm/add_slices.cl"}, c.type).define("THREADS", group),
                  "gemm_add_slices",
                  {divide_up(runs, lanes), 1, call.batch_count},
                  {group},
                  {Element(c.type, call.alpha), Element(c.type, call.beta), c, output_layout(c, builder), products,
                   products.col_stride, as_int(count), as_int(lanes)}});
}

}  // namespace

Call with_dense_factors(Call call, PlanBuilder& builder) {
  for (View* factor : {&call.a, &call.b}) {
    if (!is_mirrored(*factor)) continue;
    const View expanded = builder.scratch(factor->type, factor->rows, factor->cols);
    builder.add({.operation = Operation::copy, .a = std::exchange(*factor, expanded), .c = expanded});
  }
  return call;
}

void add_launches(Call call, const Config& config, Way way, PlanBuilder& builder) {
  if (has_mirrored_factor(call) && !config.variant->reads_mirrored) call = with_dense_factors(call, builder);
  if (way.few_terms) return launch_few_terms(call, builder);
  if (way.realigned) {
    way.aligned = true;
    realign(call, config, builder);
  }
  if (way.sliced_tail) {
    const auto [head, tail] = head_and_tail(call, config, builder.device());
    if (!head.c.empty()) add_launches(head, config, {.aligned = true, .in_turns = way.in_turns}, builder);
    return add_launches(tail, config, {.aligned = true, .sliced = true}, builder);
  }
  const Grid grid = make_grid(call, config, way, builder.device());
  // A half-precision C would round partial sums that are kept in it, so those go to scratch memory, as split-K's do.
  if (!way.sliced && !(config.variant->sums_in_output && is_half(config.type)))
    return launch_tiles(call, config, grid, way, builder);
  const View& c = call.c;
  View products = builder.scratch(computed_type(c.type), c.rows, c.cols, grid.slices * call.batch_count);
  products.structure = c.structure;
  products.upper = c.upper;
  const Call sliced{.a = call.a, .b = call.b, .c = products, .batch_count = call.batch_count};
  launch_tiles(sliced, config, grid, way, builder);
  add_slices(call, products, grid.slices, builder);
}

}  // namespace ballast::opencl::gemm
