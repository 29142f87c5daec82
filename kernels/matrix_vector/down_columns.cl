// Computes y = alpha a x + beta y for a dense column-major matrix. COLUMN_LANES work-items take one chunk of rows each,
// and SLICES such sets of work-items take the columns in rotation.
// The grid's second dimension splits x into parts of `stretch` elements, and each part writes its own column of y.
#define SLICES (GROUP_SIZE / COLUMN_LANES)
#define TILE_ROWS (COLUMN_LANES * WIDTH)

FUNCTION Chunk add_column(Chunk sum, Chunk column, bool conjugate, element factor) {
  UNROLLED for (int w = 0; w < WIDTH; ++w) sum.at[w] =
      multiply_add(conjugate_if(conjugate, column.at[w]), factor, sum.at[w]);
  return sum;
}

// Returns the sums for `count` rows from row i on, over every SLICES-th column of `cols`.
FUNCTION Chunk sweep(global const stored* a_data, View a, long i, int count, Span cols, global const stored* x_data,
                     View x) {
  Chunk sum = zero_chunk();
  long j = cols.begin;
  for (; j + (UNROLL - 1) * SLICES < cols.end; j += UNROLL * SLICES) {
    Chunk columns[UNROLL];
    element factors[UNROLL];
    UNROLLED for (int u = 0; u < UNROLL; ++u) {
      columns[u] = load_chunk_part(a_data + strided_position(a, i, j + u * SLICES), count);
      factors[u] = strided_element(x_data, x, j + u * SLICES, 0);
    }
    UNROLLED for (int u = 0; u < UNROLL; ++u) sum = add_column(sum, columns[u], a.conjugate, factors[u]);
  }
  for (; j < cols.end; j += SLICES) {
    sum = add_column(sum, load_chunk_part(a_data + strided_position(a, i, j), count), a.conjugate,
                     strided_element(x_data, x, j, 0));
  }
  return sum;
}

FUNCTION Chunk add_up(global const stored* a_data, View a, long i, int count, Span cols, global const stored* x_data,
                      View x) {
#if SUMS_IN_RUNS
  const long run_cols = RUN * SLICES;
  Chunk total = zero_chunk(), run = zero_chunk();
  for (long j = cols.begin; j < cols.end; j += run_cols) {
    const Chunk part = sweep(a_data, a, i, count, span(j, min(j + run_cols, cols.end)), x_data, x);
    UNROLLED for (int w = 0; w < WIDTH; ++w) {
      run.at[w] += part.at[w];
      CARRY(element, total.at[w], run.at[w]);
    }
  }
  return total;
#else
  return sweep(a_data, a, i, count, cols, x_data, x);
#endif
}

KERNEL void dense_product(long stretch, element alpha, global const stored* a_data, View a_batch,
                          global const stored* x_data, View x_batch, element beta, global written* y_data, View y_batch,
                          BATCH_LISTS) {
  local element sums[SLICES][TILE_ROWS];
  const View a = batch_item(a_batch), x = batch_item(x_batch), y = batch_item(y_batch);
  const int id = get_local_id(0), lane = id % COLUMN_LANES, slice = id / COLUMN_LANES;
  const long part = get_group_id(1), first = get_group_id(0) * TILE_ROWS, i = first + lane * WIDTH;
  const Span cols = span(part * stretch + slice, min(a.cols, (part + 1) * stretch));

  Chunk sum = zero_chunk();
  if (i + WIDTH <= a.rows) {
    sum = add_up(a_data, a, i, WIDTH, cols, x_data, x);
  } else if (i < a.rows) {
    sum = add_up(a_data, a, i, (int)(a.rows - i), cols, x_data, x);
  }
  UNROLLED for (int w = 0; w < WIDTH; ++w) sums[slice][lane * WIDTH + w] = sum.at[w];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  for (int row = id; row < TILE_ROWS && first + row < a.rows; row += GROUP_SIZE) {
    element total = sums[0][row];
    for (int s = 1; s < SLICES; ++s) total += sums[s][row];
    update_element(y_data, y, first + row, part, scale(alpha, total), beta);
  }
}
