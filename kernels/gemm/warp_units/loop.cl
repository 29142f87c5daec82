// This GEMM serves all matrix units whose operands lie in a warp's registers. Each warp keeps REGISTER_M x REGISTER_N
// sums, in blocks. The vendor's file before this one defines:
//
//   WARP, BLOCK_M, BLOCK_N, BLOCK_K   the lanes of a warp, and the size of one product
//   BlockOfA, BlockOfB                what a lane holds of the factors, from load_block_of_a() and load_block_of_b()
//   multiply_block()                  adds their product to the lane's SUMS_M x SUMS_N sums, placed by sum_index()
//   rows_of_lane(), columns_of_lane() where those sums belong
#define GROUPS_PER_TILE 1
#define BLOCKS_M (REGISTER_M / BLOCK_M)
#define BLOCKS_N (REGISTER_N / BLOCK_N)
#define HELD_M (BLOCKS_M * SUMS_M)
#define HELD_N (BLOCKS_N * SUMS_N)
// Only NVIDIA's compiler is short of time. The others would keep rolled stores in scratch memory.
#ifdef CAPABILITY
#define UNROLL_STORES 1
#else
#define UNROLL_STORES HELD_N
#endif

#define STEPS (TILE_K / BLOCK_K)

// Holds what a lane keeps from one stage to the next.
typedef struct {
  uint lane, row, column;
  uint reading, filling;
  BlockOfA a[BLOCKS_M];
  BlockOfB b[BLOCKS_N];
} Progress;

typedef element Sums[BLOCKS_M][BLOCKS_N][SUMS_M * SUMS_N];

FUNCTION void load_blocks(BlockOfA* a, BlockOfB* b, const Progress* at, const Tile* tile, local Workspace* workspace,
                          int step) {
  local Stage* const stage = &workspace->stages[at->reading];
  EACH(i, BLOCKS_M) a[i] = load_block_of_a(staged_a(stage, tile), at->row + i * BLOCK_M, step * BLOCK_K, at->lane);
  EACH(j, BLOCKS_N) b[j] = load_block_of_b(staged_b(stage, tile), at->column + j * BLOCK_N, step * BLOCK_K, at->lane);
}

FUNCTION void turn_stages(Progress* at) {
  at->filling = at->reading;
  at->reading = at->reading == STAGES - 1 ? 0 : at->reading + 1;
}

// Reading ahead takes registers, which other copies need, and which Blackwell's assembler would spill.
#if COPIES_ASYNC && CAPABILITY < 100 && ALIGNED
// The blocks are loaded a step ahead, so the barrier comes a step early and the last products hide it.
FUNCTION void multiply_stage(Sums sums, Progress* at, const Tile* tile, local Workspace* workspace, long next,
                             bool next_is_whole) {
  Travelling unused;
  EACH(step, STEPS) {
    if (STEPS == 1) start_fetch(&unused, &workspace->stages[at->filling], tile, next, next_is_whole);
    if (step == STEPS - 1) {
      close_copy_group();
      wait_for_copy_groups(STAGES - 2);
      barrier(CLK_LOCAL_MEM_FENCE);
      turn_stages(at);
    }
    BlockOfA a[BLOCKS_M];
    BlockOfB b[BLOCKS_N];
    load_blocks(a, b, at, tile, workspace, (step + 1) % STEPS);
    EACH(j, BLOCKS_N) {
      EACH(i, BLOCKS_M) multiply_block(sums[i][j], at->a[i], at->b[j]);
      if (STEPS > 1 && step + j == 0) start_fetch(&unused, &workspace->stages[at->filling], tile, next, next_is_whole);
    }
    EACH(i, BLOCKS_M) at->a[i] = a[i];
    EACH(j, BLOCKS_N) at->b[j] = b[j];
  }
}

// The first loop has no branch, so the compiler can spread its copies among the products.
FUNCTION void multiply_stages(Sums sums, Progress* at, const Tile* tile, local Workspace* workspace) {
  wait_for_copy_groups(STAGES - 2);
  barrier(CLK_LOCAL_MEM_FENCE);
  load_blocks(at->a, at->b, at, tile, workspace, 0);
  long next = (STAGES - 1) * TILE_K;
#pragma unroll 1
  for (const long last = is_whole(tile) ? tile->depth - TILE_K : 0; next <= last; next += TILE_K)
    multiply_stage(sums, at, tile, workspace, next, true);
#pragma unroll 1
  for (; next < tile->depth + (STAGES - 1) * TILE_K; next += TILE_K)
    multiply_stage(sums, at, tile, workspace, next, false);
}
#else
FUNCTION void multiply_stages(Sums sums, Progress* at, const Tile* tile, local Workspace* workspace) {
#pragma unroll 1
  for (long next = (STAGES - 1) * TILE_K; next < tile->depth + (STAGES - 1) * TILE_K; next += TILE_K) {
#if COPIES_ASYNC
    wait_for_copy_groups(STAGES - 2);
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
    Travelling parts;
    if (FEW_REGISTERS) start_fetch(&parts, &workspace->stages[at->filling], tile, next, false);
    EACH(step, STEPS) {
      load_blocks(at->a, at->b, at, tile, workspace, step);
      // The copies start while the first blocks are on their way.
      if (!FEW_REGISTERS && step == 0) start_fetch(&parts, &workspace->stages[at->filling], tile, next, false);
      EACH(j, BLOCKS_N) EACH(i, BLOCKS_M) multiply_block(sums[i][j], at->a[i], at->b[j]);
    }
    finish_fetch(&parts, &workspace->stages[at->filling], tile);
    turn_stages(at);
  }
}
#endif

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
#pragma unroll 1
  for (int s = 0; s < STAGES - 1; s++) {
    Travelling parts;
    start_fetch(&parts, &workspace->stages[s], tile, s * TILE_K, false);
    finish_fetch(&parts, &workspace->stages[s], tile);
  }
  const uint lane = (uint)get_local_id(0) % WARP, warp = (uint)get_local_id(0) / WARP;
  const uint row = warp % WARPS_M * REGISTER_M, column = warp / WARPS_M * REGISTER_N;
  Progress at = {.lane = lane, .row = row, .column = column, .filling = STAGES - 1};
  Sums sums = {{{0}}};
  multiply_stages(sums, &at, tile, workspace);

  element results[HELD_M * HELD_N];
  EACH(j, HELD_N) EACH(i, HELD_M) {
    results[j * HELD_M + i] = sums[i / SUMS_M][j / SUMS_N][sum_index(i % SUMS_M, j % SUMS_N)];
  }
  store_tile(&tile->c, results, rows_of_lane(row, lane), columns_of_lane(column, lane), (local ushort*)workspace,
             sizeof(Workspace));
}
