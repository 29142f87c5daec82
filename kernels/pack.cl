// c = a, for any two storages and structures. Each square of TILE x TILE passes through local memory, so that both
// matrices are walked in the order in which they lie.
#define PASSES (TILE * TILE / GROUP_SIZE)

// Where the element that this item moves in one pass lies in the tile: its row is x and its column y.
FUNCTION int2 place_in_tile(int pass, bool along_rows) {
  const int index = pass * GROUP_SIZE + (int)get_local_id(0);
  return along_rows ? (int2)(index / TILE, index % TILE) : (int2)(index % TILE, index / TILE);
}

KERNEL void copy_tiles(global const element* a_data, View a_batch, global element* c_data, View c_batch) {
  local element tile[TILE][TILE + 1];
  View a = batch_item(a_batch);
  const View c = batch_item(c_batch);
  const long tiles_down = (c.rows + TILE - 1) / TILE, tile_col = get_group_id(0) / tiles_down;
  const long i = (get_group_id(0) - tile_col * tiles_down) * TILE, j = tile_col * TILE;
  const Span rows = span(i, i + TILE), cols = span(j, j + TILE);
  if (is_mirrored(a) && !is_stored(a, i, j)) a = mirror_image(a);

  const bool plain = is_plain(a, rows, cols) && is_plain(c, rows, cols);
  if (plain) {
    UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in_tile(pass, a.along_rows);
      tile[at.y][at.x] = stored_element(a_data, a, i + at.x, j + at.y);
    }
  } else {
    for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in_tile(pass, a.along_rows);
      if (j + at.y < c.cols && contains(stored_rows(c, j + at.y), i + at.x)) {
        tile[at.y][at.x] = element_at(a_data, a, i + at.x, j + at.y);
      }
    }
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  for (int pass = 0; pass < PASSES; ++pass) {
    const int2 at = place_in_tile(pass, false);
    if (plain || (j + at.y < c.cols && contains(stored_rows(c, j + at.y), i + at.x))) {
      set_element(c_data, c, i + at.x, j + at.y, tile[at.y][at.x]);
    }
  }
}
