// Computes y = alpha a x + beta y for a dense row-major matrix. `lanes` work-items walk along ROWS_PER_ITEM rows
// together, and those rows share each load of x.
// The grid's second dimension splits x into parts of `stretch` elements, and each part writes its own column of y.

// Adds `count` columns, from column j on, to the sums of the rows from row i on. Rows past the end repeat the last row.
FUNCTION void add_columns(element* sums, global const stored* a_data, View a, long i, long j, int count,
                          global const stored* x_data, View x) {
  Chunk rows[ROWS_PER_ITEM], factors;
  UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) {
    load_chunk_part(rows[r], a_data + strided_position(a, min(i + r, a.rows - 1), j), count);
  }
  UNROLLED for (int w = 0; w < WIDTH; ++w) factors[w] = w < count ? strided_element(x_data, x, j + w, 0) : ZERO;
  UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) {
    UNROLLED for (int w = 0; w < WIDTH; ++w) {
      sums[r] = multiply_add(conjugate_if(a.conjugate, rows[r][w]), factors[w], sums[r]);
    }
  }
}

KERNEL void dense_product(long stretch, int lanes, element alpha, global const stored* a_data, View a_batch,
                          global const stored* x_data, View x_batch, element beta, global written* y_data, View y_batch,
                          BATCH_LISTS) {
  local element sums[ROWS_PER_ITEM][GROUP_SIZE];
  const View a = batch_item(a_batch), x = batch_item(x_batch), y = batch_item(y_batch);
  const int id = get_local_id(0), lane = id & (lanes - 1), shift = popcount(lanes - 1);
  const int row = (id >> shift) * ROWS_PER_ITEM, tile_rows = (GROUP_SIZE >> shift) * ROWS_PER_ITEM;
  const long part = get_group_id(1), first = get_group_id(0) * tile_rows, end = min(a.cols, (part + 1) * stretch);

  element own[ROWS_PER_ITEM];
  UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) own[r] = ZERO;
  long j = part * stretch + lane * WIDTH;
#if SUMS_IN_RUNS
  element totals[ROWS_PER_ITEM];
  UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) totals[r] = ZERO;
  // Each iteration of the inner loop adds WIDTH terms to each sum.
  while (j + WIDTH <= end) {
    for (int turn = 0; turn < RUN / WIDTH && j + WIDTH <= end; ++turn, j += lanes * WIDTH) {
      add_columns(own, a_data, a, first + row, j, WIDTH, x_data, x);
    }
    UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) CARRY(element, totals[r], own[r]);
  }
#else
  // Two turns at once keep more loads in flight.
  for (const int step = lanes * WIDTH; j + step + WIDTH <= end; j += 2 * step) {
    EACH(turn, 2) add_columns(own, a_data, a, first + row, j + turn * step, WIDTH, x_data, x);
  }
  for (; j + WIDTH <= end; j += lanes * WIDTH) add_columns(own, a_data, a, first + row, j, WIDTH, x_data, x);
#endif
  if (j < end) add_columns(own, a_data, a, first + row, j, (int)(end - j), x_data, x);
#if SUMS_IN_RUNS
  UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) own[r] += totals[r];
#endif
  UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) sums[r][id] = own[r];

  for (int reach = lanes / 2; reach > 0; reach /= 2) {
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (lane < reach) {
      UNROLLED for (int r = 0; r < ROWS_PER_ITEM; ++r) sums[r][id] += sums[r][id + reach];
    }
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  for (int r = id; r < tile_rows && first + r < a.rows; r += GROUP_SIZE) {
    update_element(y_data, y, first + r, part, scale(alpha, sums[r % ROWS_PER_ITEM][r / ROWS_PER_ITEM * lanes]), beta);
  }
}
