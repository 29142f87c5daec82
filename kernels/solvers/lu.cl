// LU with partial pivoting of a strip of up to STRIP columns, one launch for each column.
//
// Rows stay where they are until the strip is done, and `positions` says where the swaps so far would have put each.
// A row that has been a pivot is never written again, so every group can read it.
typedef struct {
  real magnitude;
  int position, row;
} Candidate;

// Successive launches use the two lists in turn.
typedef struct {
  Candidate candidates[2][MOST_GROUPS];
  int pivot_rows[STRIP];
} Election;

// As in LAPACK, the first of two equal candidates wins.
FUNCTION Candidate better(Candidate x, Candidate y) {
  if (y.magnitude > x.magnitude || (y.magnitude == x.magnitude && y.position < x.position)) return y;
  return x;
}

FUNCTION Candidate group_best(Candidate own, local Candidate* room) {
  room[LANE] = own;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  for (int width = GROUP_SIZE / 2; width > 0; width /= 2) {
    if (LANE < width) room[LANE] = better(room[LANE], room[LANE + width]);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  }
  const Candidate best = room[0];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  return best;
}

// Eliminates column j, and nominates candidates for the next. With j = -1 it only nominates. The strip starts at row
// and column `first` of the matrix.
KERNEL void eliminate_column(global element* a, View strip, global Election* election, global int* positions,
                             global long* pivots, int first, int j, int share) {
  local Candidate room[GROUP_SIZE];
  local element pivot_row[STRIP];
  const Candidate nobody = {-1, 0, 0};
  Candidate pivot = nobody;
  FOR_EACH(group, 0, j < 0 ? 0 : GROUPS) pivot = better(pivot, election->candidates[j % 2][group]);
  pivot = group_best(pivot, room);
  FOR_EACH(c, 0, STRIP) pivot_row[c] = j >= 0 && c < strip.cols ? AT(a, strip, within(pivot.row, strip.rows), c) : ZERO;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  if (j >= 0 && get_global_id(0) == 0) {
    pivots[first + j] = first + pivot.position;
    election->pivot_rows[j] = pivot.row;
  }

  const element diagonal = pivot_row[max(j, 0)];
  const Divisor divisor = make_divisor(diagonal);
  Candidate best = nobody;
  FOR_OWN_ROWS(i, share, strip.rows) {
    int position = j < 0 ? i : positions[i];
    if (j >= 0) position = i == pivot.row ? j : position == j ? pivot.position : position;
    positions[i] = position;
    if (position <= j) continue;
    // Below a zero pivot there are only zeros, and nothing to eliminate.
    if (!is_zero(diagonal)) {
      const element below = AT(a, strip, i, j), quick = divide_quickly(below, divisor);
      const element multiplier = is_finite(quick) ? quick : divide(below, diagonal);
      // The loads come first, so that none waits for a store.
      element row[STRIP];
      UNROLLED for (int c = 0; c < STRIP; ++c) row[c] = j < c && c < strip.cols ? AT(a, strip, i, c) : ZERO;
      UNROLLED for (int c = 0; c < STRIP; ++c) {
        if (j < c && c < strip.cols) AT(a, strip, i, c) = multiply_add(-multiplier, pivot_row[c], row[c]);
      }
      AT(a, strip, i, j) = multiplier;
    }
    if (j + 1 == strip.cols) continue;
    // NaN counts as 0, so that there is always a winner.
    const real size = magnitude(AT(a, strip, i, j + 1));
    const Candidate own = {size > 0 ? size : 0, position, i};
    best = better(best, own);
  }
  best = group_best(best, room);
  if (LANE == 0) election->candidates[(j + 1) % 2][GROUP] = best;
}

// Makes the `count` swaps of a strip in SWAPPED_COLUMNS columns of `rows`, which starts at the strip's first row. The
// pivot rows move to the top, and the rows that they displace move to their positions.
KERNEL void swap_rows(global element* a, View rows, global const Election* election, global const int* positions,
                      int count) {
  local element rising[SWAPPED_COLUMNS * STRIP], sinking[SWAPPED_COLUMNS * STRIP];
  const int first = GROUP * SWAPPED_COLUMNS, items = min(SWAPPED_COLUMNS, (int)rows.cols - first) * count;
  FOR_EACH(item, 0, items) {
    const int i = item % count, j = first + item / count;
    rising[item] = AT(a, rows, within(election->pivot_rows[i], rows.rows), j);
    sinking[item] = AT(a, rows, i, j);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  FOR_EACH(item, 0, items) {
    const int i = item % count, j = first + item / count;
    AT(a, rows, i, j) = rising[item];
    if (positions[i] >= count) AT(a, rows, within(positions[i], rows.rows), j) = sinking[item];
  }
}
