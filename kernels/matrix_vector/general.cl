// Computes c = alpha a b + beta c for operands of any storage and structure, as one matrix-vector product per column of
// c. It skips the elements that are zero by structure, so the cost of a band matrix is proportional to its bandwidth.
KERNEL void general_product(element alpha, global const stored* a_data, View a_batch, global const stored* b_data,
                            View b_batch, element beta, global written* c_data, View c_batch, BATCH_LISTS) {
  local element sums[2][ROW_SUMS_SIZE];
  const View a = batch_item(a_batch), b = batch_item(b_batch), c = batch_item(c_batch);
  const long tiles_down = (c.rows + TILE_ROWS - 1) / TILE_ROWS, j = get_group_id(0) / tiles_down;
  const long first = (get_group_id(0) - j * tiles_down) * TILE_ROWS;
  const Span rows = overlap(span(first, first + TILE_ROWS), stored_rows(c, j)), inner = nonzero_rows(b, j);

  // PoCL 5 aborts on a barrier within this loop.
  for (int side = 0; side < (is_mirrored(a) ? 2 : 1); ++side) {
    View part = a;
    if (side == 1) part = mirror_image(a);
    share_row_sums(sums[side], a_data, part, rows, inner, b_data, b, j);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  const long i = rows.begin + get_local_id(0);
  if (i >= rows.end) return;
  element sum = joined_row_sum(sums[0]);
  if (is_mirrored(a)) sum += joined_row_sum(sums[1]);
  if (a.structure != GENERAL && contains(inner, i))
    sum += scale(diagonal_element(a_data, a, i), element_at(b_data, b, i, j));
  update_element(c_data, c, i, j, scale(alpha, sum), beta);
}
