// This GEMM serves all matrix units whose operands lie in a warp's registers. Each warp keeps REGISTER_M x REGISTER_N
// sums, in blocks. The vendor's file before this one defines:
//
//   WARP, BLOCK_M, BLOCK_N, BLOCK_K   the lanes of a warp, and the size of one product
//   BlockOfA, BlockOfB                what a lane holds of the factors, from load_block_of_a() and load_block_of_b()
//   multiply_block()                  adds their product to the lane's SUMS_M x SUMS_N sums, placed by sum_index()
//   rows_of_lane(), columns_of_lane() where those sums belong
//   COPIES_ASYNC                      optionally, that copies to local memory need not pass through registers
//   FEW_REGISTERS                     optionally, that the loop must save registers even at a cost in time
#ifndef FEW_REGISTERS
#define FEW_REGISTERS 0
#endif
#if !defined(COPIES_ASYNC) || !ALIGNED
#undef COPIES_ASYNC
#define COPIES_ASYNC 0
#endif

#define WARPS_M (TILE_M / REGISTER_M)
#define THREADS (WARP * WARPS_M * (TILE_N / REGISTER_N))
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

// Adjacent work-items copy adjacent parts of a line. A part is a piece if the operands are aligned, and else an
// element.
#if ALIGNED
#define PART PIECE
typedef uint4 Part;
#else
#define PART 1
typedef stored Part;
#endif
#define MOST_PARTS ((TILE_M > TILE_N ? TILE_M : TILE_N) * TILE_K / PART / THREADS)
#define EACH_PART(p, operand) EACH(p, MOST_PARTS) if (p < (int)operand.extent * TILE_K / PART / THREADS)

typedef struct {
  Part a[MOST_PARTS], b[MOST_PARTS];
  bool has_arrived;
} Travelling;

// Returns a line (x) and a place along it (y). A work-item's part p is at the sum of those for its own number and for
// p.
FUNCTION uint2 place_of_part(Staged operand, uint part) {
  return (uint2)(part * PART / line_length(operand), part * PART % line_length(operand));
}

FUNCTION local stored* own_part(Staged operand, int p) {
  const uint2 at = place_of_part(operand, get_local_id(0)) + place_of_part(operand, p * THREADS);
  return in_line(operand, at.x, at.y);
}

FUNCTION Part load_part(global const stored* from, int count) {
  if (count == PART) return *(global const Part*)from;
  union {
    Part whole;
    stored at[PART];
  } part = {(Part)0};
  EACH(e, PART - 1) if (e < count) part.at[e] = from[e];
  return part.whole;
}

// What lies outside the operand becomes zeros.
FUNCTION void start_operand(Part* travelling, Staged to, const Operand* operand, long start, int depth, bool whole) {
  const long stride = to.along_depth ? operand->outer_stride : operand->depth_stride;
  const uint2 own = place_of_part(to, get_local_id(0));
  const int lines = (to.along_depth ? operand->extent : depth) - (int)own.x;
  const int length = (to.along_depth ? depth : operand->extent) - (int)own.y;
  global const stored* const first = operand->first + start * (to.along_depth ? 1 : stride) + own.x * stride + own.y;
  EACH_PART(p, to) {
    const int2 at = convert_int2(place_of_part(to, p * THREADS));
    const int count = whole ? PART : at.x < lines ? clamp(length - at.y, 0, PART) : 0;
#if COPIES_ASYNC
    start_partial_copy(own_part(to, p), first + at.x * stride + at.y, count * (int)sizeof(stored));
#else
    travelling[p] = load_part(first + at.x * stride + at.y, count);
#endif
  }
}

// Copies an operand that ends within the stage, in a loop that holds one address at a time.
FUNCTION void copy_edge(Staged to, const Operand* operand, long start, int depth) {
  const long stride = to.along_depth ? operand->outer_stride : operand->depth_stride;
  const int lines = to.along_depth ? operand->extent : depth, length = to.along_depth ? depth : operand->extent;
  global const stored* const first = operand->first + start * (to.along_depth ? 1 : stride);
#pragma unroll 1
  for (uint e = get_local_id(0); e < to.extent * TILE_K; e += THREADS) {
    const int line = e / line_length(to), along = e % line_length(to);
    *in_line(to, line, along) = line < lines && along < length ? first[line * stride + along] : 0;
  }
}

FUNCTION void start_fetch(Travelling* parts, local Stage* stage, const Tile* tile, long start) {
  const int depth = at_most(tile->depth - start, TILE_K);
  parts->has_arrived = false;
  if (depth == TILE_K && tile->a.extent == TILE_M && tile->b.extent == TILE_N) {
    start_operand(parts->a, staged_a(stage), &tile->a, start, depth, true);
    start_operand(parts->b, staged_b(stage), &tile->b, start, depth, true);
  } else if (FEW_REGISTERS) {
    copy_edge(staged_a(stage), &tile->a, start, depth);
    copy_edge(staged_b(stage), &tile->b, start, depth);
    parts->has_arrived = true;
  } else if (!COPIES_ASYNC || depth > 0) {
    start_operand(parts->a, staged_a(stage), &tile->a, start, depth, false);
    start_operand(parts->b, staged_b(stage), &tile->b, start, depth, false);
  }
}

FUNCTION void finish_fetch(const Travelling* parts, local Stage* stage) {
#if COPIES_ASYNC
  close_copy_group();
#else
  if (parts->has_arrived) return;
  EACH_PART(p, staged_a(stage)) * (local Part*)own_part(staged_a(stage), p) = parts->a[p];
  EACH_PART(p, staged_b(stage)) * (local Part*)own_part(staged_b(stage), p) = parts->b[p];
#endif
}

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  const uint lane = (uint)get_local_id(0) % WARP, warp = (uint)get_local_id(0) / WARP;
  const uint row = warp % WARPS_M * REGISTER_M, column = warp / WARPS_M * REGISTER_N;
  Travelling parts;
#pragma unroll 1
  for (int s = 0; s < STAGES - 1; s++) {
    start_fetch(&parts, &workspace->stages[s], tile, s * TILE_K);
    finish_fetch(&parts, &workspace->stages[s]);
  }

  element sums[BLOCKS_M][BLOCKS_N][SUMS_M * SUMS_N] = {{{0}}};
  uint reading = 0, filling = STAGES - 1;
#pragma unroll 1
  for (long start = 0; start < tile->depth; start += TILE_K) {
#if COPIES_ASYNC
    wait_for_copy_groups(STAGES - 2);
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
    const long next = start + (STAGES - 1) * TILE_K;
    if (FEW_REGISTERS) start_fetch(&parts, &workspace->stages[filling], tile, next);
    EACH(p, TILE_K / BLOCK_K) {
      BlockOfA a[BLOCKS_M];
      BlockOfB b[BLOCKS_N];
      EACH(i, BLOCKS_M)
      a[i] = load_block_of_a(staged_a(&workspace->stages[reading]), row + i * BLOCK_M, p * BLOCK_K, lane);
      EACH(j, BLOCKS_N)
      b[j] = load_block_of_b(staged_b(&workspace->stages[reading]), column + j * BLOCK_N, p * BLOCK_K, lane);
      // The copies start while the first blocks are on their way.
      if (!FEW_REGISTERS && p == 0) start_fetch(&parts, &workspace->stages[filling], tile, next);
      EACH(j, BLOCKS_N) EACH(i, BLOCKS_M) multiply_block(sums[i][j], a[i], b[j]);
    }
    finish_fetch(&parts, &workspace->stages[filling]);
    filling = reading;
    reading = reading == STAGES - 1 ? 0 : reading + 1;
  }

  element results[HELD_M * HELD_N];
  EACH(j, HELD_N) EACH(i, HELD_M) {
    results[j * HELD_M + i] = sums[i / SUMS_M][j / SUMS_N][sum_index(i % SUMS_M, j % SUMS_N)];
  }
  store_tile(&tile->c, results, rows_of_lane(row, lane), columns_of_lane(column, lane), (local ushort*)workspace,
             sizeof(Workspace));
}
