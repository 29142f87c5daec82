// This is the kernel of the GEMM family. It computes C = alpha * A * B + beta * C.

#ifndef WORKSPACE_ALIGNMENT
#define WORKSPACE_ALIGNMENT 128
#endif

// A symmetric factor takes three launches. In each, a tile has the terms on one side of its square of that factor's
// diagonal, or those on the square.
enum { ALL_TERMS, BEFORE_DIAGONAL, ON_DIAGONAL, AFTER_DIAGONAL };

typedef struct {
  long start, end;
  bool is_written;
} Depths;

// Returns the steps of k that a tile takes in a slice. It has no branch, because PoCL 7 miscompiles those here.
FUNCTION Depths depths_of(Sharing grid, long slice, long row, long column) {
  const long first = slice * grid.slice_depth, last = min(grid.k, first + grid.slice_depth);
  const long corner = grid.diagonal_is_of_b ? column : row;
  const long past = corner + (grid.diagonal_is_of_b ? grid.tile_n : grid.tile_m);
  const bool before = grid.terms == BEFORE_DIAGONAL, on = grid.terms == ON_DIAGONAL,
             after = grid.terms == AFTER_DIAGONAL;
  const long start = max(first, on ? corner : after ? past : 0);
  const long end = min(on ? grid.k : last, on ? past : before ? corner : LONG_MAX);
  // The slice with the corner writes its sums on both sides, even where it has no terms.
  const Depths depths = {start, max(start, end), !((before & (first > corner)) | (after & (last <= corner)))};
  return depths;
}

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
  const Depths depths = depths_of(grid, slice, row, column);
  const long start = depths.start;

  Tile tile;
  tile.c = output_block(alpha, beta, c_data, c, batch_lists, item * get_num_groups(1) + slice, row, column, grid.tile_m,
                        grid.tile_n);
  if ((int)misses_triangle(&tile.c) | (int)!depths.is_written) return;
  a_data = item_of(a_data, a, batch_lists, item);
  b_data = item_of(b_data, b, batch_lists, item);
  tile.a = (Operand){a_data + row * a.row_stride + start * a.column_stride, a.row_stride, a.column_stride, tile.c.rows,
                     (int)a.conjugated};
  tile.b = (Operand){b_data + column * b.column_stride + start * b.row_stride, b.column_stride, b.row_stride,
                     tile.c.columns, (int)b.conjugated};
  tile.depth = depths.end - start;
  multiply_tile(&tile, &workspace);
}
