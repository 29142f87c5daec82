// Adds the launches of one product to a plan. Their arguments must match the kernels in kernels/gemm.
#pragma once

#include "backends/opencl/families/gemm/ways.hpp"

namespace ballast::opencl::gemm {

void add_launches(Call call, const Config& config, Way way, PlanBuilder& builder);

// Says which terms of its sums each tile takes. These match the values in kernels/gemm/entry.cl.
enum class Terms : std::int16_t { all, before_diagonal, on_diagonal, after_diagonal };

struct Selection {
  Terms terms = Terms::all;
  bool of_b = false;  // The diagonal is that of B, and not of A.
};

// With several slices, call.c is the first of a batch of matrices, which has one for each.
void launch_tiles(const Call& call, const Config& config, const Grid& grid, Way way, PlanBuilder& builder,
                  Selection selection = {});
// Computes the call from `count` products for each item, whose sum is A * B.
void add_slices(const Call& call, const View& products, Index count, PlanBuilder& builder);

}  // namespace ballast::opencl::gemm
