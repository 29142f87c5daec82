// Cholesky of a strip of up to LEAF columns, in one launch.
//
// Every work-group factors the strip's top square, its leaf, so none has to wait for another. Each also solves for its
// own rows below. A work-item holds its rows in registers, and moves them one place to the left after each column, so
// that a short loop can index them by constants. Other groups may still be reading the leaf, so its factor goes to
// `leaves`, which has LEAF elements for each column of the matrix.
//
// A pivot that is not positive stays on the diagonal. All that follows it is garbage, which no caller reads.
#define SPAN (GROUP_SIZE * ROWS_EACH)
#define PLACE(r) ((r)*GROUP_SIZE + LANE)
// Each phase of the loop updates fewer columns than the one before.
#define PHASES 4
#define PHASE (LEAF / PHASES)

// This is exact if the root is representable, so a singular matrix of small integers gets a pivot of zero.
FUNCTION Divisor root_of(real x) {
  const real reciprocal = rsqrt(x), estimate = x * reciprocal;
  const Divisor root = {
#if IS_COMPLEX
    ONE,
#endif
    fma(fma(-estimate, estimate, x), reciprocal / 2, estimate),
    reciprocal
  };
  return root;
}

// The strip starts at row and column `first` of the matrix.
KERNEL void factor_strip(global element* a, View strip, global element* leaves, int first) {
  local element columns[2][LEAF] __attribute__((aligned(16)));
  local real pivots[2];
  const int order = strip.cols;
  element held[LEAF][ROWS_EACH];
  int rows[ROWS_EACH];
  EACH(r, ROWS_EACH) {
    rows[r] = PLACE(r) < order ? PLACE(r) : PLACE(r) + GROUP * (SPAN - order);
    const int length = rows[r] < strip.rows ? min(order, rows[r] + 1) : 0;
    EACH(c, LEAF) held[c][r] = c < length ? AT(a, strip, rows[r], c) : ZERO;
  }
  FOR_EACH(c, 0, 2 * LEAF) columns[c / LEAF][c % LEAF] = ZERO;
  if (LANE == 0) pivots[0] = real_part(held[0][0]);
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  EACH(phase, PHASES) {
    ROLLED for (int j = phase * PHASE; j < min((phase + 1) * PHASE, order); ++j) {
      const real pivot = pivots[j % 2];
      const Divisor root = root_of(pivot);
      element factors[ROWS_EACH];
      EACH(r, ROWS_EACH) {
        factors[r] = divide_quickly(held[0][r], root);
        if (j < PLACE(r) && PLACE(r) < order) columns[j % 2][PLACE(r) - j - 1] = factors[r];
        if (PLACE(r) == j + 1) pivots[(j + 1) % 2] = real_part(held[1][r]) - square(factors[r]);
      }
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      EACH(r, ROWS_EACH) {
        if (GROUP == 0 && j <= PLACE(r) && PLACE(r) < order)
          leaves[(first + j) * (long)LEAF + PLACE(r)] =
              PLACE(r) > j ? factors[r] : from_real(pivot > 0 ? root.value : pivot);
        if (order <= rows[r] && rows[r] < strip.rows) AT(a, strip, rows[r], j) = factors[r];
      }
      EACH(c, LEAF - phase * PHASE - 1) {
        const element weight = conjugated(columns[j % 2][c]);
        EACH(r, ROWS_EACH) held[c][r] = multiply_add(-factors[r], weight, held[c + 1][r]);
      }
    }
  }
}

// Each work-group copies the factor of one leaf of this order into the matrix.
KERNEL void place_leaves(global element* a, View view, global const element* leaves, int order) {
  const int first = GROUP * order, count = min(order, (int)view.rows - first);
  FOR_EACH(item, 0, count * LEAF) {
    const int i = item % LEAF, j = item / LEAF;
    if (j <= i && i < count) AT(a, view, first + i, first + j) = leaves[first * (long)LEAF + item];
  }
}
