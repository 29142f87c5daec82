// Householder QR of a strip of up to STRIP columns and any height, one launch for each column.
//
// A launch gathers what the next one needs in a single pass: the products of the next column's tail with itself and
// with the columns to its right. Each group divides its part of the tail by a power of two, so no square is out of
// range.
#define LANES_PER_COLUMN (GROUP_SIZE > STRIP ? GROUP_SIZE / STRIP : 1)

// Successive launches use two of these in turn.
typedef struct {
  element products[MOST_GROUPS][STRIP];
  element top_row[STRIP];
  int exponents[MOST_GROUPS];
} Gathered;

// Applies the reflector of column j, and gathers for the next. With j = -1 it only gathers.
KERNEL void reflect_column(global element* a, View strip, global Gathered* gathered, global element* tau, int first,
                           int j, int share) {
  local real room[GROUP_SIZE];
  local element products[STRIP], weights[STRIP], parts[STRIP * LANES_PER_COLUMN];
  global const Gathered* const last = gathered + (j + 2) % 2;
  global Gathered* const next = gathered + (j + 1) % 2;
  const int groups = j < 0 ? 0 : GROUPS, width = strip.cols;

  int tail_exponent = NO_EXPONENT;
  for (int group = 0; group < groups; ++group) tail_exponent = max(tail_exponent, last->exponents[group]);
  const element alpha = j < 0 ? ZERO : last->top_row[j];
  const int exponent = max(tail_exponent, exponent_of(magnitude(alpha)));
  FOR_EACH(c, max(j, 0), width) {
    element sum = ZERO;
    for (int group = 0; group < groups; ++group) {
      const real unit = two_to_the(last->exponents[group] - exponent);
      sum += last->products[group][c] * (c == j ? unit * unit : unit);
    }
    products[c] = sum;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  const bool is_identity = tail_exponent == NO_EXPONENT && imaginary_part(alpha) == 0;
  const real shrink = reciprocal_of_unit(exponent);
  const Reflector h = make_reflector(alpha * shrink, real_part(products[max(j, 0)]), is_identity);
  FOR_EACH(c, j + 1, is_identity ? 0 : width) {
    weights[c] = multiply(conjugated(h.tau), multiply_add(conjugated(h.factor), products[c], last->top_row[c]));
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  if (j >= 0 && get_global_id(0) == 0) tau[first + j] = h.tau;

  real largest = 0;
  FOR_OWN_ROWS(i, share, strip.rows) {
    if (i >= j && !is_identity) {
      const element v = i == j ? ONE : multiply(AT(a, strip, i, j) * shrink, h.factor);
      // The loads come first, so that none waits for a store.
      element row[STRIP];
      UNROLLED for (int c = 0; c < STRIP; ++c) row[c] = j < c && c < width ? AT(a, strip, i, c) : ZERO;
      UNROLLED for (int c = 0; c < STRIP; ++c) {
        if (j < c && c < width) AT(a, strip, i, c) = multiply_add(-v, weights[c], row[c]);
      }
      AT(a, strip, i, j) = i == j ? from_real(ldexp(h.beta, exponent)) : v;
    }
    if (i > j + 1 && j + 1 < width) largest = fmax(largest, magnitude(AT(a, strip, i, j + 1)));
  }
  SYNCHRONIZE(CLK_GLOBAL_MEM_FENCE);

  const int own_exponent = exponent_of(group_max(largest, room));
  const real own_shrink = reciprocal_of_unit(own_exponent);
  const int begin = GROUP * share, end = min(begin + share, (int)strip.rows);
  FOR_EACH(item, (j + 1) * LANES_PER_COLUMN, width * LANES_PER_COLUMN) {
    const int c = item / LANES_PER_COLUMN;
    const real other_shrink = c == j + 1 ? own_shrink : 1;
    element sum = ZERO;
    for (int i = max(begin, j + 2) + item % LANES_PER_COLUMN; i < end; i += LANES_PER_COLUMN)
      sum = multiply_add(conjugated(AT(a, strip, i, j + 1) * own_shrink), AT(a, strip, i, c) * other_shrink, sum);
    parts[item] = sum;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  FOR_EACH(c, j + 1, width) {
    element sum = ZERO;
    for (int lane = 0; lane < LANES_PER_COLUMN; ++lane) sum += parts[c * LANES_PER_COLUMN + lane];
    next->products[GROUP][c] = sum;
    if (begin <= j + 1 && j + 1 < end) next->top_row[c] = AT(a, strip, j + 1, c);
  }
  if (LANE == 0) next->exponents[GROUP] = own_exponent;
}

// A block of reflectors is I - V T V', where T = inverse(I + D S) D, D holds tau, and S is the strict upper triangle of
// V' V. This turns `gram` from V' V into D V' V, and sets t to D. Each work-group takes one column.
KERNEL void start_block_factor(global element* gram, global element* t, View view, global const element* tau,
                               int first) {
  FOR_EACH(i, 0, view.rows) {
    AT(gram, view, i, GROUP) = multiply(tau[first + i], AT(gram, view, i, GROUP));
    AT(t, view, i, GROUP) = i == GROUP ? tau[first + i] : ZERO;
  }
}
