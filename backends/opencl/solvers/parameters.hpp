// The solvers' own kernels come in stages. Each stage has a ladder in each precision, like a kernel family.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "backends/opencl/model/device_info.hpp"
#include "backends/opencl/model/program.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::opencl {

enum class Stage { vectors, lu, cholesky, qr, eigen, svd };
inline constexpr std::array all_stages{Stage::vectors, Stage::lu, Stage::cholesky, Stage::qr, Stage::eigen, Stage::svd};

// The report lists a stage under this name, as a family.
constexpr std::string_view name_of(Stage stage) {
  constexpr std::array names{"solver_vectors", "lu", "cholesky", "qr", "eigen", "svd"};
  return names.at(static_cast<std::size_t>(stage));
}

// These sizes are compiled into the kernels.
struct KernelLimits {
  int group_size;
  // In Cholesky, a work-group of `leaf_group` holds `leaf_rows` rows of a strip with `leaf` columns.
  int leaf, leaf_rows, leaf_group;
  // In LU and QR, each work-item of a `panel_group` holds `panel_elements` of a panel. `widest_panel` is 0 if the
  // device gets no such kernels.
  int panel_group, panel_elements, widest_panel;
  // In the reductions, `lanes_down` neighbouring work-items read a run of a tile's column.
  int lanes_down, tile_rows, tile_cols, finished_rows;

  // Every work-group reads the partial results of all the others, so there are few.
  static constexpr int most_groups = 64;
  // A work-item holds a row of a tall strip in registers.
  static constexpr int tall_strip = 32;
  static constexpr int most_swaps = 128;
  static constexpr int swapped_columns = 4;
  static constexpr int most_held = 64;
  static constexpr int narrowest_panel = 2;

  [[nodiscard]] constexpr Index panel_rows(int width) const { return Index{panel_group} * (panel_elements / width); }
};

// These sizes are chosen for each launch, within those limits.
struct Blocks {
  // LU and QR factor this many columns without a matrix product: `strip` by panels, or `tall_strip` one at a time if
  // there are too many rows for that. With a `strip` of 0, every strip counts as tall.
  Index strip, tall_strip;
  Index leaf;        // Cholesky's strips have this many columns.
  Index reflectors;  // This many reflectors are applied as one product.
  Index held;        // The reductions hold back this many columns of updates. It is even.
  Index undivided;   // Divide and conquer gives a band of this order to the host.
  Index share;       // A work-group takes at least this many rows.
};

struct SolverParameters {
  tuning::Source source;
  KernelLimits limits;
  Blocks blocks;
};

// The self-check uses these, so that a small matrix takes every path.
inline constexpr Blocks tiny_blocks{
    .strip = 0, .tall_strip = 5, .leaf = 6, .reflectors = 12, .held = 6, .undivided = 4, .share = 9};

// Returns the rungs for this device, best first.
std::vector<SolverParameters> solver_rungs(const DeviceInfo& device, Type type);
std::string to_text(const SolverParameters& parameters);

// Each of these is built from a file in kernels/solvers.
enum class SolverSource { vectors, lu, lu_panel, cholesky, qr, qr_panel, reduction, roots };

struct SolverKernel {
  SolverSource source;
  std::string_view name;  // This must be a string literal.
  int panel_width = 0;
};

Program solver_program(const SolverKernel& kernel, Type type, const KernelLimits& limits);
int group_size_of(SolverSource source, const KernelLimits& limits);

}  // namespace ballast::opencl
