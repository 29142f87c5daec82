// Holds the stages of matrix_units.cl. Asynchronous copies keep STAGES steps of A and B in local memory, in the
// orientation that they have in global memory.

#define WARPS_M (TILE_M / REGISTER_M)
#define THREADS (32 * WARPS_M * (TILE_N / REGISTER_N))
#define LANE_STEP (PAIRED_LOADS ? 2 : 1)
#define COPY_WIDTH (ALIGNED ? PIECE : 1)

// A pitch is the leading dimension in local memory. Its padding keeps a warp's loads free of bank conflicts.
#define OUTER_PADDING (32 / LANE_STEP / (int)sizeof(element))
#define DEPTH_PITCH_A (TILE_K + 4)
#define DEPTH_PITCH_B (TILE_K + 4 * LANE_STEP)
#define STAGED(along_depth, extent, depth_pitch) \
  ((along_depth) ? (extent) * (depth_pitch) : TILE_K * ((extent) + OUTER_PADDING))
// A mirrored operand has both orientations.
#define ROOM_FOR(mirrored, along_depth, extent, pitch) \
  STAGED((mirrored) ? STAGED(1, extent, pitch) > STAGED(0, extent, pitch) : (along_depth), extent, pitch)

typedef struct {
  element a[ROOM_FOR(MIRRORED_A, A_ALONG_DEPTH, TILE_M, DEPTH_PITCH_A)];
  element b[ROOM_FOR(MIRRORED_B, B_ALONG_DEPTH, TILE_N, DEPTH_PITCH_B)];
} Stage;

typedef struct {
  Stage stages[STAGES];
} Workspace;

// Describes how the stages hold an operand. The compiler knows all but `source`.
typedef struct {
  Operand source;
  bool along_depth;
  int extent, depth_pitch;
} Staged;

FUNCTION int pitch_of(Staged operand) {
  return operand.along_depth ? operand.depth_pitch : operand.extent + OUTER_PADDING;
}

FUNCTION int index_in(Staged operand, int outer, int depth) {
  return operand.along_depth ? outer * pitch_of(operand) + depth : depth * pitch_of(operand) + outer;
}

// Describes one work-item's share in copying an operand. It copies from the same position in every few lines, where a
// line is a contiguous row or column.
typedef struct {
  global const element* from;
  long stride;
  int to;
  int x;
  int y;
  int start;  // This many steps of a mirrored operand have been fetched.
} Copier;

FUNCTION Copier copier_of(Staged operand) {
  const uint copies_per_line = (operand.along_depth ? TILE_K : operand.extent) / COPY_WIDTH;
  Copier copier;
  copier.x = (uint)get_local_id(0) % copies_per_line * COPY_WIDTH;
  copier.y = (uint)get_local_id(0) / copies_per_line;
  copier.stride = operand.along_depth ? operand.source.outer_stride : operand.source.depth_stride;
  copier.from = operand.source.first + copier.y * copier.stride + copier.x;
  copier.to = opaque_index(copier.y * pitch_of(operand) + copier.x);
  copier.start = 0;
  return copier;
}

// Each part of an element is a copy of its own, so that the imaginary parts on a Hermitian diagonal become zeros.
FUNCTION void fetch_mirrored(local element* stage, Staged operand, int start, int depth) {
#pragma unroll 1
  for (int e = get_local_id(0); e < operand.extent * TILE_K; e += THREADS) {
    const int outer = (uint)e % operand.extent, step = (uint)e / operand.extent;
    EACH(part, IS_COMPLEX + 1) {
      const bool is_zero_part = part == 1 && is_real_element(&operand.source, outer, start + step);
      start_copy((local real*)(stage + index_in(operand, outer, step)) + part,
                 (global const real*)mirrored_address(&operand.source, outer, start + step) + part, sizeof(real),
                 (outer < operand.source.extent) & (step < depth) & !is_zero_part);
    }
  }
}

// Starts to copy the next TILE_K steps, of which `depth` exist. What lies outside the operand becomes zeros.
FUNCTION void fetch(local element* stage, Copier* copier, Staged operand, int depth) {
  copier->start += TILE_K;
  if (operand.source.is_mirrored) return fetch_mirrored(stage, operand, copier->start - TILE_K, depth);
  const bool along_depth = operand.along_depth;
  const int lines = along_depth ? operand.extent : TILE_K;
  const int step = THREADS * COPY_WIDTH / (along_depth ? TILE_K : operand.extent);
  const bool within_line = copier->x < (along_depth ? depth : operand.source.extent);
  const int lines_left = opaque_index(within_line ? (along_depth ? operand.source.extent : depth) - copier->y : 0);
  local element* to = stage + copier->to;
  global const element* from = opaque_pointer(copier->from);
  copier->from = from + (along_depth ? TILE_K : TILE_K * copier->stride);
  if (step > lines && copier->y >= lines) return;
#pragma unroll
  for (int line = 0; line < lines; line += step, from = opaque_pointer(from + step * copier->stride)) {
    start_copy(to + line * pitch_of(operand), from, COPY_WIDTH * sizeof(element), line < lines_left);
  }
}
