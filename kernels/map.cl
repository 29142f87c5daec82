// Applies an element-wise operation to x and y. A work-group takes TILE rows of one column.
// With HAS_FACTOR, each element of x is first multiplied by its match in a third operand.
// With HAS_NUMBERS, alpha and beta are first multiplied by numbers in buffers.
#define TILE (GROUP_SIZE * UNROLL * WIDTH)

// This must match Formula in families/map.cpp.
enum { CLEAR, SCALE_Y, COPY_X, SCALE_X, ADD_SCALED, SWAP, ROTATE };

typedef struct {
  int formula;
  element alpha, beta;
  real rotation[4];
} Map;

FUNCTION bool reads_x(Map map) { return map.formula >= COPY_X; }
FUNCTION bool writes_x(Map map) { return map.formula >= SWAP; }
FUNCTION bool reads_y(Map map) { return map.formula == SCALE_Y || map.formula >= ADD_SCALED; }

FUNCTION element new_x(Map map, element x, element y) {
  return map.formula == SWAP ? y : map.rotation[0] * x + map.rotation[1] * y;
}

FUNCTION element new_y(Map map, element x, element y) {
  switch (map.formula) {
    case CLEAR: return ZERO;
    case SCALE_Y: return scale(map.beta, y);
    case SCALE_X: return scale(map.alpha, x);
    case ADD_SCALED: return scale(map.alpha, x) + scale(map.beta, y);
    case ROTATE: return map.rotation[2] * x + map.rotation[3] * y;
    default: return x;
  }
}

// Processes one work-item's share of a full tile, from element (i, j) on. It issues all loads before it uses the first.
FUNCTION void map_chunks(Map map, global stored* x_data, View x_view, global stored* y_data, View y_view,
                         global const stored* factor_data, View factor, long i, long j) {
  global stored *x = x_data + strided_position(x_view, i, j), *y = y_data + strided_position(y_view, i, j);
  const long x_step = GROUP_SIZE * WIDTH * x_view.row_stride, y_step = GROUP_SIZE * WIDTH * y_view.row_stride;
  Chunk xs[UNROLL], ys[UNROLL], factors[UNROLL];
  UNROLLED for (int u = 0; u < UNROLL; ++u) {
    load_chunk_if(reads_x(map), xs[u], x + u * x_step);
    load_chunk_if(reads_y(map), ys[u], y + u * y_step);
    if (HAS_FACTOR) load_chunk(factors[u], factor_data + strided_position(factor, i + u * GROUP_SIZE * WIDTH, j));
  }
  UNROLLED for (int u = 0; u < UNROLL; ++u) {
    Chunk result;
    if (writes_x(map)) {
      UNROLLED for (int w = 0; w < WIDTH; ++w) result[w] = new_x(map, xs[u][w], ys[u][w]);
      store_chunk(x + u * x_step, result);
    }
    UNROLLED for (int w = 0; w < WIDTH; ++w) {
      element old_x = conjugate_if(x_view.conjugate, xs[u][w]);
      if (HAS_FACTOR) old_x = multiply(old_x, conjugate_if(factor.conjugate, factors[u][w]));
      result[w] = new_y(map, old_x, ys[u][w]);
    }
    store_chunk(y + u * y_step, result);
  }
}

FUNCTION void map_elements(Map map, global stored* x_data, View x, global stored* y_data, View y,
                           global const stored* factor_data, View factor, Span rows, long step, long j) {
  for (long i = rows.begin; i < rows.end; i += step) {
    element old_x = reads_x(map) ? element_at(x_data, x, i, j) : ZERO;
    if (HAS_FACTOR) old_x = multiply(old_x, strided_element(factor_data, factor, i, j));
    const element old_y = reads_y(map) ? output_element(y_data, y, i, j) : ZERO;
    if (writes_x(map)) set_element(x_data, x, i, j, new_x(map, old_x, old_y));
    set_element(y_data, y, i, j, new_y(map, old_x, old_y));
  }
}

// Describes the call in a single kernel argument, because each extra argument makes a launch slower.
typedef struct {
  View x, y;
  int formula;
  int in_order;     // If set, the output is a vector of stride 0, so a single work-item does all the updates.
  real numbers[4];  // These are the rotation matrix, or the real and imaginary parts of alpha and beta.
} Job;

FUNCTION element from_parts(real re, real im) {
#if IS_COMPLEX
  return (element)(re, im);
#else
  return re;
#endif
}

#ifdef HAS_NUMBERS
// This must match Numbers in families/map.cpp.
typedef struct {
  long offsets[2];
  int parts[2];
} Numbers;

FUNCTION element times_number(element factor, global const real* data, long offset, int parts) {
  if (parts == 0) return factor;
  return parts == 1 ? data[offset] * factor : scale(factor, from_parts(data[offset], data[offset + 1]));
}

// As with scalars from the host, what a zero multiplies is not read.
FUNCTION Map with_numbers(Map map, global const real* alpha_data, global const real* beta_data, Numbers numbers) {
  map.alpha = times_number(map.alpha, alpha_data, numbers.offsets[0], numbers.parts[0]);
  map.beta = times_number(map.beta, beta_data, numbers.offsets[1], numbers.parts[1]);
  if (map.formula == ADD_SCALED) {
    map.formula = is_zero(map.alpha) ? (is_zero(map.beta) ? CLEAR : SCALE_Y) : is_zero(map.beta) ? SCALE_X : ADD_SCALED;
  }
  return map;
}
#endif

KERNEL void map_tiles(global stored* x_data, global stored* y_data, Job job,
#if HAS_FACTOR
                      global const stored* factor_data, View factor_batch,
#endif
#ifdef HAS_NUMBERS
                      global const real* alpha_data, global const real* beta_data, Numbers numbers,
#endif
                      BATCH_LISTS) {
  Map map = {job.formula,
             from_parts(job.numbers[0], job.numbers[1]),
             from_parts(job.numbers[2], job.numbers[3]),
             {job.numbers[0], job.numbers[1], job.numbers[2], job.numbers[3]}};
#ifdef HAS_NUMBERS
  map = with_numbers(map, alpha_data, beta_data, numbers);
#endif
  const bool in_order = job.in_order;
  const View x = batch_item(job.x), y = batch_item(job.y);
#if HAS_FACTOR
  const View factor = batch_item(factor_batch);
#else
  global const stored* factor_data = y_data;
  const View factor = y;
#endif
  const long id = get_local_id(0), tiles = (y.rows + TILE - 1) / TILE;
  const long j = get_group_id(0) / tiles, first = (get_group_id(0) - j * tiles) * TILE;

  // With && here, PoCL 7.1 runs the other branch twice.
  if ((int)!in_order & (int)(first + TILE <= y.rows) & (int)is_dense(x) & (int)is_dense(y)) {
    map_chunks(map, x_data, x, y_data, y, factor_data, factor, first + id * WIDTH, j);
  } else if (!in_order || id == 0) {
    const Span rows = overlap(stored_rows(y, j), span(first, in_order ? y.rows : first + TILE));
    map_elements(map, x_data, x, y_data, y, factor_data, factor, span(rows.begin + id, rows.end),
                 in_order ? 1 : GROUP_SIZE, j);
  }
}
