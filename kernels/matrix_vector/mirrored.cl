// Multiplies a symmetric or Hermitian matrix in full or packed storage by a vector, and reads its triangle only once.
//
// A work-group takes one square tile T of the triangle. It writes T x to one column of `parts`, and T' x to another,
// so that each element of `parts` is written once and its rows add up to the product.
#define LANES (TILE / EACH_WAY)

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

typedef struct {
  element rows[EACH_WAY], columns[EACH_WAY];
} Sums;

// The work-item's elements lie LANES apart from (top, left). Only a tile inside the triangle has them all, and the
// zeros of another must not meet an infinity in x.
FUNCTION Sums multiply_share(global const stored* a_data, View a, global const stored* x_data, View x, long top,
                             long left, bool is_inside) {
#define IS_READ(r, c) \
  (is_inside ||       \
   (r * LANES < rows && c * LANES < cols && (a.above > 0 ? (r - c) * LANES < diagonal : (r - c) * LANES > diagonal)))
  const int rows = min(a.rows - top, (long)TILE), cols = min(a.rows - left, (long)TILE);
  const int diagonal = clamp(left - top, -2L * TILE, 2L * TILE);
  element values[EACH_WAY][EACH_WAY], x_down[EACH_WAY], x_across[EACH_WAY];
  EACH(c, EACH_WAY) {
    global const stored* const column = a_data + position(a, top, left + c * LANES);
    EACH(r, EACH_WAY) values[c][r] = IS_READ(r, c) ? widen(column[r * LANES]) : ZERO;
    x_across[c] = is_inside || c * LANES < cols ? strided_element(x_data, x, left + c * LANES, 0) : ZERO;
    x_down[c] = is_inside || c * LANES < rows ? strided_element(x_data, x, top + c * LANES, 0) : ZERO;
  }
  Sums sums;
  EACH(e, EACH_WAY) sums.rows[e] = sums.columns[e] = ZERO;
  EACH(c, EACH_WAY) EACH(r, EACH_WAY) if (IS_READ(r, c)) {
    const element value = conjugate_if(a.conjugate, values[c][r]);
    sums.rows[r] = multiply_add(value, x_across[c], sums.rows[r]);
    sums.columns[c] = multiply_add(conjugate_if(a.structure == HERMITIAN, value), x_down[r], sums.columns[c]);
  }
  return sums;
}

// The matrix's rows or columns are contiguous.
KERNEL void mirrored_product(global const stored* a_data, View a_batch, global const stored* x_data, View x_batch,
                             global element* parts_data, View parts_batch, BATCH_LISTS) {
  local element shares[TILE][LANES + 1];
  const View given = batch_item(a_batch), x = batch_item(x_batch), parts = batch_item(parts_batch);
  View a = given;
  if (given.along_rows) a = mirror_image(given);
  const long2 both = place_in_triangle(get_group_id(0)), tile = a.above > 0 ? both.yx : both;
  const int id = get_local_id(0), down = id % LANES, across = id / LANES;
  const long top = tile.x * TILE + down, left = tile.y * TILE + across;
  const Sums sums = both.x != both.y && (both.x + 1) * TILE <= a.rows
                        ? multiply_share(a_data, a, x_data, x, top, left, true)
                        : multiply_share(a_data, a, x_data, x, top, left, false);
  EACH(r, EACH_WAY) shares[down + r * LANES][across] = sums.rows[r];
  element row_sum = joined(shares);
  EACH(c, EACH_WAY) shares[across + c * LANES][down] = sums.columns[c];
  const element column_sum = joined(shares);

  const long i = tile.x * TILE + id, j = tile.y * TILE + id;
  if (id >= TILE) return;
  if (i == j && i < a.rows)
    row_sum += column_sum + scale(diagonal_element(a_data, a, i), strided_element(x_data, x, i, 0));
  if (i < a.rows) parts_data[strided_position(parts, i, tile.y)] = row_sum;
  if (i != j && j < a.rows) parts_data[strided_position(parts, j, tile.x)] = column_sum;
}
