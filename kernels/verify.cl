// Computes the sums that BALLAST_VERIFY compares. These kernels share no indexing code with those that they check, and
// use no local memory.
// Each sum is split into `parts` interleaved parts, which `verify_fold` adds up.
#pragma OPENCL FP_CONTRACT OFF

// The host fills this in, in proof/verify/sums.cpp.
typedef struct {
  long offset, row_stride, col_stride, rows, cols;
  int side;  // This is 0 if everything is stored, 1 for the lower triangle, and -1 for the upper one.
  int mirrored, hermitian, conjugate, unit_diagonal, along_rows;
} Matrix;

typedef struct {
  real re, im;
  real size;     // This is the sum of the terms' magnitudes.
  real largest;  // This is the largest magnitude of any element that was read.
  real spread;   // This bounds how far rounding can move a projection. Only `verify_fold` sets it.
  real stamp;    // This value is new for each launch, so the host can tell a result from stale memory.
} Sum;

// Holds a running sum in twice the working precision: `re` and `im` each stand for the unevaluated sum x + y.
typedef struct {
  real2 re, im;
  real size, largest;
} Total;

FUNCTION Total no_total(void) {
  const Total total = {(real2)0, (real2)0, 0, 0};
  return total;
}

// Returns sum + a * b. The rounding errors of the product and the addition are recovered exactly, and kept in y.
FUNCTION real2 plus_product(real2 sum, real a, real b) {
  const real product = fma(a, b, (real)0);
  const real high = sum.x + product;
  const real taken = high - sum.x;
  const real low = ((sum.x - (high - taken)) + (product - taken)) + (sum.y + fma(a, b, -product));
  const real rounded = high + low;
  return (real2)(rounded, low - (rounded - high));
}

#if IS_COMPLEX
FUNCTION real imaginary_part(element x) { return x.y; }
FUNCTION real magnitude(element x) { return fabs(x.x) + fabs(x.y); }
FUNCTION element value_of(Total total) { return (element)(total.re.x, total.im.x); }
FUNCTION void add_product(Total* total, element a, element b) {
  total->re = plus_product(plus_product(total->re, a.x, b.x), -a.y, b.y);
  total->im = plus_product(plus_product(total->im, a.x, b.y), a.y, b.x);
}
#else
FUNCTION real imaginary_part(element x) { return 0; }
FUNCTION real magnitude(element x) { return fabs(x); }
FUNCTION element value_of(Total total) { return total.re.x; }
FUNCTION void add_product(Total* total, element a, element b) { total->re = plus_product(total->re, a, b); }
#endif

// Adding `least` to every magnitude turns the errors of underflow into relative ones.
FUNCTION void add_term(Total* total, element a, element b, real weight, real least) {
  const real size = magnitude(a) + least;
  add_product(total, a, b);
  total->size = fma(size, weight, total->size);
  total->largest = size > total->largest ? size : total->largest;
}

FUNCTION Sum stamped(Total total, real stamp) {
  const Sum sum = {total.re.x, total.im.x, total.size, total.largest, 0, stamp};
  return sum;
}

FUNCTION element element_at(global const stored* data, Matrix m, long i, long j) {
  const bool is_stored = m.side * (i - j) >= 0;
  if (!is_stored && !m.mirrored) return from_real((real)0);
  if (i == j && m.unit_diagonal) return from_real((real)1);
  const element value = widen(data[m.offset + (is_stored ? i : j) * m.row_stride + (is_stored ? j : i) * m.col_stride]);
  if (i == j && m.hermitian) return from_real(real_part(value));
  return conjugate_if((m.conjugate != 0) != (m.hermitian && !is_stored), value);
}

// These bound the columns of row i that are not zero by structure.
FUNCTION long first_col(Matrix m, long i) { return m.side < 0 && !m.mirrored ? i : 0; }
FUNCTION long end_col(Matrix m, long i) { return m.side > 0 && !m.mirrored ? i + 1 : m.cols; }

// Sum i is row i times the vector that starts at x[i * x_stride].
kernel void verify_project(global Sum* sums, long parts, real stamp, real least, global const stored* data, Matrix m,
                           global const element* x, long x_stride, global const real* weights) {
  const long item = get_global_id(0);
  if (item >= m.rows * parts) return;
  // Neighbouring work-items read neighbouring elements.
  const long i = m.along_rows ? item / parts : item % m.rows;
  const long part = m.along_rows ? item % parts : item / m.rows;
  x += i * x_stride;
  Total total = no_total();
  long j = first_col(m, i) + part;
  if (m.side == 0) {
    // The next few elements are prefetched while the current ones are added.
    enum { AHEAD = 4 };
    const long step = parts * m.col_stride, last_start = m.cols - 1 - (AHEAD - 1) * parts;
    global const stored* from = data + m.offset + i * m.row_stride + j * m.col_stride;
    stored next[AHEAD];
#pragma unroll
    for (int n = 0; n < AHEAD; ++n) next[n] = j <= last_start ? from[n * step] : 0;
    while (j <= last_start) {
      from += AHEAD * step;
      const bool goes_on = j + AHEAD * parts <= last_start;
      element now[AHEAD];
#pragma unroll
      for (int n = 0; n < AHEAD; ++n) {
        now[n] = conjugate_if(m.conjugate, widen(next[n]));
        if (goes_on) next[n] = from[n * step];
      }
#pragma unroll
      for (int n = 0; n < AHEAD; ++n, j += parts) add_term(&total, now[n], x[j], weights[j], least);
    }
  }
  for (; j < end_col(m, i); j += parts) add_term(&total, element_at(data, m, i, j), x[j], weights[j], least);
  sums[part * m.rows + i] = stamped(total, stamp);
}

// Sum s is a row of `left` times a row of `right`; places[s] says which.
kernel void verify_sample(global Sum* sums, long parts, real stamp, real least, global const stored* left_data,
                          Matrix left, global const stored* right_data, Matrix right, global const long2* places,
                          long count) {
  const long item = get_global_id(0);
  if (item >= count * parts) return;
  const long sample = item / parts, part = item % parts;
  const long i = places[sample].x, j = places[sample].y;
  const long end = min(end_col(left, i), end_col(right, j));
  Total total = no_total();
  for (long l = max(first_col(left, i), first_col(right, j)) + part; l < end; l += parts) {
    const element b = element_at(right_data, right, j, l);
    add_term(&total, element_at(left_data, left, i, l), b, magnitude(b) + least, least);
    total.largest = fmax(total.largest, magnitude(b));
  }
  sums[part * count + sample] = stamped(total, stamp);
}

// Sum s is the one element at places[s].
kernel void verify_pick(global Sum* sums, long parts, real stamp, real least, global const stored* data, Matrix m,
                        global const long2* places, long count) {
  const long sample = get_global_id(0);
  if (sample >= count) return;
  const element value = element_at(data, m, places[sample].x, places[sample].y);
  const Sum sum = {real_part(value), imaginary_part(value), magnitude(value) + least, magnitude(value), 0, stamp};
  sums[sample] = sum;
}

// By Hoeffding's inequality, a sum of errors with random signs exceeds this many times their Euclidean norm in only one
// of 10^21 rows.
#define DEVIATIONS 10

// Adds the parts of each sum into its first. The finite sums and their spreads also become the next projection's vector
// and weights. Each term is off by at most `rounding` times its magnitude, and the sum by `own_rounding` times its
// size.
kernel void verify_fold(global Sum* sums, long parts, real stamp, long count, real round_up, real own_rounding,
                        real rounding, global element* x, global real* weights) {
  const long i = get_global_id(0);
  if (i >= count) return;
  Total total = no_total();
  bool fresh = true;
#pragma unroll 4
  for (long part = 0; part < parts; ++part) {
    const Sum sum = sums[part * count + i];
    total.re = plus_product(total.re, sum.re, 1);
    total.im = plus_product(total.im, sum.im, 1);
    total.size += sum.size;
    total.largest = fmax(total.largest, sum.largest);
    fresh = fresh && sum.stamp == stamp;
  }
  Sum sum = stamped(total, fresh ? -stamp : 0);
  sum.size *= round_up;
  const real norm = sqrt(sum.size) * sqrt(sum.largest);  // This is an upper bound on the Euclidean norm.
  sum.spread = own_rounding * sum.size + rounding * fmin(sum.size, DEVIATIONS * norm);
  sums[i] = sum;
  x[i] = isfinite(sum.size) ? value_of(total) : from_real((real)0);
  weights[i] = isfinite(sum.size) ? sum.spread : 0;
}

// Sets column j of `running` to m times x, using only the elements of x that row j of a triangular matrix covers.
kernel void verify_run_up(global element* running, global const stored* data, Matrix m, global const element* x,
                          int upper, int with_diagonal) {
  const long i = get_global_id(0);
  if (i >= m.rows) return;
  Total total = no_total();
  for (long count = 0; count < m.cols; ++count) {
    const long j = upper ? m.cols - 1 - count : count;
    const element before = value_of(total);
    add_product(&total, element_at(data, m, i, j), x[j]);
    running[i + j * m.rows] = with_diagonal ? value_of(total) : before;
  }
}
