// The solvers' kernels share these helpers. The build defines GROUP_SIZE, a power of two.
//
// The end of a kernel is the only barrier between work-groups. So each group publishes a partial result, and every
// group of the next launch combines them all, in the same order.
#define LANE ((int)get_local_id(0))
#define GROUP ((int)get_group_id(0))
#define GROUPS ((int)get_num_groups(0))
#define AT(data, view, i, j) data[strided_position(view, i, j)]

// The work-items of a group share these loops. In the second, each group takes `share` consecutive rows.
#define FOR_EACH(i, begin, end) for (int i = (begin) + LANE; i < (end); i += GROUP_SIZE)
#define FOR_OWN_ROWS(i, share, rows) FOR_EACH(i, GROUP*(share), min((GROUP + 1) * (share), (int)(rows)))

// An index from a buffer is garbage if an earlier command has failed. That must end in a failed probe, not in a crash.
FUNCTION int within(long index, long count) { return clamp(index, 0L, count - 1); }

FUNCTION element conjugated(element x) { return conjugate_if(true, x); }
#if IS_COMPLEX
FUNCTION real imaginary_part(element x) { return x.y; }
#else
FUNCTION real imaginary_part(element x) { return 0; }
#endif
// This is how BLAS measures a complex number.
FUNCTION real magnitude(element x) { return fabs(real_part(x)) + fabs(imaginary_part(x)); }
FUNCTION real square(element x) { return real_part(multiply(conjugated(x), x)); }

// A vector is divided by a power of two, its unit, so that its squares and reciprocals are in range.
#define LEAST_EXPONENT (REAL_BITS == 64 ? -1022 : -126)
#define NO_EXPONENT (-5000)
FUNCTION int exponent_of(real size) {
  return size > 0 ? clamp(ilogb(size), LEAST_EXPONENT, -LEAST_EXPONENT) : NO_EXPONENT;
}
FUNCTION real two_to_the(int exponent) { return ldexp((real)1, exponent); }
FUNCTION real reciprocal_of_unit(int exponent) { return exponent == NO_EXPONENT ? 0 : two_to_the(-exponent); }

// The larger of x and NaN is x.
FUNCTION real larger(real x, real y) { return y > x ? y : x; }

enum { ADDING, MULTIPLYING, TAKING_LARGER };
FUNCTION real combined(real x, real y, int way) {
  return way == ADDING ? x + y : way == MULTIPLYING ? x * y : larger(x, y);
}

// Every work-item must call these, and each gets the result. `room` has GROUP_SIZE elements. A barrier takes as
// long as several additions, so each level of the tree combines FAN numbers.
#define FAN 8
FUNCTION real group_combine(real x, int way, local real* room) {
  room[LANE] = x;
  int width = GROUP_SIZE;
  UNROLLED for (; width > FAN; width /= FAN) {
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (LANE >= width / FAN) continue;
    UNROLLED for (int k = 1; k < FAN; ++k) x = combined(x, room[LANE + k * (width / FAN)], way);
    room[LANE] = x;
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  x = room[0];
  UNROLLED for (int k = 1; k < width; ++k) x = combined(x, room[k], way);
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  return x;
}
FUNCTION real group_sum(real x, local real* room) { return group_combine(x, ADDING, room); }
FUNCTION real group_max(real x, local real* room) { return group_combine(x, TAKING_LARGER, room); }

// These two add up `count` runs of GROUP_SIZE elements at once. Every work-item must call the first, and any may then
// call the second.
#define FOLDED (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
FUNCTION void fold_runs(local element* runs, int count) {
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  FOR_EACH(item, 0, count * FOLDED) {
    local element* const first = runs + item / FOLDED * GROUP_SIZE + item % FOLDED;
    element sums[2] = {ZERO, ZERO};
    EACH(k, GROUP_SIZE / FOLDED) sums[k % 2] += first[k * FOLDED];
    *first = sums[0] + sums[1];
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
}
FUNCTION element sum_of_run(local const element* runs, int run) {
  element sums[2] = {ZERO, ZERO};
  EACH(k, FOLDED) sums[k % 2] += runs[run * GROUP_SIZE + k];
  return sums[0] + sums[1];
}

// Divides the elements below a pivot, which are no larger than it, without overflow. A zero pivot gives zeros.
typedef struct {
  Divisor divisor;
  real shrink;
} Pivot;

FUNCTION Pivot make_pivot(element x) {
  const real shrink = reciprocal_of_unit(exponent_of(magnitude(x)));
  element unit = shrink == 0 ? ONE : x * shrink;
#if IS_COMPLEX
  // A part this small changes no quotient, but could underflow in make_divisor.
  const real negligible = magnitude(unit) * (REAL_BITS == 64 ? 0x1p-110f : 0x1p-50f);
  unit = fabs(unit) < negligible ? ZERO : unit;
#endif
  const Pivot pivot = {make_divisor(unit), shrink};
  return pivot;
}
FUNCTION element multiplier_of(element x, Pivot pivot) { return divide_quickly(x * pivot.shrink, pivot.divisor); }

// H = I - tau v v' turns a vector into beta times the first unit vector, with the signs of LAPACK's larfg. v is 1,
// followed by the rest of the vector times `factor`.
typedef struct {
  element tau, factor;
  real beta;
} Reflector;

// `alpha` is the vector's first element, and `tail` the sum of the other squares. The sum of all must be in range.
FUNCTION Reflector make_reflector(element alpha, real tail, bool is_identity) {
  Reflector h = {ZERO, ZERO, real_part(alpha)};
  if (is_identity) return h;
  h.beta = -copysign(sqrt(square(alpha) + tail), real_part(alpha));
  const element first = alpha - from_real(h.beta);
  h.tau = -first / h.beta;
  h.factor = conjugated(first) / square(first);
  return h;
}
