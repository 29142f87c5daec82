// The kernel of the GEMM family: C = alpha * A * B + beta * C.

#ifndef WORKSPACE_ALIGNMENT
#define WORKSPACE_ALIGNMENT 128
#endif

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
    OUTPUT_ARGUMENTS, global const stored* a, long a_offset, long a_row_stride, long a_column_stride,
    long a_batch_stride, long a_list, int a_conjugated, global const stored* b, long b_offset, long b_row_stride,
    long b_column_stride, long b_batch_stride, long b_list, int b_conjugated, long k, long slice_depth, int tile_m,
    int tile_n, int tiles_m, int tiles_n, int band, BATCH_LISTS) {
  local Workspace workspace __attribute__((aligned(WORKSPACE_ALIGNMENT)));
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
  a += place_in_batch(batch_lists, a_list, item) * a_batch_stride;
  b += place_in_batch(batch_lists, b_list, item) * b_batch_stride;
  tile.a = (Operand){a + a_offset + row * a_row_stride + start * a_column_stride, a_row_stride, a_column_stride,
                     tile.c.rows, a_conjugated};
  tile.b = (Operand){b + b_offset + column * b_column_stride + start * b_row_stride, b_column_stride, b_row_stride,
                     tile.c.columns, b_conjugated};
  tile.depth = min(k - start, slice_depth);
  multiply_tile(&tile, &workspace);
}
