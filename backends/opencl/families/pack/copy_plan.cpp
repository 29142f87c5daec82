#include "backends/opencl/families/pack/copy_plan.hpp"

#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

constexpr Path in_squares{0};
constexpr Path skewed{1};

// A sector is the smallest unit that a GPU can write to memory without reading it first.
constexpr Index sector_bytes = 32;

Index skew_on(Path path, const PackParameters& parameters, Type type) {
  return path == skewed ? std::min<Index>(sector_bytes / bytes_of(type), parameters.tile) : 0;
}

}  // namespace

Path choose_copy(const Call& call, const PackParameters& parameters, const DeviceInfo& device) {
  const View& c = call.c;
  const Index sector = sector_bytes / bytes_of(c.type);
  const bool large = c.rows * c.cols >= large_operand && c.rows >= 4 * Index{parameters.tile};
  if (!large || ((c.offset | c.col_stride) % sector == 0 && items_are_aligned(c, call.batch_count, sector)))
    return in_squares;
  return copy_paths(call, parameters, device).back();
}

std::vector<Path> copy_paths(const Call& call, const PackParameters& parameters, const DeviceInfo& device) {
  const bool may_skew = parameters.group_size > 1 && call.a.dense() && call.c.dense() && call.c.row_stride == 1 &&
                        transposes_input(call) &&
                        copy_local_bytes(parameters, call.type(), skewed) <= device.local_memory_bytes;
  return may_skew ? std::vector{in_squares, skewed} : std::vector{in_squares};
}

void launch_copy(const Call& call, const PackParameters& parameters, PlanBuilder& builder, Path path) {
  const Type type = call.type();
  const Index tile = parameters.tile, skew = skew_on(path, parameters, type);
  const bool scales = call.operation == Operation::axpy;
  builder.launch({Program({"view.cl", "walk.cl", "pack/copy.cl"}, type, parameters).define("skew", skew),
                  "copy_tiles",
                  {divide_up(call.c.rows + skew, tile) * divide_up(call.c.cols, tile), 1, call.batch_count},
                  {parameters.group_size},
                  {as_flag(scales), Element(type, call.alpha), call.a, KernelView(call.a, builder),
                   Element(type, scales ? call.beta : 0), call.c, KernelView(call.c, builder)}});
}

Index copy_local_bytes(const PackParameters& parameters, Type type, Path path) {
  const Index tile = parameters.tile;
  return tile * (skew_on(path, parameters, type) + tile + 1) * bytes_of(computed_type(type));
}

}  // namespace ballast::opencl
