// A stage holds TILE_K steps of A and B in local memory, in the orientation that they have in global memory. They are
// copied in aligned pieces of 16 bytes. Without ALIGNED, a line starts within its first piece, so it needs one more.
#define SPARE (ALIGNED ? 0 : PIECE)

typedef struct {
  stored a[TILE_M * TILE_K + (A_ALONG_DEPTH ? TILE_M : TILE_K) * SPARE];
  stored b[TILE_N * TILE_K + (B_ALONG_DEPTH ? TILE_N : TILE_K) * SPARE];
} Stage;

typedef struct {
  Stage stages[STAGES];
} Workspace;

// Describes one operand in a stage. The compiler knows all but its two addresses.
typedef struct {
  local stored* first;
  const Operand* source;
  bool along_depth;
  uint extent;
  bool reordered;
} Staged;

// Where Intel's lanes read adjacent elements of one line, another order would gain nothing, and cost addresses.
#ifdef SUB_GROUP
#define REORDERS_A (!A_ALONG_DEPTH)
#define REORDERS_B B_ALONG_DEPTH
#else
#define REORDERS_A true
#define REORDERS_B true
#endif

FUNCTION Staged staged_a(local Stage* stage, const Tile* tile) {
  return (Staged){stage->a, &tile->a, A_ALONG_DEPTH, TILE_M, REORDERS_A};
}

FUNCTION Staged staged_b(local Stage* stage, const Tile* tile) {
  return (Staged){stage->b, &tile->b, B_ALONG_DEPTH, TILE_N, REORDERS_B};
}

FUNCTION uint line_length(Staged operand) { return operand.along_depth ? TILE_K : operand.extent; }
FUNCTION uint pitch_of(Staged operand) { return line_length(operand) + SPARE; }

FUNCTION long source_stride(Staged operand) {
  return operand.along_depth ? operand.source->outer_stride : operand.source->depth_stride;
}

// Returns how far from a multiple of `grain` elements a line of the first stage starts in global memory. For a grain
// of up to TILE_K, that is the same in each stage.
FUNCTION uint lead_of_line(Staged operand, uint line, uint grain) {
  return ((uint)(size_t)operand.source->first / sizeof(stored) + line * (uint)source_stride(operand)) % grain;
}

// Each line has its pieces in another order, so that the same piece of eight lines covers all the banks.
FUNCTION local stored* in_line(Staged operand, uint line, uint along) {
  if (!ALIGNED) return operand.first + line * pitch_of(operand) + lead_of_line(operand, line, PIECE) + along;
  const uint pieces = line_length(operand) / PIECE;
  const uint turn = !operand.reordered ? 0 : pieces >= 8 ? line % 8 : line / (8 / pieces) % pieces;
  return operand.first + line * line_length(operand) + (along ^ turn * PIECE);
}

FUNCTION local stored* staged_at(Staged operand, uint outer, uint depth) {
  return operand.along_depth ? in_line(operand, outer, depth) : in_line(operand, depth, outer);
}

// Returns element e of a run along the depth. The compiler can see that those of one piece are adjacent.
FUNCTION stored in_run(Staged operand, uint outer, uint depth, int e) {
  return operand.along_depth ? staged_at(operand, outer, depth + e / PIECE * PIECE)[e % PIECE]
                             : *staged_at(operand, outer, depth + e);
}
