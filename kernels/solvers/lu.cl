// LU with partial pivoting of a strip of up to STRIP columns and any height, one launch for each column.
//
// Rows stay where they are until the strip is done, and `positions` says where the swaps so far would have put each.
// A row that has been a pivot is never written again, so every group can read it.
typedef struct {
  real magnitude;
  int position, row;
} Candidate;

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
// and column `first` of the matrix. Successive launches use two lists of MOST_GROUPS candidates in turn.
KERNEL void eliminate_column(global element* a, View strip, global Candidate* candidates, global int* positions,
                             global long* pivots, int first, int j, int share) {
  local Candidate room[GROUP_SIZE];
  local element pivot_row[STRIP];
  const Candidate nobody = {-1, 0, 0};
  Candidate pivot = nobody;
  FOR_EACH(group, 0, j < 0 ? 0 : GROUPS) pivot = better(pivot, candidates[j % 2 * MOST_GROUPS + group]);
  pivot = group_best(pivot, room);
  FOR_EACH(c, 0, STRIP) pivot_row[c] = j >= 0 && c < strip.cols ? AT(a, strip, within(pivot.row, strip.rows), c) : ZERO;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  if (j >= 0 && get_global_id(0) == 0) pivots[first + j] = first + pivot.position;

  const element diagonal = pivot_row[max(j, 0)];
  const Pivot divisor = make_pivot(diagonal);
  Candidate best = nobody;
  FOR_OWN_ROWS(i, share, strip.rows) {
    int position = j < 0 ? i : positions[i];
    if (j >= 0) position = i == pivot.row ? j : position == j ? pivot.position : position;
    positions[i] = position;
    if (position <= j) continue;
    // Below a zero pivot there are only zeros, and nothing to eliminate.
    if (!is_zero(diagonal)) {
      const element multiplier = multiplier_of(AT(a, strip, i, j), divisor);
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
  if (LANE == 0) candidates[(j + 1) % 2 * MOST_GROUPS + GROUP] = best;
}

// Makes `count` swaps in `rows`, which starts at row `first` of the matrix. Each work-group takes `width` columns. If
// `lag` is not 0, those belong to a panel of that width, which has made its own swaps and all before them.
KERNEL void swap_rows(global element* a, View rows, global const long* pivots, int first, int count, int width,
                      int lag) {
  local element rising[SWAPPED_COLUMNS * MOST_SWAPS], sinking[SWAPPED_COLUMNS * MOST_SWAPS];
  local int partners[MOST_SWAPS], sources[MOST_SWAPS], targets[MOST_SWAPS];
  const int left = GROUP * width, items = min(width, (int)rows.cols - left) * count;
  const int made = lag > 0 ? (left / lag + 1) * lag : 0;
  FOR_EACH(i, 0, count) partners[i] = i < made ? i : within(pivots[first + i] - first, rows.rows);
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  // Only the top rows can sink, so it is enough to know where each of them goes, and what takes its place.
  FOR_EACH(i, 0, count) {
    int source = i, target = i;
    for (int early = 0, late = count - 1; early < count; ++early, --late) {
      target = target == early ? partners[early] : target == partners[early] ? early : target;
      source = source == late ? partners[late] : source == partners[late] ? late : source;
    }
    sources[i] = source;
    targets[i] = target;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  FOR_EACH(item, 0, items) {
    const int i = item % count, j = left + item / count;
    rising[item] = AT(a, rows, sources[i], j);
    sinking[item] = AT(a, rows, i, j);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  FOR_EACH(item, 0, items) {
    const int i = item % count, j = left + item / count;
    AT(a, rows, i, j) = rising[item];
    if (targets[i] >= count) AT(a, rows, targets[i], j) = sinking[item];
  }
}
