// The kernels of the GEMM family: C = alpha * A * B + beta * C.

// C's triangle is the elements with lowest <= row - column <= highest.
#define OUTPUT_ARGUMENTS                                                                               \
  long m, long n, element alpha, element beta, global element *c, long c_offset, long c_column_stride, \
      long c_batch_stride, long lowest, long highest, int hermitian

// The block of at most `rows` x `columns` elements that starts at (row, column) of one item of the batch.
FUNCTION Output output_block(OUTPUT_ARGUMENTS, long item, long row, long column, int rows, int columns) {
  const long far = INT_MAX;
  const long corner = row - column;
  Output block;
  block.first = c + c_offset + item * c_batch_stride + column * c_column_stride + row;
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

#define OUTPUT_BLOCK(item, row, column, rows, columns)                                                                 \
  output_block(m, n, alpha, beta, c, c_offset, c_column_stride, c_batch_stride, lowest, highest, hermitian, item, row, \
               column, rows, columns)

// Tiles are taken in bands of `band` rows, column by column, so that those in flight share operands in the cache.
// The columns of a triangle come from both ends in turn, so that any run of tiles holds its share of the work.
FUNCTION uint2 tile_position(uint index, uint tiles_m, uint tiles_n, uint band, bool triangle) {
  const uint first_row = index / (band * tiles_n) * band;
  const uint rows = min(band, tiles_m - first_row);
  const uint in_band = index - first_row * tiles_n;
  const uint column = in_band / rows;
  const uint folded = column % 2 ? tiles_n - 1 - column / 2 : column / 2;
  return (uint2)(first_row + in_band % rows, triangle ? folded : column);
}

// The grid is tiles x slices of k x batch. With several slices, `c` is scratch that holds a matrix for each.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm(
    OUTPUT_ARGUMENTS, global const element* a, long a_offset, long a_row_stride, long a_column_stride,
    long a_batch_stride, int a_conjugated, global const element* b, long b_offset, long b_row_stride,
    long b_column_stride, long b_batch_stride, int b_conjugated, long k, long slice_depth, int tile_m, int tile_n,
    int tiles_m, int tiles_n, int band) {
  local Workspace workspace __attribute__((aligned(128)));
  if (get_group_id(0) % GROUPS_PER_TILE != GROUPS_PER_TILE - 1) return;
  const uint2 position =
      tile_position(get_group_id(0) / GROUPS_PER_TILE, tiles_m, tiles_n, band, lowest == 0 || highest == 0);
  const long row = (long)position.x * tile_m;
  const long column = (long)position.y * tile_n;
  const long item = get_group_id(2);
  const long slice = get_group_id(1);
  const long start = slice * slice_depth;

  Tile tile;
  tile.c = OUTPUT_BLOCK(item * get_num_groups(1) + slice, row, column, tile_m, tile_n);
  if (tile.c.lowest >= tile.c.rows || tile.c.highest <= -tile.c.columns) return;
  tile.a = (Operand){a + a_offset + item * a_batch_stride + row * a_row_stride + start * a_column_stride, a_row_stride,
                     a_column_stride, tile.c.rows, a_conjugated};
  tile.b = (Operand){b + b_offset + item * b_batch_stride + column * b_column_stride + start * b_row_stride,
                     b_column_stride, b_row_stride, tile.c.columns, b_conjugated};
  tile.depth = min(k - start, slice_depth);
  multiply_tile(&tile, &workspace);
}

// Adds the slices' products in a fixed order. The grid is elements x 1 x batch.
kernel void gemm_add_slices(OUTPUT_ARGUMENTS, global const element* products, long column_stride, int slices) {
  const long index = get_global_id(0);
  const long item = get_global_id(2);
  const Output block = OUTPUT_BLOCK(item, index % m, index / m, 1, 1);
  if (!is_output(&block, 0, 0)) return;
  const long slice_stride = column_stride * n;
  products += item * slices * slice_stride + index / m * column_stride + index % m;
  element sum = 0;
#pragma unroll 16
  for (int slice = 0; slice < slices; slice++) sum += products[slice * slice_stride];
  store_sum(&block, 0, 0, sum, load_old(&block, 0, 0));
}
