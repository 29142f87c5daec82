// c = alpha inverse(a) c by substitution, for a triangle in any storage. A work-group takes one column of c, TILE_ROWS
// unknowns at a time: it subtracts what the known ones contribute, then substitutes within the square on the diagonal.
KERNEL void solve_column(element alpha, global const element* a_data, View a_batch, global element* c_data,
                         View c_batch) {
  local element sums[ROW_SUMS_SIZE], square[TILE_ROWS][TILE_ROWS + 1], solved[TILE_ROWS];
  const View a = batch_item(a_batch), c = batch_item(c_batch);
  const int id = get_local_id(0);
  const long column = get_group_id(0);
  const bool backward = a.above > 0;

  for (long done = 0; done < a.rows; done += TILE_ROWS) {
    const int count = (int)min((long)TILE_ROWS, a.rows - done);
    const long first = backward ? a.rows - done - count : done, i = first + id;
    for (int index = id; index < TILE_ROWS * TILE_ROWS; index += GROUP_SIZE) {
      const int row = a.along_rows ? index / TILE_ROWS : index % TILE_ROWS;
      const int col = a.along_rows ? index % TILE_ROWS : index / TILE_ROWS;
      if (row < count && col < count && row != col && is_stored(a, row, col)) {
        square[col][row] = -stored_element(a_data, a, first + row, first + col);
      }
    }
    const Divisor divisor = make_divisor(id < count ? diagonal_element(a_data, a, i) : ONE);
    element value = id < count ? scale(alpha, strided_element(c_data, c, i, column)) : ZERO;
    const Span known = backward ? span(first + count, a.rows) : span(0, first);
    value -= row_sums(sums, a_data, a, span(first, first + count), known, c_data, c, column);

    for (int step = 0; step < count; ++step) {
      const int next = backward ? count - 1 - step : step;
      if (id == next) solved[next] = divide(value, divisor);
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      if (id < count && id != next && is_stored(a, id, next))
        value = multiply_add(square[next][id], solved[next], value);
    }
    if (id < count) c_data[strided_position(c, i, column)] = solved[id];
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
