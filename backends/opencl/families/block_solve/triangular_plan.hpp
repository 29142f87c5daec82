// Splits trmul and trsolve into small triangles on the diagonal (the leaves) and matrix products off the diagonal.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

struct BlockSolveParameters {
  int group_size;        // A work-group has this many work-items.
  int block;             // One launch solves a triangle of at most this order, if c has several columns.
  int rows_per_item;     // A work-item holds this many rows of the output.
  int columns_per_item;  // A work-item holds this many columns of the output.
  int vector_block;      // This replaces `block` in the method `column_blocks`.

  static constexpr std::array<tuning::ParameterSpec, 5> specs{{{"group_size", 1, 1024, 64},
                                                               {"block", 2, 256, 32},
                                                               {"rows_per_item", 1, 32, 4},
                                                               {"columns_per_item", 1, 16, 2},
                                                               {"vector_block", 16, 1024, 128}}};
};

enum class TriangularMethod {
  blocks,         // a is in full storage and c has several columns. block.cl takes the leaves, and gemm the rest.
  sweeps,         // This solves for one column in full or packed storage, with sweep.cl.
  column_blocks,  // Smaller work-groups do that in full storage with column.cl and matrix_vector.
  substitution,   // Any other solve uses column.cl alone.
  product,        // Any other trmul runs as a mul that reads a copy of c.
};

TriangularMethod triangular_method(const Call& call, const BlockSolveParameters& parameters);

// A block of sweep.cl has three quarters of a work-group, which must make whole turns of its loop.
inline constexpr int least_sweep_group = 128;
// A larger work-group would gain nothing for its local memory.
inline Index sweep_group(const BlockSolveParameters& parameters) { return std::min(parameters.group_size, 256); }
// These return how many unknowns sweep.cl solves for between two barriers, and in one turn of its loop.
inline Index sweep_step(Type type) { return bytes_of(type) > 8 ? 4 : 8; }
inline Index sweep_turn(Type type) { return 4 * sweep_step(type); }
Index sweep_local_bytes(const BlockSolveParameters& parameters, Type type);

// Returns the largest order of a leaf, for the methods that split the triangle.
Index leaf_rows(const Call& call, const BlockSolveParameters& parameters);
// These return how many rows and columns of c one work-group of block.cl takes.
Index block_rows(Operation operation, const BlockSolveParameters& parameters);
Index leaf_columns(Operation operation, const BlockSolveParameters& parameters);
// Returns how many unknowns column.cl solves for at a time.
Index substitution_rows(const BlockSolveParameters& parameters);

void plan_triangular(const Call& call, const BlockSolveParameters& parameters, PlanBuilder& builder);

}  // namespace ballast::opencl
