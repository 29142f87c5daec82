// Householder's reduction of a square matrix to tridiagonal or bidiagonal form, as in LAPACK's latrd and labrd.
//
// The updates of several steps are held back in two panels, so the matrix is really A - P Q'. A step takes column j of
// that, makes its reflector u, and appends u to P and tau (A - P Q')' u to Q. That takes three launches. A step from
// the right is the same step on the adjoint, where P and Q trade places. A Hermitian step does both at once.
#define TILE_ROWS (GROUP_SIZE * ROWS_EACH)
#define CHUNK (REAL_BITS == 64 && IS_COMPLEX ? 4 : 8)
#define CHUNK_LANES (GROUP_SIZE > CHUNK ? GROUP_SIZE / CHUNK : 1)
// The matrix has a norm near 1, so a vector with a smaller sum of squares is negligible.
#if REAL_BITS == 64
#define LEAST_SQUARE 1e-280
#else
#define LEAST_SQUARE 1e-30f
#endif

enum { FROM_LEFT, FROM_RIGHT, FROM_BOTH_SIDES };

// The host fills this in as Step, in solvers/reduction.cpp.
typedef struct {
  long leading;  // This is the distance between columns, in the matrix and in all that has `order` rows.
  long p, q;     // The panels start at these offsets.
  int side, order, j;
  int held;           // The panels have this many columns.
  int groups, share;  // These describe the grid of the first and third launch.
} Step;

typedef struct {
  real tails[MOST_GROUPS], overlaps[MOST_GROUPS];
} Partial;

FUNCTION int first_row(Step step) { return step.side == FROM_LEFT ? step.j : step.j + 1; }
FUNCTION int tiles_in(int count, int tile) { return (count + tile - 1) / tile; }

FUNCTION long place_in_column(Step step, int i) {
  return step.side == FROM_RIGHT ? step.j + i * step.leading : i + step.j * step.leading;
}

FUNCTION real sum_of_groups(global const real* partial, Step step) {
  real sum = 0;
  for (int group = 0; group < step.groups; ++group) sum += partial[group];
  return sum;
}

FUNCTION Reflector reflector_of(global const element* x, global const Partial* partial, Step step) {
  const element alpha = x[first_row(step)];
  const real tail = sum_of_groups(partial->tails, step);
  return make_reflector(alpha, tail, tail + imaginary_part(alpha) * imaginary_part(alpha) < LEAST_SQUARE);
}

FUNCTION element reflector_at(global const element* x, Reflector h, Step step, int i) {
  return i == first_row(step) ? ONE : i < step.order ? multiply(x[i], h.factor) : ZERO;
}

// Sets x to column j. A Hermitian step first completes the one before, whose y must become y - conj(tau) (u' y) u / 2.
KERNEL void take_column(global element* a, global element* panels, global element* x, global Partial* partial,
                        Step step) {
  local real room[GROUP_SIZE];
  local element coefficients[MOST_HELD];
  global element *const p = panels + step.p, *const q = panels + step.q;
  const bool completes = step.side == FROM_BOTH_SIDES && step.held > 0;
  const real correction = completes ? -sum_of_groups(partial->overlaps, step) / 2 : 0;
  // Every group reads row j of Q, so that row is completed only here, where u is 1.
  FOR_EACH(c, 0, step.held) {
    coefficients[c] = conjugated(q[step.j + c * step.leading]) + from_real(c == step.held - 2 ? correction : 0);
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  real tail = 0;
  FOR_OWN_ROWS(i, step.share, step.order) {
    if (i < (step.side == FROM_RIGHT ? step.j + 1 : step.j)) continue;
    if (completes) {
      const long u = i + (step.held - 2) * step.leading, y = u + step.leading;
      p[y] += correction * p[u];
      if (i != step.j) q[u] = p[y];
    }
    element value = conjugate_if(step.side == FROM_RIGHT, a[place_in_column(step, i)]);
    for (int c = 0; c < step.held; ++c) value = multiply_add(-p[i + c * step.leading], coefficients[c], value);
    x[i] = value;
    if (i < first_row(step)) a[place_in_column(step, i)] = from_real(real_part(value));
    if (i > first_row(step)) tail += square(value);
  }
  tail = group_sum(tail, room);
  if (LANE == 0) partial->tails[GROUP] = tail;
}

// Multiplies one tile M of the trailing matrix, or of P, by u. M' u goes to a column of `column_sums` for each row of
// tiles, and M u to a column of `row_sums` for each column of tiles. A Hermitian matrix needs both, and so its triangle
// is read only once. The sums of P follow those of the matrix.
KERNEL void multiply_tiles(global const element* a, global const element* panels, global const element* x,
                           global const Partial* partial, global element* column_sums, global element* row_sums,
                           Step step) {
  local element across[TILE_COLS], parts[CHUNK][GROUP_SIZE];
  const int tile = get_group_id(1), matrix_tiles = tiles_in(step.order - step.j - 1, TILE_COLS);
  const bool is_panel = tile >= matrix_tiles, is_lower = step.side == FROM_BOTH_SIDES && !is_panel;
  const bool sums_columns = is_panel || step.side != FROM_RIGHT, sums_rows = !is_panel && step.side != FROM_LEFT;
  const int top = first_row(step) + GROUP * TILE_ROWS;
  const int left = is_panel ? (tile - matrix_tiles) * TILE_COLS : step.j + 1 + tile * TILE_COLS;
  const int right = min(left + TILE_COLS, is_panel ? step.held : step.order);
  if (is_lower && left >= top + TILE_ROWS) return;
  global const element* const m = is_panel ? panels + step.p : a;
  global element* const sums = column_sums + GROUP * (step.order + MOST_HELD) + (is_panel ? step.order : 0);

  const Reflector h = reflector_of(x, partial, step);
  FOR_EACH(c, 0, TILE_COLS) across[c] = sums_rows ? reflector_at(x, h, step, left + c) : ZERO;
  element down[ROWS_EACH], row_sum[ROWS_EACH];
  for (int r = 0; r < ROWS_EACH; ++r) {
    down[r] = reflector_at(x, h, step, top + r * GROUP_SIZE + LANE);
    row_sum[r] = ZERO;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  for (int chunk = left; chunk < right; chunk += CHUNK) {
    UNROLLED for (int c = 0; c < CHUNK; ++c) {
      const int j = chunk + c;
      element column_sum = ZERO;
      UNROLLED for (int r = 0; r < ROWS_EACH; ++r) {
        const int i = top + r * GROUP_SIZE + LANE;
        const bool is_diagonal = is_lower && i == j, is_read = i < step.order && j < right && (!is_lower || i >= j);
        const element value = is_read ? real_if(is_diagonal, m[i + j * step.leading]) : ZERO;
        row_sum[r] = multiply_add(value, across[j - left], row_sum[r]);
        column_sum = multiply_add(conjugated(is_diagonal ? ZERO : value), down[r], column_sum);
      }
      parts[c][LANE] = column_sum;
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    FOR_EACH(item, 0, sums_columns ? CHUNK * CHUNK_LANES : 0) {
      local element* const own = &parts[item / CHUNK_LANES][item % CHUNK_LANES];
      element sum = ZERO;
      for (int lane = 0; lane < GROUP_SIZE; lane += CHUNK_LANES) sum += own[lane];
      *own = sum;
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    FOR_EACH(c, 0, sums_columns ? min(CHUNK, right - chunk) : 0) {
      element sum = ZERO;
      for (int lane = 0; lane < CHUNK_LANES; ++lane) sum += parts[c][lane];
      sums[chunk + c] = sum;
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  }
  for (int r = 0; r < ROWS_EACH; ++r) {
    const int i = top + r * GROUP_SIZE + LANE;
    if (sums_rows && i < step.order) row_sums[i + tile * step.leading] = row_sum[r];
  }
}

// Adds up the tiles' sums, and appends to the panels. Beta and the reflector replace column j.
KERNEL void finish_step(global element* a, global element* panels, global const element* x, global Partial* partial,
                        global const element* column_sums, global const element* row_sums, global element* tau,
                        Step step) {
  local real room[GROUP_SIZE];
  local element projections[MOST_HELD];
  global element *const p = panels + step.p, *const q = panels + step.q;
  const int row_tiles = tiles_in(step.order - first_row(step), TILE_ROWS);
  const long sums_apart = step.order + MOST_HELD;
  FOR_EACH(c, 0, step.held) {
    element sum = ZERO;
    for (int tile = 0; tile < row_tiles; ++tile) sum += column_sums[step.order + c + tile * sums_apart];
    projections[c] = sum;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  const Reflector h = reflector_of(x, partial, step);
  const bool is_hermitian = step.side == FROM_BOTH_SIDES;
  real overlap = 0;
  FOR_OWN_ROWS(i, step.share, step.order) {
    if (i < first_row(step)) continue;
    const element u = reflector_at(x, h, step, i);
    const long appended = i + step.held * step.leading;
    p[appended] = u;
    a[place_in_column(step, i)] = i == first_row(step) ? from_real(h.beta) : conjugate_if(step.side == FROM_RIGHT, u);
    if (i == step.j) continue;

    const int place = i - step.j - 1;
    const int column_tiles = tiles_in(is_hermitian ? place + 1 : step.order - step.j - 1, TILE_COLS);
    element y = ZERO;
    for (int tile = is_hermitian ? place / TILE_ROWS : 0; step.side != FROM_RIGHT && tile < row_tiles; ++tile)
      y += column_sums[i + tile * sums_apart];
    for (int tile = 0; step.side != FROM_LEFT && tile < column_tiles; ++tile) y += row_sums[i + tile * step.leading];
    for (int c = 0; c < step.held; ++c) y = multiply_add(-q[i + c * step.leading], projections[c], y);
    y = multiply(h.tau, y);
    q[appended] = y;
    if (!is_hermitian) continue;
    p[appended + step.leading] = y;
    q[appended + step.leading] = u;
    overlap += real_part(multiply(conjugated(multiply(h.tau, u)), y));
  }
  overlap = group_sum(overlap, room);
  if (LANE == 0) partial->overlaps[GROUP] = overlap;
  if (get_global_id(0) == 0) tau[step.j] = h.tau;
}
