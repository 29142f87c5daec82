// Computes dot products, sums, norms and the indices of extreme elements. Each work-group reduces one stretch of the
// vector, and a second launch combines their results. The order of the additions depends only on the length and the
// parameters.
#define TILE (GROUP_SIZE * UNROLL * WIDTH)

// This must match the host's enum Reduction, whose `none` stands for the dot product here.
enum { DOT, SUM_OF_MAGNITUDES, EUCLIDEAN_NORM, MAX_MAGNITUDE, SUM, MIN_MAGNITUDE, MAX_VALUE, MIN_VALUE };

FUNCTION bool seeks_index(int kind) { return kind == MAX_MAGNITUDE || kind > SUM; }

#if SUMS_IN_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double sum_real;
typedef double sum_element;
#else
typedef real sum_real;
typedef element sum_element;
#endif

// The norm uses Blue's method: values whose squares would underflow or overflow are scaled by SHIFT_UP or SHIFT_DOWN,
// and summed separately.
#if REAL_BITS == 64
#define SMALL 0x1p-511
#define BIG 0x1p480
#define SHIFT_UP 0x1p600
#define SHIFT_DOWN 0x1p-600
#else
#define SMALL 0x1p-63f
#define BIG 0x1p40f
#define SHIFT_UP 0x1p90f
#define SHIFT_DOWN 0x1p-90f
#endif

typedef struct {
  sum_real value;  // This holds a sum or its real part, the mid-range squares of a norm, or the highest rank so far.
  sum_real low;    // This holds the imaginary part of a sum, or the small squares of a norm.
  sum_real high;   // This holds the big squares of a norm.
  long index;
} Partial;

FUNCTION Partial no_elements(int kind) {
  const Partial none = {seeks_index(kind) ? -INFINITY : 0, 0, 0, 0};
  return none;
}

FUNCTION real imaginary_part(element x) {
#if IS_COMPLEX
  return x.y;
#else
  return 0;
#endif
}

FUNCTION real magnitude(element x) {
  return IS_COMPLEX ? fabs(real_part(x)) + fabs(imaginary_part(x)) : fabs(real_part(x));
}

// Returns a key that is highest for the element that the reduction seeks.
FUNCTION real rank(int kind, element x) {
  const real size = kind == MAX_MAGNITUDE || kind == MIN_MAGNITUDE ? magnitude(x) : real_part(x);
  return kind == MIN_MAGNITUDE || kind == MIN_VALUE ? -size : size;
}

FUNCTION Partial add_square(Partial sum, real x) {
  const bool small = fabs(x) < SMALL;
  const bool big = fabs(x) > BIG;
  const real low = small ? x * SHIFT_UP : 0, high = big ? x * SHIFT_DOWN : 0, middle = small || big ? 0 : x;
  sum.value += middle * middle;
  sum.low += low * low;
  sum.high += high * high;
  return sum;
}

FUNCTION real norm_of(Partial sum) {
  const real middle = (real)sum.value, low = (real)sum.low, high = (real)sum.high;
  if (high > 0) return sqrt(high + middle * SHIFT_DOWN * SHIFT_DOWN) * SHIFT_UP;
  return low > 0 ? hypot(sqrt(middle), sqrt(low) * SHIFT_DOWN) : sqrt(middle);
}

// Adds element i to the partial result. It must come after every element that `sum` already covers.
FUNCTION Partial absorb(int kind, Partial sum, element x, element y, long i) {
  if (seeks_index(kind)) {
    if (rank(kind, x) > sum.value) {
      sum.value = rank(kind, x);
      sum.index = i;
    }
  } else if (kind == DOT) {
    sum.value += (sum_real)real_part(x) * real_part(y);
    if (IS_COMPLEX) {
      sum.value -= imaginary_part(x) * imaginary_part(y);
      sum.low += real_part(x) * imaginary_part(y) + imaginary_part(x) * real_part(y);
    }
  } else if (kind == SUM_OF_MAGNITUDES) {
    sum.value += magnitude(x);
  } else if (kind == EUCLIDEAN_NORM) {
    sum = add_square(sum, real_part(x));
    if (IS_COMPLEX) sum = add_square(sum, imaginary_part(x));
  } else {
    sum.value += real_part(x);
    sum.low += imaginary_part(x);
  }
  return sum;
}

FUNCTION Partial join(int kind, Partial x, Partial y) {
  if (!seeks_index(kind)) {
    x.value += y.value;
    x.low += y.low;
    x.high += y.high;
  } else if (y.value > x.value || (y.value == x.value && y.index < x.index)) {
    x.value = y.value;
    x.index = y.index;
  }
  return x;
}

// Reduces one work-item's share of `rows`, which must consist of whole tiles.
FUNCTION Partial sweep(int kind, global const stored* x_data, View x, global const stored* y_data, View y, Span rows) {
  Partial lanes[WIDTH];
  const Partial none = no_elements(kind);  // In the loop, this call would meet the fault that chunk.cl describes.
  UNROLLED for (int w = 0; w < WIDTH; ++w) lanes[w] = none;
  for (long first = rows.begin + get_local_id(0) * WIDTH; first < rows.end; first += TILE) {
    Chunk xs[UNROLL], ys[UNROLL];
    UNROLLED for (int u = 0; u < UNROLL; ++u) {
      const long i = first + u * GROUP_SIZE * WIDTH;
      load_chunk(xs[u], x_data + x.offset + i * (WIDTH > 1 ? 1 : x.row_stride));
      load_chunk_if(kind == DOT, ys[u], y_data + y.offset + i * (WIDTH > 1 ? 1 : y.row_stride));
    }
    UNROLLED for (int u = 0; u < UNROLL; ++u) {
      UNROLLED for (int w = 0; w < WIDTH; ++w) {
        lanes[w] = absorb(kind, lanes[w], conjugate_if(x.conjugate, xs[u][w]), conjugate_if(y.conjugate, ys[u][w]),
                          first + u * GROUP_SIZE * WIDTH + w);
      }
    }
  }
  UNROLLED for (int w = 1; w < WIDTH; ++w) lanes[0] = join(kind, lanes[0], lanes[w]);
  return lanes[0];
}

FUNCTION Partial add_up(int kind, global const stored* x_data, View x, global const stored* y_data, View y, Span rows) {
#if SUMS_IN_RUNS && !SUMS_IN_DOUBLE
  float4 total = 0, run = 0;
  for (long first = rows.begin; first < rows.end; first += RUN * TILE) {
    const Partial part = sweep(kind, x_data, x, y_data, y, span(first, min(first + RUN * TILE, rows.end)));
    run += (float4)(part.value, part.low, part.high, 0);
    CARRY(float4, total, run);
  }
  const Partial sum = {total.x, total.y, total.z, 0};
  return sum;
#else
  return sweep(kind, x_data, x, y_data, y, rows);
#endif
}

// Leaves the whole work-group's result in shared[0].
FUNCTION void join_group(int kind, local Partial* shared, Partial own) {
  const int id = get_local_id(0);
  shared[id] = own;
  for (int reach = GROUP_SIZE / 2; reach > 0; reach /= 2) {
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (id < reach) shared[id] = join(kind, shared[id], shared[id + reach]);
  }
}

// Sets the result to value + beta times its old value. With `is_wide`, the result has the accumulator's type instead of
// the vectors' type.
FUNCTION void write_sum(sum_element value, sum_element beta, global void* result, bool is_wide, long at) {
  global sum_element* wide = (global sum_element*)result + (is_wide ? at : 0);
  global stored* plain = (global stored*)result + (is_wide ? 0 : at);
#if SUMS_IN_DOUBLE
  if (beta != 0) value += beta * (is_wide ? *wide : *plain);
#else
  if (!is_zero(beta)) value += scale(beta, is_wide ? *wide : widen(*plain));
#endif
  if (is_wide) {
    *wide = value;
  } else {
    *plain = narrow((element)value);
  }
}

FUNCTION void write_result(int kind, Partial sum, global const stored* x_data, View x, sum_element beta,
                           global void* result, bool is_wide, long at) {
  if (seeks_index(kind)) {
    // No element compares greater than a NaN, so a NaN in the first position wins.
    ((global long*)result)[at] = sum.index > 0 && isnan(magnitude(widen(x_data[x.offset]))) ? 0 : sum.index;
    return;
  }
  if (kind == EUCLIDEAN_NORM) sum.value = norm_of(sum);
#if IS_COMPLEX
  if (kind == DOT || kind == SUM) {
    write_sum((element)(sum.value, sum.low), beta, result, is_wide, at);
  } else {
    ((global real*)result)[at] = sum.value;
  }
#else
  write_sum(sum.value, beta, result, is_wide, at);
#endif
}

// If `stretch` is positive, each work-group reduces that many elements, and writes its result to `partials` if there
// are several `parts`. `stretch` is a multiple of TILE, or less than two tiles. If it is 0, one work-group combines the
// partial results.
KERNEL void reduce(int kind, long stretch, int parts, global const stored* x_data, View x_batch,
                   global const stored* y_data, View y_batch, global Partial* partials, sum_element beta,
                   global void* result, View result_batch, int result_is_wide, BATCH_LISTS) {
  local Partial shared[GROUP_SIZE];
  const View x = batch_item(x_batch), y = batch_item(y_batch);
  const long id = get_local_id(0), group = get_group_id(0), first_part = get_group_id(2) * parts;
  const Span rows = span(group * stretch, min(x.rows, (group + 1) * stretch));
  const Span tiles = span(rows.begin, rows.end - (rows.end - rows.begin) % TILE);

  // A constant `kind` makes the compiler specialise each loop. The index searches share one, to keep the build short.
  Partial sum = no_elements(kind);
  switch (kind) {
    case DOT: sum = add_up(DOT, x_data, x, y_data, y, tiles); break;
    case SUM_OF_MAGNITUDES: sum = add_up(SUM_OF_MAGNITUDES, x_data, x, y_data, y, tiles); break;
    case EUCLIDEAN_NORM: sum = add_up(EUCLIDEAN_NORM, x_data, x, y_data, y, tiles); break;
    case SUM: sum = add_up(SUM, x_data, x, y_data, y, tiles); break;
    case MAX_MAGNITUDE:
    case MIN_MAGNITUDE:
    case MAX_VALUE:
    case MIN_VALUE: sum = sweep(kind, x_data, x, y_data, y, tiles); break;
  }
  for (long i = tiles.end + id; i < rows.end; i += GROUP_SIZE) {
    sum = absorb(kind, sum, strided_element(x_data, x, i, 0), strided_element(y_data, y, i, 0), i);
  }
  if (stretch == 0) {
    for (long part = id; part < parts; part += GROUP_SIZE) sum = join(kind, sum, partials[first_part + part]);
  }
  join_group(kind, shared, sum);

  if (id != 0) return;
  if (stretch > 0 && parts > 1) {
    partials[first_part + group] = shared[0];
  } else {
    write_result(kind, shared[0], x_data, x, beta, result, result_is_wide, batch_item(result_batch).offset);
  }
}
