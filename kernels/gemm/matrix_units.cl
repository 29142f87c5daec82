// This GEMM uses NVIDIA's double-precision matrix units (tensor cores). Asynchronous copies keep STAGES steps of A and
// B in local memory, in the orientation that they have in global memory. Each warp keeps REGISTER_M x REGISTER_N sums.
// Single-precision operands are widened on their way from local memory, so their sums are kept in double.

#define WARPS_M (TILE_M / REGISTER_M)
#define THREADS (32 * WARPS_M * (TILE_N / REGISTER_N))
#define GROUPS_PER_TILE 1

// One instruction multiplies BLOCK_M x BLOCK_K by BLOCK_K x 8 elements. A complex x + iy of A enters as the real
// matrix [x -y; y x] and one of B as [x; y], which takes the usual four multiplications.
#define HALVES (IS_COMPLEX ? 1 : 2)
#define BLOCK_M (8 * HALVES)
#define BLOCK_K (4 * HALVES)
#define BLOCKS_M (REGISTER_M / BLOCK_M)
#define BLOCKS_N (REGISTER_N / 8)
#define BLOCKS_K (TILE_K / BLOCK_K)
// One lane holds HELD_M x HELD_N sums.
#define HELD_M (REGISTER_M / 8)
#define HELD_N (REGISTER_N / 4)
// Edge tiles are few, and unrolling their stores would make the build take half as long again.
#define UNROLL_STORES 1

// The instruction gives a lane rows g and g + 8 of A at depths t and t + 4. With PAIRED_LOADS these stand for rows 2g
// and 2g + 1 at depths 2t and 2t + 1, so that one load takes two of them.
#define LANE_STEP (PAIRED_LOADS ? 2 : 1)
#define SECOND_ROW (PAIRED_LOADS ? 1 : 8)
#define SECOND_DEPTH (PAIRED_LOADS ? 1 : 4)

#define COPY_WIDTH (ALIGNED ? 16 / (int)sizeof(element) : 1)

// A pitch is the leading dimension in local memory. Its padding keeps a warp's loads free of bank conflicts.
#define OUTER_PADDING (32 / LANE_STEP / (int)sizeof(element))
#define PITCH_A (A_ALONG_DEPTH ? TILE_K + 4 : TILE_M + OUTER_PADDING)
#define PITCH_B (B_ALONG_DEPTH ? TILE_K + 4 * LANE_STEP : TILE_N + OUTER_PADDING)

typedef struct {
  element a[PITCH_A * (A_ALONG_DEPTH ? TILE_M : TILE_K)];
  element b[PITCH_B * (B_ALONG_DEPTH ? TILE_N : TILE_K)];
} Stage;

typedef struct {
  Stage stages[STAGES];
} Workspace;

// Describes one work-item's share in copying an operand. It copies from the same position in every few lines, where a
// line is a contiguous row or column.
typedef struct {
  global const element* from;
  long stride;
  int pitch;
  int to;
  int x;
  int y;
  int extent;
} Copier;

FUNCTION Copier copier_of(const Operand* operand, bool along_depth, int tile_extent, int pitch) {
  const uint copies_per_line = (along_depth ? TILE_K : tile_extent) / COPY_WIDTH;
  Copier copier;
  copier.x = (uint)get_local_id(0) % copies_per_line * COPY_WIDTH;
  copier.y = (uint)get_local_id(0) / copies_per_line;
  copier.stride = along_depth ? operand->outer_stride : operand->depth_stride;
  copier.from = operand->first + copier.y * copier.stride + copier.x;
  copier.pitch = pitch;
  copier.to = opaque_index(copier.y * pitch + copier.x);
  copier.extent = operand->extent;
  return copier;
}

// Starts to copy the next TILE_K steps, of which `depth` exist. What lies outside the operand becomes zeros.
FUNCTION void fetch(local element* stage, Copier* copier, bool along_depth, int tile_extent, int depth) {
  const int lines = along_depth ? tile_extent : TILE_K;
  const int step = THREADS * COPY_WIDTH / (along_depth ? TILE_K : tile_extent);
  const bool within_line = copier->x < (along_depth ? depth : copier->extent);
  const int lines_left = opaque_index(within_line ? (along_depth ? copier->extent : depth) - copier->y : 0);
  local element* to = stage + copier->to;
  global const element* from = opaque_pointer(copier->from);
  copier->from = from + (along_depth ? TILE_K : TILE_K * copier->stride);
  if (step > lines && copier->y >= lines) return;
#pragma unroll
  for (int line = 0; line < lines; line += step, from = opaque_pointer(from + step * copier->stride)) {
    start_copy(to + line * copier->pitch, from, COPY_WIDTH * sizeof(element), line < lines_left);
  }
}

FUNCTION int index_in_a(int row, int depth) { return A_ALONG_DEPTH ? row * PITCH_A + depth : depth * PITCH_A + row; }

FUNCTION int index_in_b(int column, int depth) {
  return B_ALONG_DEPTH ? column * PITCH_B + depth : depth * PITCH_B + column;
}

// load_a and load_b fetch what a lane holds of one block, given the lane's first element in the stage.
#if IS_COMPLEX
FUNCTION void load_a(element* block, local const element* first, int i, int p) {
  *block = first[index_in_a(8 * i, 4 * p)];
}
FUNCTION void load_b(element* block, local const element* first, int j, int p) {
  *block = first[index_in_b(8 * j, 4 * p)];
}

// The sign is flipped with integer arithmetic, which leaves the floating-point units free for the products.
FUNCTION double negated_if(bool condition, double x) { return as_double(as_ulong(x) ^ (ulong)condition << 63); }
FUNCTION double4 block_of_a(const element* a, bool conjugate_b) {
  const double2 z = convert_double2(a[0]);
  return (double4)(z, negated_if(!conjugate_b, z.y), negated_if(conjugate_b, z.x));
}
FUNCTION double2 block_of_b(const element* b) { return convert_double2(b[0]); }
FUNCTION element sum_at(const double* block, int h, int column) {
  return (element)((real)block[column], (real)block[2 + column]);
}
#else
FUNCTION void load_two(real* first, real* second, local const real* from, int distance) {
  const real2 both = distance == 1 ? *(local const real2*)from : (real2)(from[0], from[distance]);
  *first = both.x;
  *second = both.y;
}

FUNCTION void load_a(element* block, local const element* first, int i, int p) {
  const int down = index_in_a(SECOND_ROW, 0);
  const int across = index_in_a(0, SECOND_DEPTH);
  first += index_in_a(16 * i, 8 * p);
#pragma unroll
  for (int h = 0; h < 2; h++) {
    if (A_ALONG_DEPTH) load_two(block + h, block + h + 2, first + h * down, across);
    if (!A_ALONG_DEPTH) load_two(block + 2 * h, block + 2 * h + 1, first + h * across, down);
  }
}

FUNCTION void load_b(element* block, local const element* first, int j, int p) {
  load_two(block, block + 1, first + index_in_b(8 * j, 8 * p), index_in_b(0, SECOND_DEPTH));
}

FUNCTION double4 block_of_a(const element* a, bool conjugate_b) { return (double4)(a[0], a[1], a[2], a[3]); }
FUNCTION double2 block_of_b(const element* b) { return (double2)(b[0], b[1]); }
FUNCTION element sum_at(const double* block, int h, int column) { return (element)block[2 * h + column]; }
#endif

FUNCTION void store_blocks(const Tile* tile, double sums[BLOCKS_M][BLOCKS_N][4], int row, int column) {
  const Spread rows = {row, LANE_STEP, 8 * LANE_STEP};
  const Spread columns = {column, 2, 8};
  element results[HELD_M * HELD_N];
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e++) {
    const int i = e % HELD_M;
    const int j = e / HELD_M;
    results[e] = conjugate_if(tile->a.conjugated, sum_at(sums[i / HALVES][j / 2], i % HALVES, j % 2));
  }
  store_tile(&tile->c, results, rows, columns, 0, 0);
}

// A short product takes less time than the old C needs to arrive, so both start together. A line of the cache has 128
// bytes.
FUNCTION void prefetch_old(const Tile* tile) {
  const uint apart = 128 / sizeof(element), lines = TILE_M / apart + 1;
  if (is_zero(tile->c.beta) || tile->depth > 64) return;
#pragma unroll 1
  for (uint line = get_local_id(0); line < lines * TILE_N; line += THREADS) {
    const int row = min((int)(line % lines * apart), tile->c.rows - 1), column = line / lines;
    if (is_output(&tile->c, row, column)) prefetch_line(output_at(&tile->c, row, column));
  }
}

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  const uint warp = (uint)get_local_id(0) / 32;
  const int g = (uint)get_local_id(0) % 32 / 4;
  const int t = (uint)get_local_id(0) % 4;
  const int row = warp % WARPS_M * REGISTER_M + LANE_STEP * g;
  const int column = warp / WARPS_M * REGISTER_N;
  // conj(A) * B is conj(A * conj(B)), so the loop need only conjugate B.
  const bool conjugate_b = tile->a.conjugated != tile->b.conjugated;
  const int first_a = opaque_index(index_in_a(row, LANE_STEP * t));
  const int first_b = opaque_index(index_in_b(column + g, LANE_STEP * t));
  Copier copier_a = copier_of(&tile->a, A_ALONG_DEPTH, TILE_M, PITCH_A);
  Copier copier_b = copier_of(&tile->b, B_ALONG_DEPTH, TILE_N, PITCH_B);
  long unfetched = tile->depth;

#pragma unroll 1
  for (int s = 0; s < STAGES - 1; s++, unfetched -= TILE_K) {
    fetch(workspace->stages[s].a, &copier_a, A_ALONG_DEPTH, TILE_M, at_most(unfetched, TILE_K));
    fetch(workspace->stages[s].b, &copier_b, B_ALONG_DEPTH, TILE_N, at_most(unfetched, TILE_K));
    close_copy_group();
  }
  prefetch_old(tile);
  wait_for_copy_groups(STAGES - 2);
  barrier(CLK_LOCAL_MEM_FENCE);

  double sums[BLOCKS_M][BLOCKS_N][4] = {{{0}}};
  element a[BLOCKS_M][HALVES * HALVES];
  element b[2][BLOCKS_N][HALVES];
  int reading = 0;
  int filling = STAGES - 1;
  local Stage* stages = workspace->stages;
#pragma unroll
  for (int j = 0; j < BLOCKS_N; j++) load_b(b[0][j], stages->b + first_b, j, 0);
#pragma unroll
  for (int i = 0; i < BLOCKS_M; i++) load_a(a[i], stages->a + first_a, i, 0);
#pragma unroll 1
  for (; unfetched > -(STAGES - 1) * TILE_K; unfetched -= TILE_K) {
#pragma unroll
    for (int p = 0; p < BLOCKS_K; p++) {
      // The barrier comes one block early: the products that remain hide the next stage's first loads.
      const int next = (p + 1) % BLOCKS_K;
      if (next == 0) {
        close_copy_group();
        wait_for_copy_groups(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        filling = reading;
        reading = reading == STAGES - 1 ? 0 : reading + 1;
      }
#pragma unroll
      for (int j = 0; j < BLOCKS_N; j++) load_b(b[next % 2][j], stages[reading].b + first_b, j, next);
#pragma unroll
      for (int i = 0; i < BLOCKS_M; i++) {
#pragma unroll
        for (int j = 0; j < BLOCKS_N; j++) {
          warp_multiply_add(sums[i][j], block_of_a(a[i], conjugate_b), block_of_b(b[p % 2][j]));
        }
        load_a(a[i], stages[reading].a + first_a, i, next);
        const int depth = at_most(unfetched, TILE_K);
        if (p == 0 && i == 0) fetch(stages[filling].a, &copier_a, A_ALONG_DEPTH, TILE_M, depth);
        if (p == BLOCKS_K / 2 - 1 && i == BLOCKS_M / 2)
          fetch(stages[filling].b, &copier_b, B_ALONG_DEPTH, TILE_N, depth);
      }
    }
  }
  wait_for_copy_groups(0);
  store_blocks(tile, sums, row, column + 2 * t);
}
