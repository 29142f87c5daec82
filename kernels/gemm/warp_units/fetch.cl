// Copies the stages of loop.cl from global memory. The vendor's file before this one defines WARP, and optionally:
//
//   COPIES_ASYNC    that copies to local memory need not pass through registers
//   FEW_REGISTERS   that registers must be saved even at a cost in time
#ifndef FEW_REGISTERS
#define FEW_REGISTERS 0
#endif
#ifndef COPIES_ASYNC
#define COPIES_ASYNC 0
#endif

#define WARPS_M (TILE_M / REGISTER_M)
#define THREADS (WARP * WARPS_M * (TILE_N / REGISTER_N))

// Adjacent work-items copy adjacent pieces of a line. A Part is a piece on its way through registers.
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

#if ALIGNED
#define MOST_PARTS ((TILE_M > TILE_N ? TILE_M : TILE_N) * TILE_K / PIECE / THREADS)
#define EACH_PART(p, operand) EACH(p, MOST_PARTS) if (p < (int)operand.extent * TILE_K / PIECE / THREADS)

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
FUNCTION void start_operand(Part* travelling, Staged to, long start, int depth, bool whole) {
  const Operand* const operand = to.source;
  const long stride = source_stride(to);
  const uint2 own = place_of_part(to, get_local_id(0));
  const int lines = (to.along_depth ? operand->extent : depth) - (int)own.x;
  const int length = (to.along_depth ? depth : operand->extent) - (int)own.y;
  global const stored* first = operand->first + start * (to.along_depth ? 1 : stride) + own.x * stride + own.y;
#ifdef CAPABILITY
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

FUNCTION void finish_operand(const Part* travelling, Staged to) {
  EACH_PART(p, to) * (local Part*)own_part(to, p) = travelling[p];
}
#else
// A GPU fetches a line fastest if adjacent work-items take the pieces of one aligned grain of memory. So a line takes a
// turn for each grain that it may touch, and the work-items before its start or past its end stay idle.
#define MOST_PARTS (2 * (TILE_M > TILE_N ? TILE_M : TILE_N) * TILE_K / PIECE / THREADS)
FUNCTION uint grain_of(Staged operand) { return min(line_length(operand), 64U); }
FUNCTION uint turns_of(Staged operand) { return line_length(operand) / grain_of(operand) + 1; }
FUNCTION uint lines_of(Staged operand) { return operand.along_depth ? operand.extent : TILE_K; }
FUNCTION uint lines_at_once(Staged operand) { return THREADS * PIECE / grain_of(operand); }
#define EACH_PART(p, operand) \
  EACH(p, MOST_PARTS) if (p / turns_of(operand) * lines_at_once(operand) < lines_of(operand))

typedef struct {
  int line, along;  // The piece starts at this element of its line, which may be up to a piece before the first.
  bool is_used;
  global const stored* from;
  local stored* to;
} Slot;

// Parts that are a grain of lines apart differ only by constants, which saves registers.
FUNCTION Slot own_slot(Staged operand, global const stored* first, uint p) {
  const uint grain = grain_of(operand), own = (uint)get_local_id(0) * PIECE, turn = p % turns_of(operand);
  const uint down = p / turns_of(operand) * lines_at_once(operand), further = down / grain * grain;
  const uint line = own / grain + down % grain;
  const int along = own % grain - lead_of_line(operand, line, grain);
  const bool is_in_line = turn == 0 ? along > -PIECE : turn + 1 < turns_of(operand) || along < 0;
  const long stride = source_stride(operand);
  global const stored* const from = opaque_pointer(first + (line * stride + along));
  local stored* const to = operand.first + (int)(line * pitch_of(operand) + ((along + PIECE - 1) & -PIECE));
  return (Slot){line + further, along + turn * grain, is_in_line, from + further * stride + turn * grain,
                to + further * pitch_of(operand) + turn * grain};
}

// What lies before a line is on the same page of memory, and is not used. What lies after it becomes zeros.
FUNCTION void start_operand(Part* travelling, Staged to, long start, int depth, bool whole) {
  const int lines = to.along_depth ? to.source->extent : depth, length = to.along_depth ? depth : to.source->extent;
  global const stored* const first = to.source->first + start * (to.along_depth ? 1 : source_stride(to));
  EACH_PART(p, to) {
    const Slot slot = own_slot(to, first, p);
    const int count = slot.line < lines ? clamp(length - slot.along, 0, PIECE) : 0;
#if COPIES_ASYNC
    if (slot.is_used) start_partial_copy(slot.to, slot.from, count * (int)sizeof(stored));
#else
    travelling[p] = load_part(slot.from, slot.is_used ? count : 0);
#endif
  }
}

FUNCTION void finish_operand(const Part* travelling, Staged to) {
  EACH_PART(p, to) {
    const Slot slot = own_slot(to, to.source->first, p);
    if (slot.is_used) *(local Part*)slot.to = travelling[p];
  }
}
#endif

typedef struct {
  Part a[MOST_PARTS], b[MOST_PARTS];
  int depth;  // This many steps of k are on their way.
} Travelling;

// Copies an operand that ends within the stage, in a loop that holds one address at a time.
FUNCTION void copy_edge(Staged to, long start, int depth) {
  const Operand* const operand = to.source;
  const long stride = source_stride(to);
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
  if (is_known_whole || (ALIGNED && depth == TILE_K && is_whole(tile))) {
    start_operand(parts->a, staged_a(stage, tile), start, depth, true);
    start_operand(parts->b, staged_b(stage, tile), start, depth, true);
  } else if (FEW_REGISTERS) {
    copy_edge(staged_a(stage, tile), start, depth);
    copy_edge(staged_b(stage, tile), start, depth);
    parts->depth = 0;
  } else if (!may_skip || depth > 0) {
    start_operand(parts->a, staged_a(stage, tile), start, depth, false);
    start_operand(parts->b, staged_b(stage, tile), start, depth, false);
  }
}

FUNCTION void finish_fetch(const Travelling* parts, local Stage* stage, const Tile* tile) {
#if COPIES_ASYNC
  close_copy_group();
#else
  if (parts->depth <= 0) return;
  finish_operand(parts->a, staged_a(stage, tile));
  finish_operand(parts->b, staged_b(stage, tile));
#endif
}
