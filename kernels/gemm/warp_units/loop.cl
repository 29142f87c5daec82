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

// Adjacent work-items copy adjacent pieces of a line. A Part is a piece on its way through registers.
#if ALIGNED
typedef uint4 Part;

FUNCTION Part load_part(global const stored* from, int count) {
  if (count == PIECE) return *(global const Part*)from;
  union {
    Part whole;
    stored at[PIECE];
  } part = {(Part)0};
  EACH(e, PIECE - 1) if (e < count) part.at[e] = from[e];
  return part.whole;
}

FUNCTION uint4 piece_in(Part part, int wanted) { return part; }
#else
// Only halves are read in place from unaligned lines. A piece of them is cut from the two aligned ones that it lies in,
// which cannot reach into another page of memory.
typedef struct {
  uint8 words;
  uint skipped;
} Part;

FUNCTION Part load_part(global const stored* from, int count) {
  const uint skipped = (uint)(size_t)from / 2 % PIECE;
  global const uint4* const first = (global const uint4*)(from - skipped);
  return (Part){(uint8)(count > 0 ? first[0] : (uint4)0, skipped + count > PIECE ? first[1] : (uint4)0), skipped};
}

// The elements from `wanted` on become zeros.
FUNCTION uint4 piece_in(Part part, int wanted) {
  uint8 words = part.skipped & 4 ? part.words.s23456777 : part.words;
  words = part.skipped & 2 ? words.s12345677 : words;
  const uint4 piece = convert_uint4(upsample(words.s1234, words.s0123) >> part.skipped % 2 * 16);
  const int4 has_low = (int4)(0, 2, 4, 6) < wanted, has_high = (int4)(1, 3, 5, 7) < wanted;
  return piece & as_uint4((has_low & 0xffff) | has_high);
}
#endif
#define MOST_PARTS ((TILE_M > TILE_N ? TILE_M : TILE_N) * TILE_K / PIECE / THREADS)
#define EACH_PART(p, operand) EACH(p, MOST_PARTS) if (p < (int)operand.extent * TILE_K / PIECE / THREADS)

typedef struct {
  Part a[MOST_PARTS], b[MOST_PARTS];
  int depth;  // The stage has this many steps. It is negative if they have arrived already.
} Travelling;

// Returns a line (x) and a place along it (y). A work-item's part p is at the sum of those for its own number and for
// p.
FUNCTION uint2 place_of_part(Staged operand, uint part) {
  return (uint2)(part * PIECE / line_length(operand), part * PIECE % line_length(operand));
}

FUNCTION local stored* own_part(Staged operand, int p) {
  const uint2 at = place_of_part(operand, get_local_id(0)) + place_of_part(operand, p * THREADS);
  return in_line(operand, at.x, at.y);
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
    const int count = whole ? PIECE : at.x < lines ? clamp(length - at.y, 0, PIECE) : 0;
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
  parts->depth = max(depth, 0);
  if (depth == TILE_K && tile->a.extent == TILE_M && tile->b.extent == TILE_N) {
    start_operand(parts->a, staged_a(stage), &tile->a, start, depth, true);
    start_operand(parts->b, staged_b(stage), &tile->b, start, depth, true);
  } else if (FEW_REGISTERS) {
    copy_edge(staged_a(stage), &tile->a, start, depth);
    copy_edge(staged_b(stage), &tile->b, start, depth);
    parts->depth = -1;
  } else if (!COPIES_ASYNC || depth > 0) {
    start_operand(parts->a, staged_a(stage), &tile->a, start, depth, false);
    start_operand(parts->b, staged_b(stage), &tile->b, start, depth, false);
  }
}

// What lies past the last row of A, or column of B, reaches no stored sum, so it need not be zero.
FUNCTION void finish_operand(const Part* travelling, Staged to, int depth) {
  const int wanted = to.along_depth ? depth - (int)place_of_part(to, get_local_id(0)).y : PIECE;
  EACH_PART(p, to) * (local uint4*)own_part(to, p) = piece_in(travelling[p], wanted);
}

FUNCTION void finish_fetch(const Travelling* parts, local Stage* stage) {
#if COPIES_ASYNC
  close_copy_group();
#else
  if (FEW_REGISTERS && parts->depth < 0) return;
  finish_operand(parts->a, staged_a(stage), parts->depth);
  finish_operand(parts->b, staged_b(stage), parts->depth);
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
