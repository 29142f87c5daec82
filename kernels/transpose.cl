// c = alpha c', for a square c, in one pass. A work-group takes a square of TILE x TILE below the diagonal and its
// mirror image, and writes each in the other's place.
#define PASSES (TILE * TILE / GROUP_SIZE)

FUNCTION bool is_inside(View c, long i, long j) { return i < c.rows && j < c.cols; }

// The grid's first dimension counts the squares down a column. Its second pairs each long column with a short one.
KERNEL void transpose_in_place(element alpha, int conjugate, global stored* data, View batch, BATCH_LISTS) {
  local stored squares[2][TILE][TILE + 1];
  const View c = batch_item(batch);
  const long tiles = (c.rows + TILE - 1) / TILE, down = get_group_id(0), pair = get_group_id(1);
  const bool in_short = down >= tiles - pair;
  const long tile_col = in_short ? tiles - 1 - pair : pair, tile_row = in_short ? down - 1 : pair + down;
  const long i = tile_row * TILE, j = tile_col * TILE;
  // The middle column of an odd number has no partner, and a square on the diagonal is its own image.
  const int sides = in_short && tile_col == pair ? 0 : i == j ? 1 : 2;

  UNROLLED for (int side = 0; side < 2; ++side) {
    const long row = side == 0 ? i : j, col = side == 0 ? j : i;
    const Walk walk = walk_over(c, row, col, TILE, TILE);
    UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(walk, pass);
      if (side < sides && is_inside(c, row + at.x, col + at.y))
        squares[side][at.y][at.x] = data[position_in(walk, pass)];
    }
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  UNROLLED for (int side = 0; side < 2; ++side) {
    const long row = side == 0 ? j : i, col = side == 0 ? i : j;
    const Walk walk = walk_over(c, row, col, TILE, TILE);
    UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(walk, pass);
      if (side >= sides || !is_inside(c, row + at.x, col + at.y)) continue;
      data[position_in(walk, pass)] = narrow(scale(alpha, conjugate_if(conjugate, widen(squares[side][at.x][at.y]))));
    }
  }
}
