// A stage holds TILE_K steps of A and B in local memory, in the orientation that they have in global memory. They are
// copied in pieces of 16 bytes. With ALIGNED, each of their lines starts on a multiple of that.
#define PIECE (16 / (int)sizeof(stored))

typedef struct {
  stored a[TILE_M * TILE_K];
  stored b[TILE_N * TILE_K];
} Stage;

typedef struct {
  Stage stages[STAGES];
} Workspace;

// Describes one operand in a stage. All but its address is known to the compiler.
typedef struct {
  local stored* first;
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

FUNCTION Staged staged_a(local Stage* stage) { return (Staged){stage->a, A_ALONG_DEPTH, TILE_M, REORDERS_A}; }
FUNCTION Staged staged_b(local Stage* stage) { return (Staged){stage->b, B_ALONG_DEPTH, TILE_N, REORDERS_B}; }
FUNCTION uint line_length(Staged operand) { return operand.along_depth ? TILE_K : operand.extent; }

// Each line has its pieces in another order, so that the same piece of eight lines covers all the banks.
FUNCTION local stored* in_line(Staged operand, uint line, uint along) {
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
