// The constants are a least-squares fit to 129 launches on an H200.
#include "backends/opencl/families/gemm/engine_time.hpp"

#include <cmath>

#include "backends/opencl/families/gemm/ways.hpp"
#include "core/integers.hpp"

namespace ballast::opencl::gemm {
namespace {

double real(Index count) { return static_cast<double>(count); }

// Returns the time to load an average tile's share of one step. Takes B transposed.
double loading_time(const View& operand, Index tile, Index uses, Index batch_count, const Config& config) {
  // The cache serves a line more slowly if it straddles two of its own, and more so if it starts within a sector.
  const Index bytes = 2 * (std::max(operand.row_stride, operand.col_stride) | operand.offset);
  const bool is_aligned = bytes % 128 == 0 || !is_read_in_place(operand, uses, batch_count, config);
  const double each_line = is_aligned ? 2.7e-3 : bytes % 32 == 0 ? 3.0e-3 : 3.7e-3;
  return each_line * real(operand.rows) / real(divide_up(operand.rows, tile));
}

}  // namespace

Index engine_time(const Call& call, const Config& config, Index tiles, Index slices, const DeviceInfo& device) {
  const Index m = call.c.rows, n = call.c.cols;
  const double units = real(device.compute_units), groups = real(tiles * slices), rounds = std::ceil(groups / units);
  const double depth = real(call.a.cols) / real(slices), area = real(config.tiles.m * config.tiles.n) / (256 * 128);
  const double each_load = loading_time(call.a, config.tiles.m, n, call.batch_count, config) +
                           loading_time(call.b.transposed(), config.tiles.n, m, call.batch_count, config);

  const double multiplying = rounds * depth * area;
  // Idle compute units leave the others a part of their share of the cache.
  const double loading = depth * each_load * std::sqrt(rounds * groups / units);
  const double streaming = 7.5e-3 * real(m + n) * real(call.a.cols * call.batch_count) / units;
  // Turns hide most of the time to start a tile and to store it.
  const double starts = slices == 1 && may_take_turns(call, config) ? 0.6 + 0.4 * rounds : rounds;
  const double fixed = real(config.tiles.slice_cost);
  const double adding = slices == 1 ? 0 : 1.6 * fixed + 0.02 * real(m * slices) * real(n * call.batch_count) / units;
  return std::llround(std::hypot(multiplying, loading, streaming) + starts * fixed * (0.5 + 1.1 * area) + adding);
}

}  // namespace ballast::opencl::gemm
