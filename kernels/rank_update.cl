// Computes c = alpha x y' + beta c for vectors x and y, where ' transposes without conjugating. With `both_ways`, it
// computes the rank-2 update of mul2.
// `lanes` work-items take up to TILE_ROWS rows of UNROLL columns. Short columns need less than a work-group, whose
// other work-items then take the next ones.
#define TILE_ROWS (GROUP_SIZE * WIDTH * ROW_STEPS)

KERNEL void outer_product(int both_ways, int lanes, element alpha, global const stored* x_data, View x_batch,
                          global const stored* y_data, View y_batch, element beta, global stored* c_data, View c_batch,
                          BATCH_LISTS) {
  const View x = batch_item(x_batch), y = batch_item(y_batch), c = batch_item(c_batch);
  const int id = get_local_id(0), shift = popcount(lanes - 1);
  const long tiles_down = (c.rows + TILE_ROWS - 1) / TILE_ROWS, tile_col = get_group_id(0) / tiles_down;
  const long first_row = (get_group_id(0) - tile_col * tiles_down) * TILE_ROWS;
  const long j = (tile_col * (GROUP_SIZE >> shift) + (id >> shift)) * UNROLL;
  const Span cols = span(j, min(c.cols, j + UNROLL));
  const long end_row = min(first_row + TILE_ROWS, stored_rows(c, cols.end - 1).end);
  if (j >= c.cols || end_row <= stored_rows(c, j).begin) return;

  // These are the factors that multiply x[i] and y[i] in each column.
  const bool hermitian = both_ways && c.structure == HERMITIAN;
  element x_factor[UNROLL], y_factor[UNROLL];
  UNROLLED for (int u = 0; u < UNROLL; ++u) {
    const long col = min(j + u, c.cols - 1);
    x_factor[u] = scale(alpha, conjugate_if(hermitian, strided_element(y_data, y, col, 0)));
    y_factor[u] = both_ways ? conjugate_if(hermitian, scale(alpha, strided_element(x_data, x, col, 0))) : ZERO;
  }

  for (long i = first_row + (id & (lanes - 1)) * WIDTH; i < end_row; i += lanes * WIDTH) {
    Chunk xs, ys;
    UNROLLED for (int w = 0; w < WIDTH; ++w) {
      xs[w] = strided_element(x_data, x, min(i + w, c.rows - 1), 0);
      ys[w] = both_ways ? strided_element(y_data, y, min(i + w, c.rows - 1), 0) : ZERO;
    }
    if (is_plain(c, span(i, i + WIDTH), span(j, j + UNROLL))) {
      Chunk cs[UNROLL];
      UNROLLED for (int u = 0; u < UNROLL; ++u) {
        load_chunk_if(!is_zero(beta), cs[u], c_data + position(c, i, j + u));
      }
      UNROLLED for (int u = 0; u < UNROLL; ++u) {
        UNROLLED for (int w = 0; w < WIDTH; ++w) {
          cs[u][w] = multiply_add(xs[w], x_factor[u], scale(beta, cs[u][w]));
          if (both_ways) cs[u][w] = multiply_add(ys[w], y_factor[u], cs[u][w]);
        }
        store_chunk(c_data + position(c, i, j + u), cs[u]);
      }
    } else {
      UNROLLED for (int u = 0; u < UNROLL; ++u) {
        UNROLLED for (int w = 0; w < WIDTH; ++w) {
          if (i + w >= c.rows || j + u >= c.cols || !is_stored(c, i + w, j + u)) continue;
          update_element(c_data, c, i + w, j + u, multiply_add(xs[w], x_factor[u], multiply(ys[w], y_factor[u])), beta);
        }
      }
    }
  }
}
