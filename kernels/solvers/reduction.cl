// Householder's reduction of a square matrix to tridiagonal or bidiagonal form, as in LAPACK's latrd and labrd.
//
// The updates of several steps are held back in two panels, so the matrix is really M = A - P Q'. A step makes the
// reflector u of x, which is column j of M, and appends u to P and y = tau M' u to Q. A step from the right is the same
// step on the adjoint, where P and Q trade places. A Hermitian step does both at once.
//
// A step takes two launches. u is the first unit vector e plus a multiple of t, the tail of x. So the first launch can
// multiply by t before the reflector is known, and the second gets the next step's x from M' e, which it needs anyway.
// Both work on the rows and columns after j, in tiles that start at multiples of their size.
#define LANES_ACROSS (GROUP_SIZE / LANES_DOWN)
#define DOWN (LANE % LANES_DOWN)
#define ACROSS (LANE / LANES_DOWN)
#define ROWS_EACH (TILE_ROWS / LANES_DOWN)
#define COLS_EACH (TILE_COLS / LANES_ACROSS)
#define TILES_IN_SQUARE (TILE_ROWS / TILE_COLS)
#define FINISHED_EACH (FINISHED_ROWS / LANES_DOWN)
#define PROJECTING_LANES (GROUP_SIZE > MOST_HELD ? GROUP_SIZE / MOST_HELD : 1)
// The matrix has a norm near 1, so a vector with a smaller sum of squares is negligible.
#if REAL_BITS == 64
#define LEAST_SQUARE 1e-280
#else
#define LEAST_SQUARE 1e-30f
#endif

enum { FROM_LEFT, FROM_RIGHT, FROM_BOTH_SIDES };

// The host fills this in as ReductionStep, in solvers/reduction.cpp.
typedef struct {
  long leading;  // This is the distance between columns, in the matrix and in the workspace.
  // These are offsets in the workspace.
  long p, q, x, next_x, column_sums, row_sums, panel_sums, tails, forms, diagonal, beta, tau;
  int side, order, j;
  int held;                     // The panels have this many columns.
  int corner;                   // The first tile starts at this row and column.
  int row_tiles, column_tiles;  // These count from the corner.
  int matrix_tiles;             // A Hermitian matrix has tiles only in and below its diagonal.
  int is_backward;              // Every other step starts with the tiles that are still in the cache.
  int padding;
} Step;

FUNCTION int first_row(Step step) { return step.side == FROM_LEFT ? step.j : step.j + 1; }

FUNCTION element tail_at(global const element* work, Step step, int i) {
  return first_row(step) < i && i < step.order ? work[step.x + i] : ZERO;
}

// Returns the row and the column of a tile, counted in tiles. Those of the panel P follow those of the matrix.
FUNCTION int2 place_of(int tile, Step step) {
  const int rest = tile < step.matrix_tiles ? tile : tile - step.matrix_tiles;
  if (step.side != FROM_BOTH_SIDES || tile >= step.matrix_tiles)
    return (int2)(rest % step.row_tiles, rest / step.row_tiles);
  const int squares = tile / TILES_IN_SQUARE;
  int row = (int)sqrt(2.0f * squares + 1) + 1;
  while (row * (row + 1) / 2 > squares) --row;
  return (int2)(row, tile - row * (row + 1) / 2 * TILES_IN_SQUARE);
}

// A work-item's share of a tile, and of its products with a vector on each side.
typedef struct {
  element down[ROWS_EACH], across[COLS_EACH], row_sums[ROWS_EACH], column_sums[COLS_EACH];
} Share;

// `m` points at the work-item's first element, which is (top, left). Tiles at an edge take only some of their elements.
FUNCTION void multiply_share(Share* share, global const element* m, int top, int left, int right, bool is_lower,
                             bool is_at_edge, Step step) {
  EACH(r, ROWS_EACH) share->row_sums[r] = ZERO;
  EACH(c, COLS_EACH) {
    share->column_sums[c] = ZERO;
    EACH(r, ROWS_EACH) {
      const int i = top + r * LANES_DOWN, j = left + c;
      const bool is_read = !is_at_edge || (step.j < i && i < step.order && j < right && (!is_lower || i >= j));
      const bool is_diagonal = is_at_edge && is_lower && i == j;
      const element value = is_read ? real_if(is_diagonal, m[r * LANES_DOWN + c * step.leading]) : ZERO;
      share->row_sums[r] = multiply_add(value, share->across[c], share->row_sums[r]);
      share->column_sums[c] =
          multiply_add(conjugated(is_diagonal ? ZERO : value), share->down[r], share->column_sums[c]);
    }
  }
}

// Multiplies one tile T by t. T' t goes to a column of `column_sums` for each row of tiles, and T t to a column of
// `row_sums` for each column of tiles. A Hermitian matrix needs both, and so its triangle is read only once. A tile of
// the matrix also publishes its part of t' A t, and one of the panel its part of t' t.
KERNEL void multiply_tiles(global const element* a, global element* work, Step step) {
  local element row_parts[LANES_ACROSS][TILE_ROWS], column_parts[TILE_COLS][LANES_DOWN + 1];
  local real room[GROUP_SIZE];
  const int tile = step.is_backward ? GROUPS - 1 - GROUP : GROUP;
  const int2 place = place_of(tile, step);
  const bool is_panel = tile >= step.matrix_tiles, is_lower = step.side == FROM_BOTH_SIDES && !is_panel;
  const int top = step.corner + place.x * TILE_ROWS, left = (is_panel ? 0 : step.corner) + place.y * TILE_COLS;
  const int right = is_panel ? step.held : step.order, own_top = top + DOWN, own_left = left + ACROSS * COLS_EACH;

  Share share;
  EACH(r, ROWS_EACH) share.down[r] = tail_at(work, step, own_top + r * LANES_DOWN);
  EACH(c, COLS_EACH) share.across[c] = tail_at(work, step, own_left + c);
  global const element* const m = (is_panel ? work + step.p : a) + own_top + own_left * step.leading;
  if (top <= step.j || top + TILE_ROWS > step.order || left + TILE_COLS > (is_lower ? top : right)) {
    multiply_share(&share, m, own_top, own_left, right, is_lower, true, step);
  } else {
    multiply_share(&share, m, own_top, own_left, right, is_lower, false, step);
  }

  real scalar = 0;
  EACH(r, ROWS_EACH) {
    row_parts[ACROSS][r * LANES_DOWN + DOWN] = share.row_sums[r];
    const element other = !is_panel ? share.row_sums[r] : ACROSS == 0 ? share.down[r] : ZERO;
    scalar += real_part(multiply(conjugated(share.down[r]), other));
  }
  EACH(c, COLS_EACH) {
    column_parts[ACROSS * COLS_EACH + c][DOWN] = share.column_sums[c];
    if (!is_panel) scalar += real_part(multiply(conjugated(share.across[c]), share.column_sums[c]));
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  FOR_EACH(item, 0, TILE_COLS + TILE_ROWS) {
    const int j = left + item, i = top + item - TILE_COLS;
    element sums[2] = {ZERO, ZERO};
    if (item < TILE_COLS && j < right && (is_panel || step.side != FROM_RIGHT)) {
      EACH(lane, LANES_DOWN) sums[lane % 2] += column_parts[item][lane];
      work[j + (is_panel ? step.panel_sums + place.x * MOST_HELD : step.column_sums + place.x * step.leading)] =
          sums[0] + sums[1];
    } else if (item >= TILE_COLS && i < step.order && !is_panel && step.side != FROM_LEFT) {
      EACH(lane, LANES_ACROSS) sums[lane % 2] += row_parts[lane][item - TILE_COLS];
      work[step.row_sums + i + place.y * step.leading] = sums[0] + sums[1];
    }
  }
  scalar = group_sum(scalar, room);
  if (LANE == 0 && (is_lower || (is_panel && place.y == 0)))
    work[is_panel ? step.tails + place.x : step.forms + tile] = from_real(scalar);
}

// Adds up every `lanes`th of the numbers from `begin` up to `end`, which lie `apart`. It loads several at once.
FUNCTION element sum_of_some(global const element* numbers, long apart, int begin, int end, int lanes) {
  element sum = ZERO;
  for (int first = begin; first < end; first += 8 * lanes) {
    EACH(k, 8) sum += first + k * lanes < end ? numbers[(first + k * lanes) * apart] : ZERO;
  }
  return sum;
}

// Returns one lane's part of element i of A' t.
FUNCTION element sum_of_tiles(global const element* work, Step step, int i, int lane, int lanes) {
  const bool is_hermitian = step.side == FROM_BOTH_SIDES;
  const int first_row_tile = is_hermitian ? (i - step.corner) / TILE_ROWS : 0;
  const int column_tiles = is_hermitian ? (i - step.corner) / TILE_COLS + 1 : step.column_tiles;
  return sum_of_some(work + step.column_sums + i, step.leading, first_row_tile + lane,
                     step.side == FROM_RIGHT ? 0 : step.row_tiles, lanes) +
         sum_of_some(work + step.row_sums + i, step.leading, lane, step.side == FROM_LEFT ? 0 : column_tiles, lanes);
}

// These are t' t, t' M t, and the first elements of M' e and M' t. Only a Hermitian step needs more than the first.
enum { TAIL, FORM, FIRST_OF_EDGE, FIRST_OF_PRODUCT, SCALAR_COUNT };

// Makes the reflector, which replaces column j. Appends to the panels, and sets the next x.
KERNEL void finish_step(global element* a, global element* work, Step step) {
  local element scalars[SCALAR_COUNT * GROUP_SIZE], projections[PROJECTING_LANES * MOST_HELD], firsts[MOST_HELD];
  local element edge_parts[LANES_ACROSS][FINISHED_ROWS], product_parts[LANES_ACROSS][FINISHED_ROWS];
  global element *const p = work + step.p, *const q = work + step.q;
  const bool is_hermitian = step.side == FROM_BOTH_SIDES, is_left = step.side == FROM_LEFT;
  const int first = first_row(step), top = ((step.j + 1) / FINISHED_ROWS + GROUP) * FINISHED_ROWS;

  // All that comes from global memory is asked for before the first barrier.
  const element alpha = work[step.x + first];
  element edge[FINISHED_EACH], product[FINISHED_EACH], tail[FINISHED_EACH];
  element panel[MOST_HELD / LANES_ACROSS][FINISHED_EACH];
  EACH(r, FINISHED_EACH) {
    const int i = top + r * LANES_DOWN + DOWN;
    const bool is_live = step.j < i && i < step.order;
    const long place = is_left ? first + i * step.leading : i + first * step.leading;
    edge[r] = is_live && ACROSS == 0 ? conjugate_if(is_left, a[place]) : ZERO;
    tail[r] = tail_at(work, step, i);
    EACH(k, MOST_HELD / LANES_ACROSS) {
      const int c = k * LANES_ACROSS + ACROSS;
      panel[k][r] = is_live && c < step.held ? q[i + c * step.leading] : ZERO;
    }
    product[r] = is_live ? sum_of_tiles(work, step, i, ACROSS, LANES_ACROSS) : ZERO;
  }
  element form = sum_of_some(work + step.forms, 1, LANE, is_hermitian ? step.matrix_tiles : 0, GROUP_SIZE);
  element first_of_edge = is_hermitian && LANE == 0 ? a[first + first * step.leading] : ZERO;
  element first_of_product = is_hermitian ? sum_of_tiles(work, step, first, LANE, GROUP_SIZE) : ZERO;
  const element squares = sum_of_some(work + step.tails, 1, LANE, step.row_tiles, GROUP_SIZE);
  FOR_EACH(item, 0, PROJECTING_LANES * MOST_HELD) {
    const int c = item % MOST_HELD;
    const element in_first_row = item < step.held ? conjugated(p[first + c * step.leading]) : ZERO;
    projections[item] = sum_of_some(work + step.panel_sums + c, MOST_HELD, item / MOST_HELD,
                                    c < step.held ? step.row_tiles : 0, PROJECTING_LANES);
    if (item < MOST_HELD) firsts[c] = in_first_row;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  FOR_EACH(c, 0, MOST_HELD) EACH(lane, PROJECTING_LANES - 1) projections[c] += projections[c + (lane + 1) * MOST_HELD];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  // `projections` is now P' t, and `firsts` is P' e. A Hermitian Q is P with each pair of columns swapped.
  FOR_EACH(c, 0, is_hermitian ? step.held : 0) {
    form = multiply_add(-conjugated(projections[c ^ 1]), projections[c], form);
    first_of_edge = multiply_add(-conjugated(firsts[c ^ 1]), firsts[c], first_of_edge);
    first_of_product = multiply_add(-conjugated(firsts[c ^ 1]), projections[c], first_of_product);
  }
  scalars[TAIL * GROUP_SIZE + LANE] = squares;
  scalars[FORM * GROUP_SIZE + LANE] = form;
  scalars[FIRST_OF_EDGE * GROUP_SIZE + LANE] = first_of_edge;
  scalars[FIRST_OF_PRODUCT * GROUP_SIZE + LANE] = first_of_product;
  EACH(k, MOST_HELD / LANES_ACROSS) EACH(r, FINISHED_EACH) {
    edge[r] = multiply_add(-panel[k][r], firsts[k * LANES_ACROSS + ACROSS], edge[r]);
    product[r] = multiply_add(-panel[k][r], projections[k * LANES_ACROSS + ACROSS], product[r]);
  }
  EACH(r, FINISHED_EACH) {
    edge_parts[ACROSS][r * LANES_DOWN + DOWN] = edge[r];
    product_parts[ACROSS][r * LANES_DOWN + DOWN] = product[r];
  }
  fold_runs(scalars, SCALAR_COUNT);
  if (ACROSS != 0) return;

  const real sum_of_squares = real_part(sum_of_run(scalars, TAIL));
  const Reflector h = make_reflector(alpha, sum_of_squares,
                                     sum_of_squares + imaginary_part(alpha) * imaginary_part(alpha) < LEAST_SQUARE);
  if (get_global_id(0) == 0) {
    work[step.beta + step.j] = from_real(h.beta);
    work[step.tau + step.j] = h.tau;
  }
  // A Hermitian step needs y - |tau|^2 (u' M u) u / 2 in place of y.
  const real corner = real_part(sum_of_run(scalars, FIRST_OF_EDGE));
  const element beside = multiply(h.factor, sum_of_run(scalars, FIRST_OF_PRODUCT));
  const real u_m_u = corner + 2 * real_part(beside) + square(h.factor) * real_part(sum_of_run(scalars, FORM));
  const real correction = -square(h.tau) * u_m_u / 2;
  const element first_of_y = multiply(h.tau, from_real(corner) + beside) + from_real(correction);

  EACH(r, FINISHED_EACH) {
    const int place = r * LANES_DOWN + DOWN, i = top + place;
    if (i <= step.j || i >= step.order) continue;
    UNROLLED for (int lane = 1; lane < LANES_ACROSS; ++lane) {
      edge[r] += edge_parts[lane][place];
      product[r] += product_parts[lane][place];
    }
    const bool is_corner = is_hermitian && i == first;
    const element u = i == first ? ONE : multiply(tail[r], h.factor);
    const element y =
        is_corner ? first_of_y : multiply(h.tau, multiply_add(h.factor, product[r], edge[r])) + correction * u;
    const element next = multiply_add(-u, conjugated(first_of_y), edge[r] - y);
    work[is_corner ? step.diagonal + i : step.next_x + i] = next;
    a[step.side == FROM_RIGHT ? step.j + i * step.leading : i + step.j * step.leading] =
        conjugate_if(step.side == FROM_RIGHT, u);
    const long appended = i + step.held * step.leading;
    p[appended] = u;
    q[appended] = y;
    if (!is_hermitian) continue;
    p[appended + step.leading] = y;
    q[appended + step.leading] = u;
  }
}
