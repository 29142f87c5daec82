// This GEMM uses NVIDIA's double-precision matrix units (tensor cores). Each warp keeps REGISTER_M x REGISTER_N sums.
// Single-precision operands are widened on their way from local memory, so their sums are kept in double.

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
#define SECOND_ROW (PAIRED_LOADS ? 1 : 8)
#define SECOND_DEPTH (PAIRED_LOADS ? 1 : 4)

// The sign is flipped with integer arithmetic, which leaves the floating-point units free for the products.
FUNCTION double negated_if(bool condition, double x) { return as_double(as_ulong(x) ^ (ulong)condition << 63); }

// load_a and load_b fetch what a lane holds of one block, given the lane's first element in the stage.
#if IS_COMPLEX
FUNCTION void load_a(element* block, local const element* first, Staged operand, int i, int p) {
  *block = first[index_in(operand, 8 * i, 4 * p)];
}
#define load_b load_a

FUNCTION double2 block_of_b(const element* b, bool conjugate) { return (double2)(b->x, negated_if(conjugate, b->y)); }
FUNCTION double4 block_of_a(const element* a, bool conjugate, bool conjugate_b) {
  const double2 z = block_of_b(a, conjugate);
  return (double4)(z, negated_if(!conjugate_b, z.y), negated_if(conjugate_b, z.x));
}
FUNCTION element sum_at(const double* block, int h, int column) {
  return (element)((real)block[column], (real)block[2 + column]);
}
#else
FUNCTION void load_two(real* first, real* second, local const real* from, int distance) {
  const real2 both = distance == 1 ? *(local const real2*)from : (real2)(from[0], from[distance]);
  *first = both.x;
  *second = both.y;
}

FUNCTION void load_a(element* block, local const element* first, Staged a, int i, int p) {
  const int down = index_in(a, SECOND_ROW, 0);
  const int across = index_in(a, 0, SECOND_DEPTH);
  first += index_in(a, 16 * i, 8 * p);
#pragma unroll
  for (int h = 0; h < 2; h++) {
    if (a.along_depth) load_two(block + h, block + h + 2, first + h * down, across);
    if (!a.along_depth) load_two(block + 2 * h, block + 2 * h + 1, first + h * across, down);
  }
}

FUNCTION void load_b(element* block, local const element* first, Staged b, int j, int p) {
  load_two(block, block + 1, first + index_in(b, 8 * j, 8 * p), index_in(b, 0, SECOND_DEPTH));
}

FUNCTION double4 block_of_a(const element* a, bool conjugate, bool conjugate_b) {
  return (double4)(a[0], a[1], a[2], a[3]);
}
FUNCTION double2 block_of_b(const element* b, bool conjugate) { return (double2)(b[0], b[1]); }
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

typedef double Sums[BLOCKS_M][BLOCKS_N][4];

// Returns the row of A (x) and the column of B (y) that a lane loads first.
FUNCTION int2 own_corner(void) {
  const uint warp = (uint)get_local_id(0) / 32, g = (uint)get_local_id(0) % 32 / 4;
  return (int2)(warp % WARPS_M * REGISTER_M + LANE_STEP * g, warp / WARPS_M * REGISTER_N + g);
}

// Adds `depth` terms, which may be none, to each sum.
FUNCTION void add_terms(Sums sums, Staged from_a, Staged from_b, long depth, local Workspace* workspace) {
  const int2 own = own_corner();
  const int t = (uint)get_local_id(0) % 4;
  // conj(A) * B is conj(A * conj(B)), so the loop need only conjugate B.
  const bool conjugate_b = from_a.source.conjugated != from_b.source.conjugated;
  const int first_a = opaque_index(index_in(from_a, own.x, LANE_STEP * t));
  const int first_b = opaque_index(index_in(from_b, own.y, LANE_STEP * t));
  Copier copier_a = copier_of(from_a), copier_b = copier_of(from_b);
  local Stage* stages = workspace->stages;
  long unfetched = depth;

#pragma unroll 1
  for (int s = 0; s < STAGES - 1; s++, unfetched -= TILE_K) {
    fetch(stages[s].a, &copier_a, from_a, at_most(unfetched, TILE_K));
    fetch(stages[s].b, &copier_b, from_b, at_most(unfetched, TILE_K));
    close_copy_group();
  }
  wait_for_copy_groups(STAGES - 2);
  barrier(CLK_LOCAL_MEM_FENCE);

  element a[BLOCKS_M][HALVES * HALVES];
  element b[2][BLOCKS_N][HALVES];
  int reading = 0;
  int filling = STAGES - 1;
#pragma unroll
  for (int j = 0; j < BLOCKS_N; j++) load_b(b[0][j], stages->b + first_b, from_b, j, 0);
#pragma unroll
  for (int i = 0; i < BLOCKS_M; i++) load_a(a[i], stages->a + first_a, from_a, i, 0);
#pragma unroll 1
  for (int start = 0; unfetched > -(STAGES - 1) * TILE_K; unfetched -= TILE_K, start += TILE_K) {
#pragma unroll
    for (int p = 0; p < BLOCKS_K; p++) {
      // The barrier comes one block early: the products that remain hide the next stage's first loads.
      const int next = (p + 1) % BLOCKS_K, step = start + p * BLOCK_K + t;
      if (next == 0) {
        close_copy_group();
        wait_for_copy_groups(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        filling = reading;
        reading = reading == STAGES - 1 ? 0 : reading + 1;
      }
#pragma unroll
      for (int j = 0; j < BLOCKS_N; j++) load_b(b[next % 2][j], stages[reading].b + first_b, from_b, j, next);
#pragma unroll
      for (int i = 0; i < BLOCKS_M; i++) {
#pragma unroll
        for (int j = 0; j < BLOCKS_N; j++) {
          warp_multiply_add(sums[i][j],
                            block_of_a(a[i], is_conjugated_image(&from_a.source, own.x + 8 * i, step), conjugate_b),
                            block_of_b(b[p % 2][j], is_conjugated_image(&from_b.source, own.y + 8 * j, step)));
        }
        load_a(a[i], stages[reading].a + first_a, from_a, i, next);
        if (p == 0 && i == 0) fetch(stages[filling].a, &copier_a, from_a, at_most(unfetched, TILE_K));
        if (p == BLOCKS_K / 2 - 1 && i == BLOCKS_M / 2)
          fetch(stages[filling].b, &copier_b, from_b, at_most(unfetched, TILE_K));
      }
    }
  }
  wait_for_copy_groups(0);
}

FUNCTION void conjugate_sums_if(bool wanted, Sums sums) {
  if (IS_COMPLEX)
    EACH(i, BLOCKS_M) EACH(j, BLOCKS_N) EACH(e, 2) sums[i][j][2 + e] = negated_if(wanted, sums[i][j][2 + e]);
}

// Each part of a mirrored operand has a loop of its own, so that the two dense ones run at full speed.
FUNCTION void add_part(Sums sums, Staged a, Staged b, long depth, MirrorPart which, local Workspace* workspace) {
  Staged* const mirrored = MIRRORED_A ? &a : &b;
  const int2 steps = steps_of_part(&mirrored->source, mirrored->extent, (int)depth, which);
  mirrored->along_depth = which == ALONG_DEPTH;
  const Operand whole_a = a.source;
  a.source = part_of(a.source, which, steps.x);
  b.source = part_of(b.source, which, steps.x);
  const bool conjugates_sums = a.source.conjugated != whole_a.conjugated;
  conjugate_sums_if(conjugates_sums, sums);
  add_terms(sums, a, b, steps.y - steps.x, workspace);
  conjugate_sums_if(conjugates_sums, sums);
  barrier(CLK_LOCAL_MEM_FENCE);
}

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  const Staged a = {tile->a, A_ALONG_DEPTH, TILE_M, DEPTH_PITCH_A};
  const Staged b = {tile->b, B_ALONG_DEPTH, TILE_N, DEPTH_PITCH_B};
  Sums sums = {{{0}}};
  prefetch_old(tile);
#if MIRRORED_A || MIRRORED_B
  add_part(sums, a, b, tile->depth, ALONG_OUTER, workspace);
  add_part(sums, a, b, tile->depth, CROSSING, workspace);
  add_part(sums, a, b, tile->depth, ALONG_DEPTH, workspace);
#else
  add_terms(sums, a, b, tile->depth, workspace);
#endif
  const int lane = (uint)get_local_id(0) % 32;
  store_blocks(tile, sums, own_corner().x, own_corner().y - lane / 4 + 2 * (lane % 4));
}
