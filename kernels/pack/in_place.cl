// Computes c = alpha c' in place for a square c, in one pass. A work-group takes a TILE x TILE square below the
// diagonal and its mirror image, and writes each in the other's place.
#define PASSES (TILE * TILE / GROUP_SIZE)
#define PITCH (TILE + (HALF_FORMAT ? 2 : 1))  // An odd number of words avoids bank conflicts in local memory.

FUNCTION bool is_inside(View c, long i, long j) { return i < c.rows && j < c.cols; }

FUNCTION void load_square(local stored* square, global const stored* data, View c, long i, long j, bool whole) {
  const Walk walk = walk_over(c, i, j, TILE, TILE);
  UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
    const int2 at = place_in(walk, pass);
    if (whole || is_inside(c, i + at.x, j + at.y)) square[at.y * PITCH + at.x] = data[position_in(walk, pass)];
  }
}

FUNCTION void store_image(element alpha, int conjugate, local const stored* square, global stored* data, View c, long i,
                          long j, bool whole) {
  const Walk walk = walk_over(c, i, j, TILE, TILE);
  UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
    const int2 at = place_in(walk, pass);
    if (!whole && !is_inside(c, i + at.x, j + at.y)) continue;
    data[position_in(walk, pass)] = narrow(scale(alpha, conjugate_if(conjugate, widen(square[at.x * PITCH + at.y]))));
  }
}

// Each long column of squares is paired with a short one. The grid's first dimension goes down `band` such pairs
// together, so that neighbouring squares on both sides of the diagonal share the cache. Its second indexes the bands.
KERNEL void transpose_in_place(element alpha, int conjugate, int band, global stored* data, View batch, BATCH_LISTS) {
  local stored square[TILE * PITCH], image[TILE * PITCH];
  View c = batch_item(batch);
  c.along_rows = false;  // This is always so, but a constant lets the compiler simplify the index arithmetic.
  const long tiles = (c.rows + TILE - 1) / TILE, down = (uint)get_group_id(0) / band;
  const long pair = get_group_id(1) * band + (uint)get_group_id(0) % band;
  const bool in_short = down >= tiles - pair;
  const long tile_col = in_short ? tiles - 1 - pair : pair, tile_row = in_short ? down - 1 : pair + down;
  const long i = tile_row * TILE, j = tile_col * TILE;
  // With an odd number of columns, the middle one has no partner. A square on the diagonal is its own mirror image.
  const int sides = 2 * pair >= tiles || (in_short && tile_col == pair) ? 0 : i == j ? 1 : 2;
  const bool whole = sides == 2 && i + TILE <= c.rows;

  if (whole) {
    load_square(square, data, c, i, j, true);
    load_square(image, data, c, j, i, true);
  } else {
    if (sides > 0) load_square(square, data, c, i, j, false);
    if (sides > 1) load_square(image, data, c, j, i, false);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (whole) {
    store_image(alpha, conjugate, square, data, c, j, i, true);
    store_image(alpha, conjugate, image, data, c, i, j, true);
  } else {
    if (sides > 0) store_image(alpha, conjugate, square, data, c, j, i, false);
    if (sides > 1) store_image(alpha, conjugate, image, data, c, i, j, false);
  }
}
