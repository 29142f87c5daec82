// How trmul and trsolve come down to launches on the diagonal and products off it.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

enum class TriangularMethod {
  blocks,         // a full triangle and several columns: block.cl on the diagonal, gemm off it
  column_blocks,  // a solve with a full triangle and one column: column.cl on the diagonal, matrix_vector off it
  substitution,   // a solve with a band or packed triangle: column.cl alone
  product,        // any other trmul: a mul with a copy of c
};

TriangularMethod triangular_method(const Call& call);

// The rows of the largest triangle that one launch takes, for the two methods that cut it up.
Index leaf_rows(const Call& call, const Parameters& parameters);
// The rows and the columns of c that a work-group of block.cl takes.
Index block_rows(Operation operation, const Parameters& parameters);
Index leaf_columns(Operation operation, const Parameters& parameters);
// The unknowns that column.cl finds at a time.
Index substitution_rows(const Parameters& parameters);

void plan_triangular(const Call& call, const Parameters& parameters, PlanBuilder& builder);

}  // namespace ballast::opencl
