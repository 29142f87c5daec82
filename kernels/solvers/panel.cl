// LU and QR of a strip, one launch for each panel of WIDTH columns, with up to ROWS_EACH rows for each work-item.
//
// Every work-group factors the same panel in its registers, so none has to wait for another. Beside it, each holds one
// column of the strip, from the panel's first on, and that is all it writes. The panel comes from a copy, which the
// launch before has made.
//
// After each step the panel's columns move one place to the left, so that a short loop can index registers by
// constants.
#define OWN WIDTH
#define ROW(r) ((r)*GROUP_SIZE + LANE)

// The host fills this in as PanelStep, in solvers/panels.cpp.
typedef struct {
  long offset, leading;  // These place the panel in the matrix.
  int read, written;     // The copies of this panel and the next start at these offsets.
  int first, rows;       // The panel starts at this row of the matrix, and has so many.
  int steps;             // The panel has this many columns. With none, the launch only copies.
  int padding;
} Panel;

typedef struct {
  element at[WIDTH + 1][ROWS_EACH];
} Held;

FUNCTION void load_panel(Held* held, global const element* a, global const element* copies, Panel panel) {
  global const element *const copy = copies + panel.read + LANE, *const own = a + panel.offset + GROUP * panel.leading;
  EACH(r, ROWS_EACH) {
    const bool exists = ROW(r) < panel.rows;
    EACH(c, WIDTH) held->at[c][r] = exists && c < panel.steps ? copy[(c * ROWS_EACH + r) * GROUP_SIZE] : ZERO;
    held->at[OWN][r] = exists ? own[ROW(r)] : ZERO;
  }
}

FUNCTION void store_own_column(const Held* held, global element* a, global element* copies, Panel panel) {
  const int place = GROUP - panel.steps;
  global element* const own = a + panel.offset + GROUP * panel.leading;
  EACH(r, ROWS_EACH) {
    if (ROW(r) < panel.rows) own[ROW(r)] = held->at[OWN][r];
    if (0 <= place && place < WIDTH && panel.steps <= ROW(r) && ROW(r) < panel.rows)
      copies[panel.written + place * ROWS_EACH * GROUP_SIZE + ROW(r) - panel.steps] = held->at[OWN][r];
  }
}

// Subtracts `factor` times `weights` from row r, in step j. The group that owns column j keeps `result` instead.
FUNCTION void update_row(Held* held, int r, int j, element factor, const element* weights, element result) {
  EACH(c, WIDTH - 1) held->at[c][r] = multiply_add(-factor, weights[c + 1], held->at[c + 1][r]);
  if (GROUP > j) held->at[OWN][r] = multiply_add(-factor, weights[OWN], held->at[OWN][r]);
  if (GROUP == j && ROW(r) >= j) held->at[OWN][r] = result;
}

#if IS_LU
// Rows are swapped only in the columns that the groups hold. As in LAPACK, the first of two equal candidates wins.
KERNEL void PASTE(eliminate_panel_, WIDTH)(global element* a, global element* copies, global long* pivots,
                                           Panel panel) {
  local real room[GROUP_SIZE];
  local element top_row[WIDTH + 1], pivot_row[WIDTH + 1];
  local Pivot shared_pivot;
  local int winners[WIDTH];
  Held held;
  load_panel(&held, a, copies, panel);
  FOR_EACH(j, 0, WIDTH) winners[j] = INT_MAX;

  ROLLED for (int j = 0; j < panel.steps; ++j) {
    real largest = 0;
    EACH(r, ROWS_EACH) largest = larger(largest, ROW(r) >= j ? magnitude(held.at[0][r]) : 0);
    if (group_max(largest, room) == largest) {
      int first = INT_MAX;
      EACH(r, ROWS_EACH) first = ROW(r) >= j && magnitude(held.at[0][r]) == largest ? min(first, ROW(r)) : first;
      atomic_min(winners + j, first);
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

    // A column of NaN has no winner.
    const int winner = winners[j] < panel.rows ? winners[j] : j;
    if (LANE == j) EACH(c, WIDTH + 1) top_row[c] = held.at[c][0];
    if (LANE == winner % GROUP_SIZE) {
      EACH(r, ROWS_EACH) if (ROW(r) == winner) EACH(c, WIDTH + 1) pivot_row[c] = held.at[c][r];
      shared_pivot = make_pivot(pivot_row[0]);
      if (GROUP == 0) pivots[panel.first + j] = panel.first + winner;
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

    element weights[WIDTH + 1];
    EACH(c, WIDTH + 1) weights[c] = pivot_row[c];
    if (LANE == winner % GROUP_SIZE) {
      EACH(r, ROWS_EACH) EACH(c, WIDTH + 1) held.at[c][r] = ROW(r) == winner ? top_row[c] : held.at[c][r];
    }
    if (LANE == j) held.at[OWN][0] = weights[OWN];
    const Pivot pivot = shared_pivot;
    EACH(r, ROWS_EACH) {
      const element multiplier = ROW(r) > j ? multiplier_of(held.at[0][r], pivot) : ZERO;
      update_row(&held, r, j, multiplier, weights, ROW(r) == j ? weights[0] : multiplier);
    }
  }
  store_own_column(&held, a, copies, panel);
}
#else
KERNEL void PASTE(reflect_panel_, WIDTH)(global element* a, global element* copies, global element* tau, Panel panel) {
  local real room[GROUP_SIZE];
  local element products[(WIDTH + 1) * GROUP_SIZE], top_row[WIDTH + 1], shared_weights[WIDTH + 1];
  local Reflector shared_reflector;
  Held held;
  load_panel(&held, a, copies, panel);

  ROLLED for (int j = 0; j < panel.steps; ++j) {
    if (LANE == j) EACH(c, WIDTH + 1) top_row[c] = held.at[c][0];
    real largest = 0;
    EACH(r, ROWS_EACH) largest = larger(largest, ROW(r) > j ? magnitude(held.at[0][r]) : 0);
    largest = group_max(largest, room);
    const element alpha = top_row[0];
    const int exponent = exponent_of(larger(largest, magnitude(alpha)));
    const real shrink = reciprocal_of_unit(exponent);
    EACH(r, ROWS_EACH) held.at[0][r] = ROW(r) > j ? held.at[0][r] * shrink : ZERO;
    EACH(c, WIDTH + 1) {
      element sum = ZERO;
      EACH(r, ROWS_EACH) sum = multiply_add(conjugated(held.at[0][r]), held.at[c][r], sum);
      products[c * GROUP_SIZE + LANE] = sum;
    }
    fold_runs(products, WIDTH + 1);

    FOR_EACH(c, 1, WIDTH + 1) {
      const bool is_identity = largest == 0 && imaginary_part(alpha) == 0;
      Reflector h = make_reflector(alpha * shrink, real_part(sum_of_run(products, 0)), is_identity);
      shared_weights[c] =
          multiply(conjugated(h.tau), multiply_add(conjugated(h.factor), sum_of_run(products, c), top_row[c]));
      h.beta = ldexp(h.beta, exponent);
      if (c == OWN) shared_reflector = h;
      if (c == OWN && GROUP == 0) tau[panel.first + j] = h.tau;
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

    element weights[WIDTH + 1];
    EACH(c, WIDTH) weights[c + 1] = shared_weights[c + 1];
    const Reflector h = shared_reflector;
    EACH(r, ROWS_EACH) {
      const element v = ROW(r) == j ? ONE : multiply(held.at[0][r], h.factor);
      update_row(&held, r, j, v, weights, ROW(r) == j ? from_real(h.beta) : v);
    }
  }
  store_own_column(&held, a, copies, panel);
}
#endif
