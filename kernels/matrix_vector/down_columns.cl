// Computes y = alpha a x + beta y for a dense column-major matrix. `lanes` work-items take one chunk of rows each,
// and `slices` such sets of work-items take the columns in rotation.
// The grid's second dimension splits x into parts of `stretch` elements, and each part writes its own column of y.

FUNCTION void add_column(Chunk sum, const Chunk column, bool conjugate, element factor) {
  EACH(w, WIDTH) sum[w] = multiply_add(conjugate_if(conjugate, column[w]), factor, sum[w]);
}

// Adds one in every `slices` columns of `cols` to the sums for `count` rows from row i on.
FUNCTION void sweep(Chunk sum, global const stored* a_data, View a, long i, int count, Span cols, int slices,
                    global const stored* x_data, View x) {
  long j = cols.begin;
  for (; j + (UNROLL - 1) * slices < cols.end; j += UNROLL * slices) {
    Chunk columns[UNROLL];
    element factors[UNROLL];
    UNROLLED for (int u = 0; u < UNROLL; ++u) {
      load_chunk_part(columns[u], a_data + strided_position(a, i, j + u * slices), count);
      factors[u] = strided_element(x_data, x, j + u * slices, 0);
    }
    EACH(u, UNROLL) add_column(sum, columns[u], a.conjugate, factors[u]);
  }
  for (; j < cols.end; j += slices) {
    Chunk column;
    load_chunk_part(column, a_data + strided_position(a, i, j), count);
    add_column(sum, column, a.conjugate, strided_element(x_data, x, j, 0));
  }
}

FUNCTION void add_up(Chunk total, global const stored* a_data, View a, long i, int count, Span cols, int slices,
                     global const stored* x_data, View x) {
#if SUMS_IN_RUNS
  const long run_cols = RUN * slices;
  Chunk run, part;
  clear_chunk(run);
  for (long j = cols.begin; j < cols.end; j += run_cols) {
    clear_chunk(part);
    sweep(part, a_data, a, i, count, span(j, min(j + run_cols, cols.end)), slices, x_data, x);
    EACH(w, WIDTH) {
      run[w] += part[w];
      CARRY(element, total[w], run[w]);
    }
  }
#else
  sweep(total, a_data, a, i, count, cols, slices, x_data, x);
#endif
}

KERNEL void dense_product(long stretch, int lanes, element alpha, global const stored* a_data, View a_batch,
                          global const stored* x_data, View x_batch, element beta, global written* y_data, View y_batch,
                          BATCH_LISTS) {
  local element sums[GROUP_SIZE * WIDTH];
  const View a = batch_item(a_batch), x = batch_item(x_batch), y = batch_item(y_batch);
  const int id = get_local_id(0), lane = id & (lanes - 1), shift = popcount(lanes - 1);
  const int slice = id >> shift, slices = GROUP_SIZE >> shift, tile_rows = lanes * WIDTH;
  const long part = get_group_id(1), first = get_group_id(0) * tile_rows, i = first + lane * WIDTH;
  const Span cols = span(part * stretch + slice, min(a.cols, (part + 1) * stretch));

  Chunk sum;
  clear_chunk(sum);
  if (i + WIDTH <= a.rows) {
    add_up(sum, a_data, a, i, WIDTH, cols, slices, x_data, x);
  } else if (i < a.rows) {
    add_up(sum, a_data, a, i, (int)(a.rows - i), cols, slices, x_data, x);
  }
  UNROLLED for (int w = 0; w < WIDTH; ++w) sums[id * WIDTH + w] = sum[w];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  for (int row = id; row < tile_rows && first + row < a.rows; row += GROUP_SIZE) {
    element total = sums[row];
    for (int s = 1; s < slices; ++s) total += sums[s * tile_rows + row];
    update_element(y_data, y, first + row, part, scale(alpha, total), beta);
  }
}
