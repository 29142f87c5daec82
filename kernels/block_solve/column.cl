// Computes c = alpha inverse(a) c by substitution, for a triangle in any storage. A work-group takes one column of c
// and solves for TILE_ROWS unknowns at a time. It subtracts the contribution of those already solved, and then
// substitutes within the diagonal block.
#define SQUARE_PASSES ((TILE_ROWS * TILE_ROWS + GROUP_SIZE - 1) / GROUP_SIZE)

KERNEL void solve_column(element alpha, global const element* a_data, View a_batch, global element* c_data,
                         View c_batch, BATCH_LISTS) {
  local element sums[ROW_SUMS_SIZE], square[TILE_ROWS][TILE_ROWS + 1], solved[TILE_ROWS];
  const View a = batch_item(a_batch), c = batch_item(c_batch);
  const int id = get_local_id(0);
  const long column = get_group_id(0);
  const int reach = (int)min(max(a.below, a.above), (long)TILE_ROWS);
  const bool backward = a.above > 0;
  const Walk walk = walk_over(a, 0, 0, TILE_ROWS, TILE_ROWS);

  for (long done = 0; done < a.rows; done += TILE_ROWS) {
    const int count = (int)min((long)TILE_ROWS, a.rows - done);
    const long first = backward ? a.rows - done - count : done, i = first + id;
    // These loads stay in flight while the row sums are computed.
    element fetched[SQUARE_PASSES];
    UNROLLED for (int pass = 0; pass < SQUARE_PASSES; ++pass) {
      const int2 at = place_in(walk, pass);
      const bool present = at.x < count && at.y < count && at.x != at.y && is_stored(a, at.x, at.y);
      fetched[pass] = present ? a_data[position(a, first + at.x, first + at.y)] : ZERO;
    }
    const element diagonal = id < count ? diagonal_element(a_data, a, i) : ONE;
    const element given = id < count ? c_data[strided_position(c, i, column)] : ZERO;
    const Span known = backward ? span(first + count, a.rows) : span(0, first);
    share_row_sums(sums, a_data, a, span(first, first + count), known, c_data, c, column);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int pass = 0; pass < SQUARE_PASSES; ++pass) {
      const int2 at = place_in(walk, pass);
      if (at.x < TILE_ROWS && at.y < TILE_ROWS) square[at.y][at.x] = -conjugate_if(a.conjugate, fetched[pass]);
    }
    const Divisor divisor = make_divisor(diagonal);
    element value = scale(alpha, given) - joined_row_sum(sums);

    for (int step = 0; step < count; ++step) {
      const int next = backward ? count - 1 - step : step;
      if (id == next) {
        solved[next] = divide_quickly(value, divisor);
        if (!is_finite(solved[next])) solved[next] = divide(value, diagonal);
      }
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      const int distance = backward ? next - id : id - next;
      if (id < count && distance > 0 && distance <= reach) value = multiply_add(square[next][id], solved[next], value);
    }
    if (id < count) c_data[strided_position(c, i, column)] = solved[id];
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
