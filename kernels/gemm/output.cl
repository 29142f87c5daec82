// How a kernel takes C, and finds a block of it.

// C's triangle is the elements with lowest <= row - column <= highest.
#define OUTPUT_ARGUMENTS                                                                               \
  long m, long n, element alpha, element beta, global written *c, long c_offset, long c_column_stride, \
      long c_batch_stride, long c_list, long lowest, long highest, int hermitian

// The block of at most `rows` x `columns` elements that starts at (row, column) of one item of the batch.
FUNCTION Output output_block(OUTPUT_ARGUMENTS, BATCH_LISTS, long item, long row, long column, int rows, int columns) {
  const long far = INT_MAX;
  const long corner = row - column;
  Output block;
  block.first =
      c + c_offset + place_in_batch(batch_lists, c_list, item) * c_batch_stride + column * c_column_stride + row;
  block.column_stride = c_column_stride;
  block.rows = at_most(m - row, rows);
  block.columns = at_most(n - column, columns);
  block.lowest = (int)clamp(lowest - corner, -far, far);
  block.highest = (int)clamp(highest - corner, -far, far);
  block.real_diagonal = (int)(hermitian ? clamp(-corner, -far, far) : far);
  block.alpha = alpha;
  block.beta = beta;
  return block;
}

#define OUTPUT_BLOCK(item, row, column, rows, columns)                                                              \
  output_block(m, n, alpha, beta, c, c_offset, c_column_stride, c_batch_stride, c_list, lowest, highest, hermitian, \
               batch_lists, item, row, column, rows, columns)
