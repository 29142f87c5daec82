#include "backends/opencl/families/gemm/shape_classes.hpp"

#include "backends/opencl/families/gemm/gpu_tiles.hpp"
#include "backends/opencl/families/gemm/ways.hpp"
#include "core/call_facts.hpp"
#include "core/integers.hpp"

namespace ballast::opencl::gemm {
namespace {

constexpr Index large_tile = 128;

// Returns whether Hopper's large tiles for the half types repay their padding, and a copy of an unaligned operand.
bool suits_half_units(const Call& call, const DeviceInfo& device) {
  const Index m = call.c.rows, n = call.c.cols;
  if (!is_half(call.type()) || std::min(m, n) <= thin_side || !half_units_variant.is_meant_for(call.type(), device))
    return false;
  const auto is_ready = [](const View& factor, Index uses) {
    return uses > most_unaligned_uses || (std::max(factor.row_stride, factor.col_stride) | factor.offset) % 8 == 0;
  };
  // To store a tile takes about as long as 256 steps.
  const Index steps = divide_up(m, large_tile) * divide_up(n, large_tile) * (call.a.cols + 256);
  return steps >= 1024 * device.compute_units && is_ready(call.a, n) && is_ready(call.b, m) &&
         !suits_long_tiles(call, device);
}

// Over a long sum, Hopper's small tiles of complex doubles load more than its cache can serve.
bool outruns_cache(const Call& call, const DeviceInfo& device) {
  return call.type() == Type::complex128 && call.a.cols >= 2048 && std::min(call.c.rows, call.c.cols) > large_tile &&
         stored_elements(call.c) >= 7168 * device.compute_units && compute_capability(device) == 90;
}

}  // namespace

Call dense_product(Type type, Index m, Index n, Index k, bool transpose_a, bool transpose_b) {
  const auto matrix = [&](Index rows, Index cols, bool transpose) {
    if (transpose) return dense_view(type, Memory::opencl, nullptr, cols, rows, cols).transposed();
    return dense_view(type, Memory::opencl, nullptr, rows, cols, rows);
  };
  return {.a = matrix(m, k, transpose_a), .b = matrix(k, n, transpose_b), .c = matrix(m, n, false)};
}

ShapeClass class_by_shape(const Call& call, const DeviceInfo& device) {
  if (suits_half_units(call, device) || outruns_cache(call, device)) return ShapeClass::large;
  const Index k = call.a.cols;
  const Index longer_side = std::max(call.c.rows, call.c.cols);
  const Index thinnest = std::min({call.c.rows, call.c.cols, k});
  if (k >= 1024 && k >= 16 * longer_side) return ShapeClass::long_k;
  if (thinnest <= 256 && longer_side >= 1024 && longer_side >= 8 * thinnest) return ShapeClass::skinny;
  // Large tiles pay off once there are about two for each compute unit.
  const Index tiles = divide_up(stored_elements(call.c), large_tile * large_tile) * call.batch_count;
  const bool fills_device = thinnest > large_tile && 4 * tiles >= 7 * device.compute_units;
  // They must also not waste a fifth of the time on padding and on a last, partial round. The half types' large tiles
  // are so much faster that they pay even then.
  const Index launched = round_up(
      divide_up(call.c.rows, large_tile) * divide_up(call.c.cols, large_tile) * call.batch_count, device.compute_units);
  const bool is_wasteful = call.c.dense() && !is_half(call.type()) && 5 * tiles < 4 * launched;
  return fills_device && !is_wasteful ? ShapeClass::large : ShapeClass::small;
}

std::vector<Call> products_of_class(Type type, ShapeClass shape, const DeviceInfo& device) {
  // The side is the smallest power of two from 1024 up that gives each compute unit several large tiles. It is 4096
  // for 132 units.
  Index side = 1024;
  while (side * side < 4 * device.compute_units * large_tile * large_tile) side *= 2;
  const auto cube = [&](Index extent) { return dense_product(type, extent, extent, extent); };
  // On Hopper, a larger product of halves is of the class `large` unless it is thin.
  const bool only_light = half_units_variant.is_meant_for(type, device);
  const Index units = std::max<Index>(device.compute_units, 8);
  switch (shape) {
    case ShapeClass::large: return {cube(side)};
    case ShapeClass::integer:
      if (!device.may_use_integers(type)) return {};
      return {cube(device.identity.kind == DeviceKind::gpu ? side : 256)};
    case ShapeClass::long_k: return {dense_product(type, 128, 128, only_light ? 512 * units : side * side / 64)};
    case ShapeClass::skinny:
      if (only_light)
        return {dense_product(type, 2048, 64, 32 * units), dense_product(type, 2 * side, thin_side, 2 * side)};
      return {dense_product(type, 2 * side, 64, 2 * side), dense_product(type, 2 * side, 2 * side, 64)};
    default: break;
  }
  while (class_by_shape(cube(side), device) != ShapeClass::small) side /= 2;
  return {cube(side / 4), cube(side / 2), cube(side)};
}

}  // namespace ballast::opencl::gemm
