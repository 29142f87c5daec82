// This is the kernel of the GEMM family. It computes C = alpha * A * B + beta * C.

#ifndef WORKSPACE_ALIGNMENT
#define WORKSPACE_ALIGNMENT 128
#endif

// The grid is tiles x split-K slices x batch. With several slices, `c_data` is scratch memory with a matrix for each.
kernel KERNEL_ATTRIBUTES __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm(
    element alpha, element beta, global written* c_data, OutputLayout c, global const stored* a_data, InputLayout a,
    global const stored* b_data, InputLayout b, Sharing grid, BATCH_LISTS) {
  local Workspace workspace __attribute__((aligned(WORKSPACE_ALIGNMENT)));
  if (get_group_id(0) % GROUPS_PER_TILE != GROUPS_PER_TILE - 1) return;
  const uint2 position = place_of_tile(get_group_id(0) / GROUPS_PER_TILE, grid, c);
  const long row = (long)position.x * grid.tile_m;
  const long column = (long)position.y * grid.tile_n;
  const long item = get_group_id(2);
  const long slice = get_group_id(1);
  const long start = slice * grid.slice_depth;

  Tile tile;
  tile.c = output_block(alpha, beta, c_data, c, batch_lists, item * get_num_groups(1) + slice, row, column, grid.tile_m,
                        grid.tile_n);
  if (misses_triangle(&tile.c)) return;
  a_data = item_of(a_data, a, batch_lists, item);
  b_data = item_of(b_data, b, batch_lists, item);
  if (!MIRRORED_A) a_data += row * a.row_stride + start * a.column_stride;
  if (!MIRRORED_B) b_data += column * b.column_stride + start * b.row_stride;
  const Mirror mirror = {(int)(MIRRORED_A ? row : column), (int)start, grid.mirror_side, grid.mirror_is_hermitian};
  tile.a = (Operand){a_data, a.row_stride, a.column_stride, tile.c.rows, (int)a.conjugated, MIRRORED_A, mirror};
  tile.b = (Operand){b_data, b.column_stride, b.row_stride, tile.c.columns, (int)b.conjugated, MIRRORED_B, mirror};
  tile.depth = min(grid.k, start + grid.slice_depth) - start;
  multiply_tile(&tile, &workspace);
}
