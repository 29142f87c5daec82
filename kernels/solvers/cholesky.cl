// Cholesky of a strip of up to LEAF columns, in one launch.
//
// Every work-group factors the strip's top square, its leaf, so none has to wait for another. Each also solves for its
// own rows below. A work-item holds its rows in registers, and moves them to the left after each step, so
// that a short loop can index them by constants. Other groups may still be reading the leaf, so its factor goes to
// `leaves`, which has LEAF elements for each column of the matrix.
//
// A pivot that is not positive stays on the diagonal. All that follows it is garbage, which no caller reads.
#define SPAN (GROUP_SIZE * ROWS_EACH)
#define PLACE(r) ((r)*GROUP_SIZE + LANE)
// A step takes this many columns. Every work-item factors their square for itself, which is quicker than to wait.
#define STEP 4
// Each phase of the loop updates fewer columns than the one before. It has at least two steps, as PoCL 3.1 misplaces
// the barriers of a loop that runs at most once.
#define PHASES (LEAF > 16 ? 4 : 2)
#define PHASE (LEAF / PHASES)

// This is exact if the root is representable, so a singular matrix of small integers gets a pivot of zero.
FUNCTION real root_of(real x, real reciprocal) {
  const real estimate = x * reciprocal;
  return fma(fma(-estimate, estimate, x), reciprocal / 2, estimate);
}

// Factors `square_part`, and solves for the first columns of the work-item's rows. `diagonal` gets what is to be
// stored.
FUNCTION void solve_step(element square_part[STEP][STEP], element held[LEAF][ROWS_EACH], real diagonal[STEP]) {
  EACH(k, STEP) {
    const real pivot = real_part(square_part[k][k]);
    const real reciprocal = rsqrt(pivot), value = root_of(pivot, reciprocal);
    const Divisor root = real_divisor(value, reciprocal);
    diagonal[k] = pivot > 0 ? value : pivot;
    EACH(r, ROWS_EACH) held[k][r] = divide_quickly(held[k][r], root);
    EACH(i, STEP) if (i > k) square_part[i][k] = divide_quickly(square_part[i][k], root);
    EACH(c, STEP) if (c > k) {
      const element weight = conjugated(square_part[c][k]);
      EACH(i, STEP) if (i >= c) square_part[i][c] = multiply_add(-square_part[i][k], weight, square_part[i][c]);
      EACH(r, ROWS_EACH) held[c][r] = multiply_add(-held[k][r], weight, held[c][r]);
    }
  }
}

// The strip starts at row and column `first` of the matrix.
KERNEL void factor_strip(global element* a, View strip, global element* leaves, int first) {
  local element top[STEP][STEP] __attribute__((aligned(16))), below[LEAF][STEP] __attribute__((aligned(16)));
  const int order = strip.cols;
  element held[LEAF][ROWS_EACH];
  // A row's factors go to `targets`, `strides` apart, up to column `lengths`.
  global element* targets[ROWS_EACH];
  long strides[ROWS_EACH];
  int lengths[ROWS_EACH];
  EACH(r, ROWS_EACH) {
    const bool is_in_leaf = PLACE(r) < order;
    const int row = is_in_leaf ? PLACE(r) : PLACE(r) + GROUP * (SPAN - order);
    const int length = row < strip.rows ? min(order, row + 1) : 0;
    global element* const source = &AT(a, strip, length > 0 ? row : 0, 0);
    EACH(c, LEAF) held[c][r] = c < length ? source[c * strip.col_stride] : ZERO;
    targets[r] = is_in_leaf ? leaves + first * (long)LEAF + row : source;
    strides[r] = is_in_leaf ? LEAF : strip.col_stride;
    lengths[r] = is_in_leaf && GROUP > 0 ? 0 : length;
  }
  FOR_EACH(item, 0, LEAF * STEP) below[item / STEP][item % STEP] = ZERO;

  EACH(phase, PHASES) {
    ROLLED for (int j = phase * PHASE; j < min((phase + 1) * PHASE, order); j += STEP) {
      EACH(r, ROWS_EACH) if (j <= PLACE(r) && PLACE(r) < j + STEP) EACH(k, STEP) top[PLACE(r) - j][k] = held[k][r];
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      element square_part[STEP][STEP], factors[STEP][ROWS_EACH];
      real diagonal[STEP];
      EACH(i, STEP) EACH(k, i + 1) square_part[i][k] = top[i][k];
      solve_step(square_part, held, diagonal);
      EACH(r, ROWS_EACH) EACH(k, STEP) {
        factors[k][r] = held[k][r];
        if (j + STEP <= PLACE(r) && PLACE(r) < order) below[PLACE(r) - j - STEP][k] = conjugated(held[k][r]);
      }
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      EACH(c, LEAF - phase * PHASE - STEP) EACH(r, ROWS_EACH) {
        held[c][r] = held[c + STEP][r];
        EACH(k, STEP) held[c][r] = multiply_add(-factors[k][r], below[c][k], held[c][r]);
      }
      EACH(r, ROWS_EACH) EACH(k, STEP) {
        if (j + k < lengths[r])
          targets[r][(j + k) * strides[r]] = PLACE(r) == j + k ? from_real(diagonal[k]) : factors[k][r];
      }
    }
  }
}

// Each work-group copies one column of the leaves' factors, which have this order, into the matrix.
KERNEL void place_leaves(global element* a, View view, global const element* leaves, int order) {
  const int first = GROUP / order * order;
  FOR_EACH(i, GROUP, min(first + order, (int)view.rows)) AT(a, view, i, GROUP) = leaves[GROUP * (long)LEAF + i - first];
}
