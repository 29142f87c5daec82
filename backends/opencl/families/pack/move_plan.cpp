#include "backends/opencl/families/pack/move_plan.hpp"

#include "backends/opencl/families/common/kernel_view.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

constexpr Path through_scratch{0};
constexpr Path element_by_element{1};
constexpr Path by_mirror_images{2};

constexpr Index widest_band = 8;

bool has_same_places(const View& one, const View& other) {
  const auto start = [](const View& view) {
    return std::tie(view.data, view.offset, view.batch_stride, view.batch_places);
  };
  return start(one) == start(other) && one.rows == other.rows && one.cols == other.cols &&
         (one.rows == 1 || one.row_stride == other.row_stride) && (one.cols == 1 || one.col_stride == other.col_stride);
}

}  // namespace

Path choose_move(const Call& call, const PackParameters& parameters, const DeviceInfo& device) {
  const Path direct = move_paths(call, parameters, device).back();
  return has_same_places(transposes_input(call) ? call.a.transposed() : call.a, call.c) ? direct : through_scratch;
}

std::vector<Path> move_paths(const Call& call, const PackParameters& parameters, const DeviceInfo& device) {
  if (!transposes_input(call)) return {through_scratch, element_by_element};
  const Index pitch = parameters.tile + (is_half(call.type()) ? 2 : 1);
  const Index two_squares = 2 * pitch * parameters.tile * bytes_of(call.type());
  if (two_squares > device.local_memory_bytes) return {through_scratch};
  return {through_scratch, by_mirror_images};
}

bool needs_square(Path path) { return path == by_mirror_images; }

void plan_move(const Call& call, const PackParameters& parameters, Path path, PlanBuilder& builder) {
  const View& c = call.c;
  const auto scale_into = [&](const View& target, const View& source, Scalar alpha) {
    builder.add(
        {.operation = Operation::axpy, .a = source, .c = target, .alpha = alpha, .batch_count = call.batch_count});
  };
  if (path == element_by_element) return scale_into(c, call.a, call.alpha);
  if (path == through_scratch) {
    const View copy = builder.scratch(c.type, c.rows, c.cols, call.batch_count);
    scale_into(copy, call.a, call.alpha);
    return scale_into(c, copy, 1);
  }
  const Index tiles = divide_up(c.rows, parameters.tile), pairs = divide_up(tiles, 2);
  // The tiles are cut into at least two bands where possible, so that the self-check's small operands test their order.
  const Index band = std::min(divide_up(pairs, 2), widest_band);
  builder.launch({Program({"view.cl", "walk.cl", "pack/in_place.cl"}, c.type, parameters),
                  "transpose_in_place",
                  {(tiles + 1) * band, divide_up(pairs, band), call.batch_count},
                  {parameters.group_size},
                  {Element(c.type, call.alpha), as_flag(call.a.conjugate), static_cast<std::int32_t>(band), c,
                   KernelView(c, builder)}});
}

}  // namespace ballast::opencl
