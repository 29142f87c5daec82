// Defines how the matrices are passed to a kernel, and how the kernel finds its part of them.

typedef struct {
  long offset, row_stride, column_stride, batch_stride, list, conjugated;
} InputLayout;

FUNCTION global const stored* item_of(global const stored* data, InputLayout input, BATCH_LISTS, long item) {
  return data + input.offset + place_in_batch(batch_lists, input.list, item) * input.batch_stride;
}

// C's triangle consists of the elements with lowest <= row - column <= highest.
typedef struct {
  long m, n, offset, column_stride, batch_stride, list, lowest, highest, hermitian;
} OutputLayout;

// Returns the block of at most `rows` x `columns` elements that starts at (row, column) of one matrix of the batch.
FUNCTION Output output_block(element alpha, element beta, global written* data, OutputLayout c, BATCH_LISTS, long item,
                             long row, long column, int rows, int columns) {
  const long far = INT_MAX;
  const long corner = row - column;
  Output block;
  block.first =
      data + c.offset + place_in_batch(batch_lists, c.list, item) * c.batch_stride + column * c.column_stride + row;
  block.column_stride = c.column_stride;
  block.rows = at_most(c.m - row, rows);
  block.columns = at_most(c.n - column, columns);
  block.lowest = (int)clamp(c.lowest - corner, -far, far);
  block.highest = (int)clamp(c.highest - corner, -far, far);
  block.real_diagonal = (int)(c.hermitian ? clamp(-corner, -far, far) : far);
  block.alpha = alpha;
  block.beta = beta;
  return block;
}

// Describes how the product is divided among the work-groups.
typedef struct {
  long k, slice_depth;
  int tile_m, tile_n, tiles_m, tiles_n, tiles, band, is_folded;
  short mirror_side, mirror_is_hermitian;
} Sharing;

// Work-groups that have nothing to do would leave the compute units unevenly loaded. So a triangle of square tiles is
// folded into a rectangle, where each column of tiles is joined with its partner from the other end.
FUNCTION uint2 place_of_tile(uint index, Sharing grid, OutputLayout c) {
  const uint side = grid.tiles_m, extra = 1 - side % 2;
  if (!grid.is_folded)
    return tile_position(index, grid.tiles_m, grid.tiles_n, grid.band, c.lowest == 0 || c.highest == 0);
  const uint2 at = tile_position(index, side + extra, (side + 1) / 2, grid.band, false);
  const uint2 lower =
      at.x >= at.y + extra ? (uint2)(at.x - extra, at.y) : (uint2)(side - 1 - at.x, side - extra - at.y);
  return c.lowest == 0 ? lower : lower.yx;
}

FUNCTION bool misses_triangle(const Output* c) { return c->lowest >= c->rows || c->highest <= -c->columns; }
