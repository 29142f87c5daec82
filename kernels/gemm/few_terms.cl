// This GEMM is for a long and dense C with at most TERMS terms in each sum, where tiles would be mostly padding.
// A work-item keeps HELD_M rows of A in registers, and the group keeps `width` <= TILE_N columns of B in local memory.
// `down` work-items share the rows of a tile, and `across` such sets take its columns in rotation.
#define HELD_N 4

// One load from local memory reads a Run. A column has one more than it needs, which avoids bank conflicts.
#define RUN (16 / (int)sizeof(element))
typedef struct __attribute__((aligned(16))) {
  element at[RUN];
} Run;
typedef Run Column[TERMS / RUN + 1];

// Adjacent work-items read adjacent elements, and all loads of a pass are in flight at once.
FUNCTION void stage_columns(local Column* to, global const stored* from, InputLayout b, int k, int columns) {
  const bool along_depth = b.row_stride == 1;
  const uint shift = 32 - clz(columns - 1);
  for (uint first = get_local_id(0); first < (uint)TERMS << shift; first += 4 * THREADS) {
    element moved[4];
    EACH(pass, 8) {
      const uint e = first + pass % 4 * THREADS;
      const int p = along_depth ? e % TERMS : e >> shift, j = along_depth ? e / TERMS : e & ((1 << shift) - 1);
      if (pass < 4)
        moved[pass] = p < k && j < columns ? widen(from[p * b.row_stride + j * b.column_stride]) : from_real(0);
      if (pass >= 4 && p < TERMS && j < columns)
        to[j][p / RUN].at[p % RUN] = conjugate_if(b.conjugated, moved[pass - 4]);
    }
  }
}

// The grid is tiles x 1 x batch.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm_few_terms(
    element alpha, element beta, global written* c_data, OutputLayout c, global const stored* a_data, InputLayout a,
    global const stored* b_data, InputLayout b, int k, uint down, uint across, int width, uint tiles_n, BATCH_LISTS) {
  local Column columns[TILE_N];
  const long item = get_group_id(2);
  const long row = (long)((uint)get_group_id(0) / tiles_n) * down * HELD_M;
  const long column = (long)((uint)get_group_id(0) % tiles_n) * width;
  const Output block = output_block(alpha, beta, c_data, c, batch_lists, item, row, column, down * HELD_M, width);
  const int own_row = (uint)get_local_id(0) % down, set = (uint)get_local_id(0) / down;

  element rows[HELD_M][TERMS];
  a_data = item_of(a_data, a, batch_lists, item) + row * a.row_stride;
  EACH(i, HELD_M) {
    global const stored* from = a_data + min(own_row + i * (int)down, block.rows - 1) * a.row_stride;
    EACH(p, TERMS) rows[i][p] = p < k ? widen(from[p * a.column_stride]) : from_real(0);
  }
  stage_columns(columns, item_of(b_data, b, batch_lists, item) + column * b.column_stride, b, k, block.columns);
  EACH(i, HELD_M) EACH(p, TERMS) rows[i][p] = conjugate_if(a.conjugated, rows[i][p]);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int first = set < (int)across ? set : TILE_N; first < block.columns; first += HELD_N * across) {
    element sums[HELD_N][HELD_M], old[HELD_N][HELD_M];
    global written* const to = output_at(&block, own_row, first);
#define EACH_STORED(j, i) \
  EACH(j, HELD_N)         \
  EACH(i, HELD_M) if ((first + j * (int)across < block.columns) & (own_row + i * (int)down < block.rows))
#define STORED(j, i) to[j * across * block.column_stride + i * down]
    EACH(j, HELD_N) EACH(i, HELD_M) sums[j][i] = old[j][i] = 0;
    if (!is_zero(beta)) EACH_STORED(j, i) old[j][i] = widen_output(STORED(j, i));
    EACH(run, TERMS / RUN) if (run * RUN < k) EACH(j, HELD_N) {
      local const Run* const factors = &columns[min(first + j * (int)across, block.columns - 1)][run];
      EACH(e, RUN) EACH(i, HELD_M) sums[j][i] = multiply_add(rows[i][run * RUN + e], factors->at[e], sums[j][i]);
    }
    EACH_STORED(j, i) STORED(j, i) = narrow_output(scale(alpha, sums[j][i]) + scale(beta, old[j][i]));
  }
}
