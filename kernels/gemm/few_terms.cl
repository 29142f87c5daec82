// This GEMM is for a long, thin C with few terms in each sum. Staging such small operands would take longer than
// multiplying them, so each work-item reads its factors through the cache. It computes HELD_N elements of one row.
// The grid is tiles x 1 x batch, and a tile has `lanes` work-items for each of its rows.
#define EACH_HELD(j) _Pragma("unroll") for (int j = 0; j < HELD_N; j++)

kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm_few_terms(
    element alpha, element beta, global written* c_data, OutputLayout c, global const stored* a_data, InputLayout a,
    global const stored* b_data, InputLayout b, int k, uint tile_m, uint lanes, uint tiles_n, BATCH_LISTS) {
  const long item = get_group_id(2);
  const long row = (long)((uint)get_group_id(0) / tiles_n) * tile_m;
  const long column = (long)((uint)get_group_id(0) % tiles_n) * lanes * HELD_N;
  const Output block = output_block(alpha, beta, c_data, c, batch_lists, item, row, column, tile_m, lanes * HELD_N);
  const int i = (uint)get_local_id(0) % tile_m, lane = (uint)get_local_id(0) / tile_m;
  if ((i >= block.rows) | (lane >= (int)lanes)) return;

  global const stored* left = item_of(a_data, a, batch_lists, item) + (row + i) * a.row_stride;
  global const stored* right[HELD_N];
  element sums[HELD_N], old[HELD_N];
  b_data = item_of(b_data, b, batch_lists, item) + column * b.column_stride;
  EACH_HELD(j) {
    right[j] = b_data + min(lane + j * (int)lanes, block.columns - 1) * b.column_stride;
    sums[j] = 0;
    old[j] = load_old(&block, i, lane + j * lanes);
  }
#pragma unroll 4
  for (int p = 0; p < k; p++) {
    const element factor = conjugate_if(a.conjugated, widen(left[p * a.column_stride]));
    EACH_HELD(j) sums[j] = multiply_add(factor, conjugate_if(b.conjugated, widen(right[j][p * b.row_stride])), sums[j]);
  }
  EACH_HELD(j) store_sum(&block, i, lane + j * lanes, sums[j], old[j]);
}
