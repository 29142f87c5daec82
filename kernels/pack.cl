// c = alpha a + beta c, for any two storages and structures. Each square of TILE x TILE passes through local memory, so
// that both matrices are walked in the order in which they lie.
#define PASSES (TILE * TILE / GROUP_SIZE)

FUNCTION bool is_packed(View view) { return view.row_curve != 0 || view.col_curve != 0; }
FUNCTION bool holds(View view, long i, long j) { return i < view.rows && j < view.cols && is_stored(view, i, j); }

// Without `scales` it is a copy, which changes no number.
KERNEL void copy_tiles(int scales, element alpha, global const stored* a_data, View a_batch, element beta,
                       global stored* c_data, View c_batch, BATCH_LISTS) {
  local element tile[TILE][TILE + 1];
  View a = batch_item(a_batch);
  const View c = batch_item(c_batch);
  const long tiles_down = (c.rows + TILE - 1) / TILE, tile_col = get_group_id(0) / tiles_down;
  const long i = (get_group_id(0) - tile_col * tiles_down) * TILE, j = tile_col * TILE;
  const Span rows = span(i, i + TILE), cols = span(j, j + TILE);
  if (is_mirrored(a) && !is_stored(a, i, j)) a = mirror_image(a);
  const Walk from = walk_over(a, i, j, TILE, TILE), to = walk_over(c, i, j, TILE, TILE);

  const bool plain = is_plain(a, rows, cols) && is_plain(c, rows, cols) && !is_packed(a) && !is_packed(c);
  if (plain) {
    UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(from, pass);
      tile[at.y][at.x] = conjugate_if(a.conjugate, widen(a_data[position_in(from, pass)]));
    }
  } else {
    ROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(from, pass);
      if (holds(c, i + at.x, j + at.y)) tile[at.y][at.x] = element_at(a_data, a, i + at.x, j + at.y);
    }
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  if (plain && is_zero(beta)) {
    UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(to, pass);
      c_data[position_in(to, pass)] = narrow(scales ? scale(alpha, tile[at.y][at.x]) : tile[at.y][at.x]);
    }
  } else {
    ROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(to, pass);
      if (!holds(c, i + at.x, j + at.y)) continue;
      update_element(c_data, c, i + at.x, j + at.y, scales ? scale(alpha, tile[at.y][at.x]) : tile[at.y][at.x], beta);
    }
  }
}
