// TILE_ROWS rows of a matrix in any storage times a vector, by one work-group. SLICES items share each row.
#define SLICES (GROUP_SIZE / TILE_ROWS)
#define ROW_SUMS_SIZE (TILE_ROWS * (SLICES + 1))

// Item r gets the sum of a(i, j) x(j, column) for i = rows.begin + r, over the ordinary columns j within `inner`.
// Every item of the work-group must call it.
FUNCTION element row_sums(local element* sums, global const element* a_data, View a, Span rows, Span inner,
                          global const element* x_data, View x, long column) {
  // Neighbouring items read neighbours in memory.
  const int id = get_local_id(0);
  const int row = a.along_rows ? id / SLICES : id % TILE_ROWS, slice = a.along_rows ? id % SLICES : id / TILE_ROWS;
  const long i = rows.begin + row;
  element sum = ZERO;
  if (i < rows.end) {
    const Span cols = overlap(inner, ordinary_cols(a, i));
    long j = cols.begin + ((slice - cols.begin) & (SLICES - 1));
    if (x.structure == GENERAL) {
      for (; j + 3 * SLICES < cols.end; j += 4 * SLICES) {
        UNROLLED for (int u = 0; u < 4 * SLICES; u += SLICES) {
          sum = multiply_add(stored_element(a_data, a, i, j + u), strided_element(x_data, x, j + u, column), sum);
        }
      }
    }
    for (; j < cols.end; j += SLICES)
      sum = multiply_add(stored_element(a_data, a, i, j), element_at(x_data, x, j, column), sum);
  }
  sums[row * (SLICES + 1) + slice] = sum;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  element total = ZERO;
  if (id < TILE_ROWS) {
    for (int s = 0; s < SLICES; ++s) total += sums[id * (SLICES + 1) + s];
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  return total;
}
