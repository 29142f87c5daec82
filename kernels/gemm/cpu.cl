// This GEMM is for CPUs. A work-group is one work-item, which walks its tile as a CPU library would. It packs TILE_K
// steps of A for the L2 cache, then REGISTER_N columns of B at a time for the L1 cache, and keeps REGISTER_M x
// REGISTER_N sums in vector registers. A tile has at most TILE_M rows and any number of columns. C accumulates the sums
// of each block of steps, so a half format needs WRITES_PARTIAL_SUMS.

#define THREADS 1
// PoCL hands out work-groups in runs of 1 + remaining / threads, which gives the first thread one too many.
// Each tile is therefore preceded by an empty work-group, so that the extra one costs nothing.
#define GROUPS_PER_TILE 2

#define PARTS (IS_COMPLEX ? 2 : 1)
#define VECTORS (REGISTER_M * PARTS / VECTOR_WIDTH)
#define PANELS (TILE_M / REGISTER_M)
#define load_vector PASTE(vload, VECTOR_WIDTH)
#define store_vector PASTE(vstore, VECTOR_WIDTH)
typedef PASTE(REAL, VECTOR_WIDTH) Vector;

// Holds REGISTER_M consecutive elements of a column.
typedef union {
  Vector vectors[VECTORS];
  element elements[REGISTER_M];
} Column;

// A complex product runs as a real one of twice the depth: (x + iy) * z is x * z + y * (iz), so A is packed as z, iz.
typedef struct {
  Column a[PANELS][TILE_K * PARTS];
  element b[REGISTER_N][TILE_K + 8];  // The padding keeps the columns from mapping to the same cache sets.
} Workspace;

FUNCTION void pack_a(local Workspace* to, const Operand* a, global const stored* from, int rows, int depth) {
  const int whole = !HALF_FORMAT && a->outer_stride == 1 ? rows / REGISTER_M : 0;
  const int panels = (rows + REGISTER_M - 1) / REGISTER_M;
  // Packing a few columns at a time reads each column in order, and writes each panel in whole cache lines.
  for (int first = 0; first < depth; first += 8) {
    for (int panel = 0; panel < whole; panel++) {
      for (int p = first; p < min(first + 8, depth); p++) {
        global const real* column = (global const real*)(from + p * a->depth_stride + panel * REGISTER_M);
#pragma unroll
        for (int v = 0; v < VECTORS; v++) to->a[panel][p * PARTS].vectors[v] = load_vector(v, column);
      }
    }
  }
  for (int panel = whole; panel < panels; panel++) {
    global const stored* first = from + panel * REGISTER_M * a->outer_stride;
    // Rows past the end repeat the last one; their sums are dropped.
    const int last = rows - 1 - panel * REGISTER_M;
    for (int p = 0; p < depth; p++, first += a->depth_stride) {
#pragma unroll
      for (int i = 0; i < REGISTER_M; i++)
        to->a[panel][p * PARTS].elements[i] = widen(first[min(i, last) * a->outer_stride]);
    }
  }
#if IS_COMPLEX
  const real sign = a->conjugated ? -1 : 1;
  for (int panel = 0; panel < panels; panel++) {
    for (int p = 0; p < 2 * depth; p += 2) {
#pragma unroll
      for (int v = 0; v < VECTORS; v++) {
        Vector z = to->a[panel][p].vectors[v];
        Vector iz;
        z.odd *= sign;
        iz.even = -z.odd;
        iz.odd = z.even;
        to->a[panel][p].vectors[v] = z;
        to->a[panel][p + 1].vectors[v] = iz;
      }
    }
  }
#endif
}

FUNCTION void pack_b(local Workspace* to, const Operand* b, global const stored* from, int columns, int depth) {
  const int step = VECTOR_WIDTH / PARTS;
  const int whole = !HALF_FORMAT && b->depth_stride == 1 && !b->conjugated ? depth / step : 0;
  global const stored* column[REGISTER_N];
#pragma unroll
  for (int j = 0; j < REGISTER_N; j++) column[j] = from + min(j, columns - 1) * b->outer_stride;
  for (int v = 0; v < whole; v++) {
#pragma unroll
    for (int j = 0; j < REGISTER_N; j++) {
      store_vector(load_vector(v, (global const real*)column[j]), v, (local real*)to->b[j]);
    }
  }
  for (int p = whole * step; p < depth; p++) {
#pragma unroll
    for (int j = 0; j < REGISTER_N; j++)
      to->b[j][p] = conjugate_if(b->conjugated, widen(column[j][p * b->depth_stride]));
  }
}

FUNCTION bool is_real(element x) { return is_zero(x - from_real(real_part(x))); }

FUNCTION void multiply_panels(local const Workspace* from, int panel, int depth, const Output* c, int column) {
  const int row = panel * REGISTER_M;
  Vector sums[REGISTER_N][VECTORS] = {{0}};
#pragma unroll UNROLL_K
  for (int p = 0; p < depth * PARTS; p++) {
#pragma unroll
    for (int j = 0; j < REGISTER_N; j++) {
      const Vector b = ((local const real*)from->b[j])[p];
#pragma unroll
      for (int v = 0; v < VECTORS; v++) sums[j][v] += from->a[panel][p].vectors[v] * b;
    }
  }

  if (is_interior(c, row, column, REGISTER_M, REGISTER_N) && is_real(c->alpha) && is_real(c->beta)) {
    const real alpha = real_part(c->alpha);
    const real beta = real_part(c->beta);
#pragma unroll
    for (int j = 0; j < REGISTER_N; j++) {
      global real* to = (global real*)output_at(c, row, column + j);
#pragma unroll
      for (int v = 0; v < VECTORS; v++) {
        store_vector(alpha * sums[j][v] + (beta == 0 ? (Vector)(0) : beta * load_vector(v, to)), v, to);
      }
    }
    return;
  }
  Column results[REGISTER_N];
#pragma unroll
  for (int j = 0; j < REGISTER_N; j++) {
#pragma unroll
    for (int v = 0; v < VECTORS; v++) results[j].vectors[v] = sums[j][v];
  }
  for (int j = 0; j < min(REGISTER_N, c->columns - column); j++) {
    for (int i = 0; i < min(REGISTER_M, c->rows - row); i++) {
      store_sum(c, row + i, column + j, results[j].elements[i], load_old(c, row + i, column + j));
    }
  }
}

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  const Operand* a = &tile->a;
  const Operand* b = &tile->b;
  Output c = tile->c;
  // If C is a triangle, only these columns have elements in the tile's rows.
  const int first_column = max(0, -c.highest);
  const int end_column = at_most((long)c.rows - c.lowest, c.columns);
  for (long start = 0; start < tile->depth; start += TILE_K, c.beta = from_real(1)) {
    const int depth = at_most(tile->depth - start, TILE_K);
    pack_a(workspace, a, a->first + start * a->depth_stride, c.rows, depth);
    for (int column = first_column; column < end_column; column += REGISTER_N) {
      pack_b(workspace, b, b->first + column * b->outer_stride + start * b->depth_stride, c.columns - column, depth);
      for (int row = 0; row < c.rows; row += REGISTER_M) {
        if (row + REGISTER_M - column > c.lowest && row - column - REGISTER_N < c.highest) {
          multiply_panels(workspace, row / REGISTER_M, depth, &c, column);
        }
      }
    }
  }
}
