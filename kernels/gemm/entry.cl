// This is the kernel of the GEMM family. It computes C = alpha * A * B + beta * C.

#ifndef WORKSPACE_ALIGNMENT
#define WORKSPACE_ALIGNMENT 128
#endif

// Describes how the product is divided among the work-groups.
typedef struct {
  long k, slice_depth;
  int tile_m, tile_n, tiles_m, tiles_n, band, is_folded;
} Sharing;

// Work-groups that have nothing to do would leave the compute units unevenly loaded. So a triangle of square tiles is
// folded into a rectangle, where each column of tiles is joined with its partner from the other end.
FUNCTION uint2 own_tile(Sharing grid, OutputLayout c) {
  const uint index = get_group_id(0) / GROUPS_PER_TILE, side = grid.tiles_m, extra = 1 - side % 2;
  if (!grid.is_folded)
    return tile_position(index, grid.tiles_m, grid.tiles_n, grid.band, c.lowest == 0 || c.highest == 0);
  const uint2 at = tile_position(index, side + extra, (side + 1) / 2, grid.band, false);
  const uint2 lower =
      at.x >= at.y + extra ? (uint2)(at.x - extra, at.y) : (uint2)(side - 1 - at.x, side - extra - at.y);
  return c.lowest == 0 ? lower : lower.yx;
}

// The grid is tiles x split-K slices x batch. With several slices, `c_data` is scratch memory with a matrix for each.
kernel KERNEL_ATTRIBUTES __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm(
    element alpha, element beta, global written* c_data, OutputLayout c, global const stored* a_data, InputLayout a,
    global const stored* b_data, InputLayout b, Sharing grid, BATCH_LISTS) {
  local Workspace workspace __attribute__((aligned(WORKSPACE_ALIGNMENT)));
  if (get_group_id(0) % GROUPS_PER_TILE != GROUPS_PER_TILE - 1) return;
  const uint2 position = own_tile(grid, c);
  const long row = (long)position.x * grid.tile_m;
  const long column = (long)position.y * grid.tile_n;
  const long item = get_group_id(2);
  const long slice = get_group_id(1);
  const long start = slice * grid.slice_depth;

  Tile tile;
  tile.c = output_block(alpha, beta, c_data, c, batch_lists, item * get_num_groups(1) + slice, row, column, grid.tile_m,
                        grid.tile_n);
  if (tile.c.lowest >= tile.c.rows || tile.c.highest <= -tile.c.columns) return;
  a_data = item_of(a_data, a, batch_lists, item);
  b_data = item_of(b_data, b, batch_lists, item);
  tile.a = (Operand){a_data + row * a.row_stride + start * a.column_stride, a.row_stride, a.column_stride, tile.c.rows,
                     (int)a.conjugated};
  tile.b = (Operand){b_data + column * b.column_stride + start * b.row_stride, b.column_stride, b.row_stride,
                     tile.c.columns, (int)b.conjugated};
  tile.depth = min(grid.k - start, grid.slice_depth);
  multiply_tile(&tile, &workspace);
}
