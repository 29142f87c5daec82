// Multiplies a symmetric or Hermitian matrix in full or packed storage by a vector, and reads its triangle only once.
//
// A work-group takes one square tile T of the triangle. It writes T x to one column of `parts`, and T' x to another,
// so that each element of `parts` is written once and its rows add up to the product.
#define LANES (TILE / EACH_WAY)
#define EACH_WAY 4
#define EACH(index, count) UNROLLED for (int index = 0; index < (count); ++index)

// Returns the tile's two indices, the larger first.
FUNCTION long2 place_in_triangle(long tile) {
  long larger = (long)sqrt(2.0f * tile) + 2;
  while (larger * (larger + 1) / 2 > tile) --larger;
  return (long2)(larger, tile - larger * (larger + 1) / 2);
}

// Returns to the first TILE work-items the sum of one line of `shares` each.
FUNCTION element joined(local const element (*shares)[LANES + 1]) {
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  element sum = ZERO;
  if (get_local_id(0) < TILE) EACH(lane, LANES) sum += shares[get_local_id(0)][lane];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  return sum;
}

KERNEL void mirrored_product(global const stored* a_data, View a_batch, global const stored* x_data, View x_batch,
                             global element* parts_data, View parts_batch, BATCH_LISTS) {
  local element shares[TILE][LANES + 1];
  const View given = batch_item(a_batch), x = batch_item(x_batch), parts = batch_item(parts_batch);
  View a = given;
  if (given.along_rows) a = mirror_image(given);
  const long2 both = place_in_triangle(get_group_id(0)), tile = a.above > 0 ? both.yx : both;
  const int id = get_local_id(0), down = id % LANES, across = id / LANES;
  const long top = tile.x * TILE + down, left = tile.y * TILE + across;

  element values[EACH_WAY][EACH_WAY], x_down[EACH_WAY], x_across[EACH_WAY];
  const bool is_inside = both.x != both.y && (both.x + 1) * TILE <= a.rows;
  EACH(c, EACH_WAY) {
    const long j = left + c * LANES;
    global const stored* const column = a_data + position(a, top, j);
    EACH(r, EACH_WAY) {
      const long i = top + r * LANES;
      const bool is_read = is_inside || (i < a.rows && j < a.rows && i != j && is_stored(a, i, j));
      values[c][r] = is_read ? widen(column[r * LANES * a.row_stride]) : ZERO;
    }
    x_across[c] = j < a.rows ? strided_element(x_data, x, j, 0) : ZERO;
    x_down[c] = top + c * LANES < a.rows ? strided_element(x_data, x, top + c * LANES, 0) : ZERO;
  }

  // The zeros of a diagonal tile must not meet an infinity in x.
  element row_sums[EACH_WAY], column_sums[EACH_WAY];
  EACH(e, EACH_WAY) row_sums[e] = column_sums[e] = ZERO;
  EACH(c, EACH_WAY) EACH(r, EACH_WAY) {
    const long i = top + r * LANES, j = left + c * LANES;
    if (!is_inside && (i == j || !is_stored(a, i, j))) continue;
    const element value = conjugate_if(a.conjugate, values[c][r]);
    row_sums[r] = multiply_add(value, x_across[c], row_sums[r]);
    column_sums[c] = multiply_add(conjugate_if(a.structure == HERMITIAN, value), x_down[r], column_sums[c]);
  }
  EACH(r, EACH_WAY) shares[down + r * LANES][across] = row_sums[r];
  element row_sum = joined(shares);
  EACH(c, EACH_WAY) shares[across + c * LANES][down] = column_sums[c];
  const element column_sum = joined(shares);

  const long i = tile.x * TILE + id, j = tile.y * TILE + id;
  if (id >= TILE) return;
  if (i == j && i < a.rows)
    row_sum += column_sum + scale(diagonal_element(a_data, a, i), strided_element(x_data, x, i, 0));
  if (i < a.rows) parts_data[strided_position(parts, i, tile.y)] = row_sum;
  if (i != j && j < a.rows) parts_data[strided_position(parts, j, tile.x)] = column_sum;
}
