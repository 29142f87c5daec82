// How trmul and trsolve come down to launches on the diagonal and products off it.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

struct BlockSolveParameters {
  int group_size;        // Work-items in a work-group.
  int block;             // The order of the largest triangle that one launch solves for several columns.
  int rows_per_item;     // The rows of the output that a work-item holds.
  int columns_per_item;  // The columns of the output that a work-item holds.
  int vector_block;      // As `block`, for a single column.

  static constexpr std::array<tuning::ParameterSpec, 5> specs{{{"group_size", 1, 1024, 64},
                                                               {"block", 2, 256, 32},
                                                               {"rows_per_item", 1, 32, 4},
                                                               {"columns_per_item", 1, 16, 2},
                                                               {"vector_block", 16, 1024, 128}}};
};

enum class TriangularMethod {
  blocks,         // a full triangle and several columns: block.cl on the diagonal, gemm off it
  column_blocks,  // a solve with a full triangle and one column: column.cl on the diagonal, matrix_vector off it
  substitution,   // a solve with a band or packed triangle: column.cl alone
  product,        // any other trmul: a mul with a copy of c
};

TriangularMethod triangular_method(const Call& call);

// The rows of the largest triangle that one launch takes, for the two methods that cut it up.
Index leaf_rows(const Call& call, const BlockSolveParameters& parameters);
// The rows and the columns of c that a work-group of block.cl takes.
Index block_rows(Operation operation, const BlockSolveParameters& parameters);
Index leaf_columns(Operation operation, const BlockSolveParameters& parameters);
// The unknowns that column.cl finds at a time.
Index substitution_rows(const BlockSolveParameters& parameters);

void plan_triangular(const Call& call, const BlockSolveParameters& parameters, PlanBuilder& builder);

}  // namespace ballast::opencl
