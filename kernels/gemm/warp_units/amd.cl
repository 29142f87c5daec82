// Says how AMD's lanes share a block. GFX is the major version: 9 for CDNA, 11 for RDNA 3, and 12 for RDNA 4.
//
// Lane l has row l % 16 of A, and column l % 16 of B and of the sums. Each set of 16 lanes has its own run of depths,
// except on RDNA 3, where both sets have them all.
#define WARP (GFX == 9 ? 64 : 32)
#define BLOCK_M 16
#define BLOCK_N 16
#define BLOCK_K (HALF_FORMAT ? 16 : 4)
#define SUMS_M (256 / WARP)
#define SUMS_N 1
#define DEPTHS (GFX == 11 ? BLOCK_K : BLOCK_K * 16 / WARP)

typedef struct {
  stored at[DEPTHS];
} BlockOfA;
typedef BlockOfA BlockOfB;

FUNCTION BlockOfA load_block_of_a(Staged operand, uint outer, uint depth, uint lane) {
  BlockOfA block;
  EACH(e, DEPTHS) block.at[e] = in_run(operand, outer + lane % 16, depth + lane / 16 * DEPTHS % BLOCK_K, e);
  return block;
}
#define load_block_of_b load_block_of_a
#define multiply_block(sums, a, b) unit_multiply_add(sums, (a).at, (b).at)

FUNCTION int sum_index(int i, int j) { return i; }

// The sets of lanes take the rows in turn on RDNA 3 and for doubles, and else a run of them each.
FUNCTION Spread rows_of_lane(int first, uint lane) {
  if (GFX == 11 || REAL_BITS == 64) return (Spread){first + lane / 16, 1, WARP / 16};
  return (Spread){first + lane / 16 * SUMS_M, SUMS_M, 16};
}
FUNCTION Spread columns_of_lane(int first, uint lane) { return (Spread){first + lane % 16, 1, 16}; }
