// One work-group factors a block of up to LEAF rows in local memory. The block starts at row `first` of the matrix.
// `info` is LAPACK's, and the launches after the one that sets it do nothing.
KERNEL void factor_leaf(global element* a, View block, global long* info, int first) {
  local element l[LEAF][LEAF + 1];  // The first index is the column.
  const int order = *info == 0 ? block.rows : 0;
  FOR_EACH(item, 0, order * order) {
    const int i = item % order, j = item / order;
    if (i >= j) l[j][i] = AT(a, block, i, j);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  // The diagonal keeps its squares until the end, as every work-item reads them.
  int done = 0;
  for (int j = 0; j < order; ++j) {
    const real pivot = real_part(l[j][j]);
    if (done == j && pivot > 0) ++done;
    const int below = done > j ? order - j - 1 : 0;
    FOR_EACH(i, j + 1, j + 1 + below) l[j][i] /= sqrt(pivot);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    FOR_EACH(item, 0, below * below) {
      const int i = j + 1 + item % below, c = j + 1 + item / below;
      if (i >= c) l[c][i] = multiply_add(-l[j][i], conjugated(l[j][c]), l[c][i]);
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  }

  FOR_EACH(item, 0, order * order) {
    const int i = item % order, j = item / order;
    if (i > j) AT(a, block, i, j) = l[j][i];
    if (i == j) AT(a, block, i, j) = from_real(j < done ? sqrt(real_part(l[j][j])) : real_part(l[j][j]));
  }
  if (LANE == 0 && done < order) *info = first + done + 1;
}
