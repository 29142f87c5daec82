// Copies the stored elements of a matrix between the half type and float. Both matrices are stored alike. A work-group
// takes ROWS of the stored rows of one column, and each column has `tiles` work-groups.
KERNEL void convert_tiles(int widens, long tiles, global stored* halves, View half_batch, global float* floats,
                          View float_batch, BATCH_LISTS) {
  const View narrow_view = batch_item(half_batch), wide_view = batch_item(float_batch);
  const long j = get_group_id(0) / tiles;
  const Span rows = stored_rows(narrow_view, j);
  const long first = rows.begin + (get_group_id(0) - j * tiles) * ROWS;
  for (long i = first + get_local_id(0); i < min(first + ROWS, rows.end); i += GROUP_SIZE) {
    if (widens) {
      floats[position(wide_view, i, j)] = widen(halves[position(narrow_view, i, j)]);
    } else {
      halves[position(narrow_view, i, j)] = narrow(floats[position(wide_view, i, j)]);
    }
  }
}
