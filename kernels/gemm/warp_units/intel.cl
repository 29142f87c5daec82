// Says how Intel's lanes share a block. Lane l has column l of B and of the sums, and its own run of depths from each
// row of A.
#define WARP SUB_GROUP
#define BLOCK_M 8
#define BLOCK_N WARP
#define BLOCK_K 16
#define SUMS_M 8
#define SUMS_N 1
#define DEPTHS (BLOCK_K / WARP)
#define FEW_REGISTERS 1

typedef struct {
  stored at[BLOCK_M * DEPTHS];
} BlockOfA;
typedef struct {
  stored at[BLOCK_K];
} BlockOfB;

FUNCTION BlockOfA load_block_of_a(Staged a, uint row, uint depth, uint lane) {
  BlockOfA block;
#if A_ALONG_DEPTH && DEPTHS == 2
  // A single half would take a register of its own.
  local const ushort2* const first = (local const ushort2*)staged_at(a, row, depth) + lane;
  EACH(r, BLOCK_M) {
    const ushort2 pair = first[r * TILE_K / 2];
    block.at[2 * r] = pair.x;
    block.at[2 * r + 1] = pair.y;
  }
#else
  EACH(r, BLOCK_M) EACH(e, DEPTHS) {
    block.at[r * DEPTHS + e] =
        a.along_depth ? in_run(a, row + r, depth + lane * DEPTHS, e) : staged_at(a, row, depth + lane * DEPTHS + e)[r];
  }
#endif
  return block;
}

FUNCTION BlockOfB load_block_of_b(Staged b, uint column, uint depth, uint lane) {
  BlockOfB block;
  EACH(e, BLOCK_K) block.at[e] = in_run(b, column + lane, depth, e);
  return block;
}
#define multiply_block(sums, a, b) unit_multiply_add(sums, (a).at, (b).at)

FUNCTION int sum_index(int i, int j) { return i; }
FUNCTION Spread rows_of_lane(int first, uint lane) { return (Spread){first, 8, 8}; }
FUNCTION Spread columns_of_lane(int first, uint lane) { return (Spread){first + lane, 1, WARP}; }
