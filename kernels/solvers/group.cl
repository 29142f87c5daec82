// The solvers' kernels share these helpers. The build defines GROUP_SIZE, a power of two, and MOST_GROUPS.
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

// Every work-item must call these two, and each gets the result. `room` has GROUP_SIZE elements.
FUNCTION real group_combine(real x, bool takes_largest, local real* room) {
  room[LANE] = x;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  for (int width = GROUP_SIZE / 2; width > 0; width /= 2) {
    if (LANE < width)
      room[LANE] = takes_largest ? fmax(room[LANE], room[LANE + width]) : room[LANE] + room[LANE + width];
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  }
  const real result = room[0];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  return result;
}
FUNCTION real group_sum(real x, local real* room) { return group_combine(x, false, room); }
FUNCTION real group_max(real x, local real* room) { return group_combine(x, true, room); }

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
