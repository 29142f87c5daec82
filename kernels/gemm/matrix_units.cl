// GEMM on NVIDIA's double-precision matrix units. Asynchronous copies keep STAGES steps of A and B in local memory,
// in the orientation that they have in global memory; each warp keeps REGISTER_M x REGISTER_N sums.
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
// The sums of one lane.
#define HELD_M (REGISTER_M / 8)
#define HELD_N (REGISTER_N / 4)

#define COPY_WIDTH (ALIGNED ? 16 / (int)sizeof(element) : 1)

// The padding keeps a warp's loads of 8 outer x 4 deep elements free of bank conflicts.
#define PITCH(along_depth, extent) ((along_depth) ? TILE_K + 4 : (extent) + 32 / (int)sizeof(element))
#define STAGED(along_depth, extent) (PITCH(along_depth, extent) * ((along_depth) ? (extent) : TILE_K))

typedef struct {
  element a[STAGED(A_ALONG_DEPTH, TILE_M)];
  element b[STAGED(B_ALONG_DEPTH, TILE_N)];
} Stage;

typedef struct {
  Stage stages[STAGES];
} Workspace;

// A work-item's part in copying an operand: one place in every few lines, a line being contiguous in memory.
typedef struct {
  global const element* from;
  long stride;
  int to;
  int x;
  int y;
  int extent;
} Copier;

FUNCTION Copier copier_of(const Operand* operand, bool along_depth, int tile_extent) {
  const uint copies_per_line = (along_depth ? TILE_K : tile_extent) / COPY_WIDTH;
  Copier copier;
  copier.x = (uint)get_local_id(0) % copies_per_line * COPY_WIDTH;
  copier.y = (uint)get_local_id(0) / copies_per_line;
  copier.stride = along_depth ? operand->outer_stride : operand->depth_stride;
  copier.from = operand->first + copier.y * copier.stride + copier.x;
  copier.to = opaque_index(copier.y * PITCH(along_depth, tile_extent) + copier.x);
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
    start_copy(to + line * PITCH(along_depth, tile_extent), from, COPY_WIDTH * sizeof(element), line < lines_left);
  }
}

FUNCTION int index_in_a(int row, int depth) {
  return A_ALONG_DEPTH ? row * PITCH(true, TILE_M) + depth : depth * PITCH(false, TILE_M) + row;
}

FUNCTION int index_in_b(int column, int depth) {
  return B_ALONG_DEPTH ? column * PITCH(true, TILE_N) + depth : depth * PITCH(false, TILE_N) + column;
}

// These load what a lane holds of one block, given the lane's first element in the stage.
FUNCTION void load_a(element* block, local const element* first, int i, int p) {
#pragma unroll
  for (int h = 0; h < HALVES * HALVES; h++)
    block[h] = first[index_in_a(BLOCK_M * i + h % 2 * 8, BLOCK_K * p + h / 2 * 4)];
}

FUNCTION void load_b(element* block, local const element* first, int j, int p) {
#pragma unroll
  for (int h = 0; h < HALVES; h++) block[h] = first[index_in_b(8 * j, BLOCK_K * p + 4 * h)];
}

#if IS_COMPLEX
// Integer arithmetic leaves the floating-point units to the products.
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
FUNCTION double4 block_of_a(const element* a, bool conjugate_b) { return (double4)(a[0], a[1], a[2], a[3]); }
FUNCTION double2 block_of_b(const element* b) { return (double2)(b[0], b[1]); }
FUNCTION element sum_at(const double* block, int h, int column) { return (element)block[2 * h + column]; }
#endif

FUNCTION void store_blocks(const Tile* tile, double sums[BLOCKS_M][BLOCKS_N][4], int row, int column) {
  const Spread rows = {row, 1, 8};
  const Spread columns = {column, 2, 8};
  element results[HELD_M * HELD_N];
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e++) {
    const int i = e % HELD_M;
    const int j = e / HELD_M;
    results[e] = conjugate_if(tile->a.conjugated, sum_at(sums[i / HALVES][j / 2], i % HALVES, j % 2));
  }
  if (is_interior(&tile->c, 0, 0, TILE_M, TILE_N)) {
    store_interior_sums(&tile->c, results, rows, columns);
  } else {
    store_held_sums(&tile->c, results, rows, columns);
  }
}

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  const uint warp = (uint)get_local_id(0) / 32;
  const int g = (uint)get_local_id(0) % 32 / 4;
  const int t = (uint)get_local_id(0) % 4;
  const int row = warp % WARPS_M * REGISTER_M + g;
  const int column = warp / WARPS_M * REGISTER_N;
  // conj(A) * B is conj(A * conj(B)), so the loop need only conjugate B.
  const bool conjugate_b = tile->a.conjugated != tile->b.conjugated;
  const int first_a = opaque_index(index_in_a(row, t));
  const int first_b = opaque_index(index_in_b(column + g, t));
  Copier copier_a = copier_of(&tile->a, A_ALONG_DEPTH, TILE_M);
  Copier copier_b = copier_of(&tile->b, B_ALONG_DEPTH, TILE_N);
  long unfetched = tile->depth;

#pragma unroll 1
  for (int s = 0; s < STAGES - 1; s++, unfetched -= TILE_K) {
    fetch(workspace->stages[s].a, &copier_a, A_ALONG_DEPTH, TILE_M, at_most(unfetched, TILE_K));
    fetch(workspace->stages[s].b, &copier_b, B_ALONG_DEPTH, TILE_N, at_most(unfetched, TILE_K));
    close_copy_group();
  }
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
