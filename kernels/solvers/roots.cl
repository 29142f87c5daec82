// These real kernels find eigenvalues and singular values as roots, and the vectors that belong to them.
//
// Every root is found by bisecting the bits of a floating-point number. That takes at most REAL_BITS steps for any
// input, and reaches the last digit however close the root is to zero.
#if REAL_BITS == 64
typedef long Bits;
#define bits_of as_long
#define with_bits as_double
#define TINY 0x1p-960
#else
typedef int Bits;
#define bits_of as_int
#define with_bits as_float
#define TINY 0x1p-110f
#endif

FUNCTION real with_signed_bits(Bits bits) { return bits < 0 ? -with_bits(-bits) : with_bits(bits); }

// Finds the eigenvalues from number `first` on, of the tridiagonal matrix with the diagonal and subdiagonal in the two
// columns of `band`. The negative pivots of T - x count the eigenvalues up to x, as Sturm's theorem says.
KERNEL void bisect_eigenvalues(global const real* band, View view, global real* values, int first, real bound) {
  const int index = first + get_global_id(0);
  if (index >= view.rows) return;
  Bits low = -bits_of(bound), high = bits_of(bound);
  while (low + 1 < high) {
    const Bits middle = hadd(low, high);
    const real x = with_signed_bits(middle);
    real pivot = 1, beside = 0;
    int count = 0;
    for (int i = 0; i < view.rows; ++i) {
      pivot = AT(band, view, i, 0) - x - beside * (beside / pivot);
      if (fabs(pivot) < TINY) pivot = -TINY;
      count += pivot < 0;
      beside = AT(band, view, i, 1);
    }
    high = count > index ? middle : high;
    low = count > index ? low : middle;
  }
  const real value = with_signed_bits(high);
  values[index - first] = fabs(value) < 4 * TINY ? 0 : value;
}

// Divide and conquer merges two halves through the secular equation 1 + sum of weight^2 / (pole - root) = 0. For
// singular values it has the squares of the poles and roots. The table has a row for each pole, in ascending order. A
// root is kept as a shift from the nearer pole, its origin, so that its distance to every pole is accurate.
enum { POLE, WEIGHT, ORIGIN, SHIFT, EXACT_WEIGHT };

FUNCTION real gap(real pole, real origin, int squares) { return (pole - origin) * (squares ? pole + origin : 1); }

FUNCTION real pole_minus_root(global const real* table, View view, int pole, int root, int squares) {
  return gap(AT(table, view, pole, POLE), AT(table, view, root, ORIGIN), squares) - AT(table, view, root, SHIFT);
}

FUNCTION real secular(global const real* table, View view, real origin, real shift, int squares, local real* room) {
  real sum = 0;
  FOR_EACH(i, 0, view.rows) {
    const real weight = AT(table, view, i, WEIGHT);
    sum += weight * weight / (gap(AT(table, view, i, POLE), origin, squares) - shift);
  }
  return 1 + group_sum(sum, room);
}

// Each work-group finds the root above its pole. The last root is within `reach` of the last pole.
KERNEL void find_roots(global real* table, View view, real reach, int squares) {
  local real room[GROUP_SIZE];
  const bool is_last = GROUP + 1 == view.rows;
  const real lower = AT(table, view, GROUP, POLE), upper = AT(table, view, is_last ? GROUP : GROUP + 1, POLE);
  const real limit = is_last ? reach : gap(upper, lower, squares) / 2;
  const real direction = secular(table, view, lower, limit, squares, room) >= 0 || is_last ? 1 : -1;
  const real origin = direction > 0 ? lower : upper;
  Bits low = bits_of(TINY), high = bits_of(limit);
  for (int step = 1; step < REAL_BITS; ++step) {
    const Bits middle = rhadd(low, high);
    const bool is_beyond = direction * secular(table, view, origin, direction * with_bits(middle), squares, room) >= 0;
    high = is_beyond ? middle : high;
    low = is_beyond ? low : middle;
  }
  if (LANE != 0) return;
  AT(table, view, GROUP, ORIGIN) = origin;
  AT(table, view, GROUP, SHIFT) = direction * with_bits(high);
}

// Finds the weights for which the computed roots are exact. Gu and Eisenstat showed that these give orthogonal vectors.
// Each work-group finds one. No factor is larger than 1 in magnitude, so no partial product is out of range.
KERNEL void fit_weights(global real* table, View view, int squares) {
  local real room[GROUP_SIZE];
  const real pole = AT(table, view, GROUP, POLE);
  real product = 1;
  FOR_EACH(j, 0, view.rows - 1) {
    const real other = AT(table, view, j < GROUP ? j : j + 1, POLE);
    product *= pole_minus_root(table, view, GROUP, j, squares) / gap(pole, other, squares);
  }
  product = group_combine(product, MULTIPLYING, room);
  const real size = sqrt(fabs(product)) * sqrt(fabs(pole_minus_root(table, view, GROUP, view.rows - 1, squares)));
  if (LANE == 0) AT(table, view, GROUP, EXACT_WEIGHT) = copysign(size, AT(table, view, GROUP, WEIGHT));
}

// Each work-group writes the unit vector of one root, from number `first` on. Its row r belongs to pole poles[r].
KERNEL void form_vectors(global const real* table, View view, global const long* poles, global real* vectors,
                         View vectors_view, int first, int squares, int is_left) {
  local real room[GROUP_SIZE];
  real largest = 0, sum = 0;
  FOR_EACH(r, 0, view.rows) {
    const int i = within(poles[r], view.rows);
    real value = AT(table, view, i, EXACT_WEIGHT) / pole_minus_root(table, view, i, first + GROUP, squares);
    if (is_left) value = i == 0 ? -1 : value * AT(table, view, i, POLE);
    AT(vectors, vectors_view, r, GROUP) = value;
    largest = fmax(largest, fabs(value));
  }
  const real shrink = 1 / group_max(largest, room);
  FOR_EACH(r, 0, view.rows) sum += square(AT(vectors, vectors_view, r, GROUP) * shrink);
  const real factor = shrink / sqrt(group_sum(sum, room));
  FOR_EACH(r, 0, view.rows) AT(vectors, vectors_view, r, GROUP) *= factor;
}

// Applies `count` rotations in turn. Each is four numbers: columns x and y become c x + s y and c y - s x.
KERNEL void rotate_columns(global real* basis, View view, global const real* rotations, int count) {
  const int i = get_global_id(0);
  for (int rotation = 0; i < view.rows && rotation < count; ++rotation) {
    const PASTE(REAL, 4) turn = vload4(rotation, rotations);
    const int first = within(convert_int_sat(turn.s0), view.cols), second = within(convert_int_sat(turn.s1), view.cols);
    const real x = AT(basis, view, i, first), y = AT(basis, view, i, second);
    AT(basis, view, i, first) = turn.s2 * x + turn.s3 * y;
    AT(basis, view, i, second) = turn.s2 * y - turn.s3 * x;
  }
}
