// Computes c = alpha a + beta c for any two storages and structures. Each TILE x TILE square passes through local
// memory, so that both matrices are accessed in memory order.
// Writing part of a memory sector is slow on a GPU. A nonzero SKEW, which is the number of elements in a sector, avoids
// that: each column of a square starts early, at a sector boundary of c, and the work-group reads SKEW extra rows.
#define PASSES (TILE * TILE / GROUP_SIZE)
#define PITCH (SKEW + TILE + 1)
#define IN_FLIGHT (GROUP_SIZE > 1 ? 4 : 1)

FUNCTION bool is_packed(View view) { return view.row_curve != 0 || view.col_curve != 0; }

FUNCTION bool holds(View view, long i, long j) {
  return i >= 0 && i < view.rows && j < view.cols && is_stored(view, i, j);
}

FUNCTION int head_start(View c, long j) { return SKEW > 0 ? (int)(strided_position(c, 0, j) & (SKEW - 1)) : 0; }

// Loads `rows` x TILE elements of a, from (i, j) on, into `tile`. It skips the elements that c does not store.
FUNCTION void fetch_rows(local element* tile, global const stored* a_data, View a, View c, long i, long j, int rows,
                         bool plain) {
  const Walk from = walk_over(a, i, j, rows, TILE);
  if (rows * TILE < GROUP_SIZE && (int)get_local_id(0) >= rows * TILE) return;
  if (plain) {
    UNROLLED for (int pass = 0; pass * GROUP_SIZE < rows * TILE; ++pass) {
      const int2 at = place_in(from, pass);
      tile[at.y * PITCH + at.x] = conjugate_if(a.conjugate, widen(a_data[position_in(from, pass)]));
    }
  } else {
    ROLLED for (int first = 0; first * GROUP_SIZE < rows * TILE; first += IN_FLIGHT) {
      element values[IN_FLIGHT];
      EACH(pass, IN_FLIGHT) {
        const int2 at = place_in(from, first + pass);
        const bool exists = (first + pass) * GROUP_SIZE < rows * TILE && holds(c, i + at.x, j + at.y);
        values[pass] = element_if(exists, a_data, a, i + at.x, j + at.y);
      }
      EACH(pass, IN_FLIGHT) if ((first + pass) * GROUP_SIZE < rows * TILE) {
        const int2 at = place_in(from, first + pass);
        tile[at.y * PITCH + at.x] = values[pass];
      }
    }
  }
}

FUNCTION void fetch_tile(local element* tile, global const stored* a_data, View a, View c, long i, long j, bool plain) {
#if SKEW > 0
  fetch_rows(tile, a_data, a, c, i - SKEW, j, SKEW, plain);
#endif
  fetch_rows(tile + SKEW, a_data, a, c, i, j, TILE, plain);
}

// Without `scales`, this is a plain copy that does no arithmetic on the values.
KERNEL void copy_tiles(int scales, element alpha, global const stored* a_data, View a_batch, element beta,
                       global stored* c_data, View c_batch, BATCH_LISTS) {
  local element tile[TILE * PITCH];
  View a = batch_item(a_batch), c = batch_item(c_batch);
  // These assignments change nothing, but as constants they let the compiler simplify the index arithmetic.
  c.along_rows = false;
  if (SKEW > 0) a.along_rows = true;
  const long tiles_down = (c.rows + SKEW + TILE - 1) / TILE, tile_col = get_group_id(0) / tiles_down;
  const long i = (get_group_id(0) - tile_col * tiles_down) * TILE, j = tile_col * TILE;
  const Span rows = span(i - SKEW, i + TILE), cols = span(j, j + TILE);
  if (is_mirrored(a) && !is_stored(a, i, j)) a = mirror_image(a);

  const bool plain = i >= SKEW && is_plain(a, rows, cols) && is_plain(c, rows, cols) && !is_packed(a) && !is_packed(c);
  // `plain` is passed as a constant, so that all the loads of a plain tile are in flight together.
  if (plain) {
    fetch_tile(tile, a_data, a, c, i, j, true);
  } else {
    fetch_tile(tile, a_data, a, c, i, j, false);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  const Walk to = walk_over(c, i, j, TILE, TILE);
  if (plain && is_zero(beta)) {
    UNROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(to, pass);
      const int early = head_start(c, j + at.y);
      const element value = tile[at.y * PITCH + SKEW + at.x - early];
      c_data[position_in(to, pass) - early] = narrow(scales ? scale(alpha, value) : value);
    }
  } else {
    ROLLED for (int pass = 0; pass < PASSES; ++pass) {
      const int2 at = place_in(to, pass);
      const int row = at.x - head_start(c, j + at.y);
      if (!holds(c, i + row, j + at.y)) continue;
      const element value = tile[at.y * PITCH + SKEW + row];
      update_element(c_data, c, i + row, j + at.y, scales ? scale(alpha, value) : value, beta);
    }
  }
}
