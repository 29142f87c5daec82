// Copies the stages of loop.cl from global memory. The vendor's file before this one defines WARP, and optionally:
//
//   COPIES_ASYNC    that copies to local memory need not pass through registers
//   FEW_REGISTERS   that registers must be saved even at a cost in time
#ifndef FEW_REGISTERS
#define FEW_REGISTERS 0
#endif
#if !defined(COPIES_ASYNC) || !ALIGNED
#undef COPIES_ASYNC
#define COPIES_ASYNC 0
#endif

#define WARPS_M (TILE_M / REGISTER_M)
#define THREADS (WARP * WARPS_M * (TILE_N / REGISTER_N))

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
  int depth;  // This many steps of k are on their way.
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
  global const stored* first = operand->first + start * (to.along_depth ? 1 : stride) + own.x * stride + own.y;
#if defined(CAPABILITY) && ALIGNED
  first = opaque_pointer(first);
#endif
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

FUNCTION bool is_whole(const Tile* tile) { return tile->a.extent == TILE_M && tile->b.extent == TILE_N; }

FUNCTION void start_fetch(Travelling* parts, local Stage* stage, const Tile* tile, long start, bool is_known_whole) {
  const int depth = parts->depth = at_most(tile->depth - start, TILE_K);
  // Past the end a fetch loads nothing. Skipping it would cost AMD's compiler more registers than it has.
  const bool may_skip = COPIES_ASYNC | !ALIGNED;
  if (is_known_whole || (depth == TILE_K && is_whole(tile))) {
    start_operand(parts->a, staged_a(stage), &tile->a, start, depth, true);
    start_operand(parts->b, staged_b(stage), &tile->b, start, depth, true);
  } else if (FEW_REGISTERS) {
    copy_edge(staged_a(stage), &tile->a, start, depth);
    copy_edge(staged_b(stage), &tile->b, start, depth);
    parts->depth = 0;
  } else if (!may_skip || depth > 0) {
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
  if (parts->depth <= 0) return;
  finish_operand(parts->a, staged_a(stage), parts->depth);
  finish_operand(parts->b, staged_b(stage), parts->depth);
#endif
}
