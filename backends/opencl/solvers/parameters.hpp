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
  int rows_each;  // A work-item takes this many rows of a tile in the reductions.
  int leaf;       // Local memory holds a block of this order in Cholesky.

  // Every work-group reads the partial results of all the others, so there are few.
  static constexpr int most_groups = 64;
  // A work-item holds a row of a strip in registers.
  static constexpr int strip = 32;
  static constexpr int swapped_columns = 8;
  static constexpr int tile_cols = 64;
  static constexpr int most_held = 64;
};

// These sizes are chosen for each launch, within those limits.
struct Blocks {
  Index strip;       // LU and QR factor this many columns without a matrix product.
  Index leaf;        // Cholesky's recursion ends at this order.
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
inline constexpr Blocks tiny_blocks{.strip = 5, .leaf = 6, .reflectors = 12, .held = 6, .undivided = 4, .share = 9};

// Returns the rungs for this device, best first.
std::vector<SolverParameters> solver_rungs(const DeviceInfo& device, Type type);
// `file` is in kernels/solvers.
Program solver_program(const char* file, Type type, const KernelLimits& limits);
std::string to_text(const SolverParameters& parameters);

}  // namespace ballast::opencl
