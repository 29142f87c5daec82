// Says how NVIDIA's lanes share a block. The instruction computes the transpose, so that a lane holds adjacent rows.
#define WARP 32
#define BLOCK_M 16
#define BLOCK_N 16
#define BLOCK_K 16
#define SUMS_M 4
#define SUMS_N 2
#define COPIES_ASYNC (CAPABILITY >= 80)

typedef uint4 BlockOfA;
typedef uint4 BlockOfB;

#if ALIGNED
// The lane names a line of the quarter of a block that starts at (outer, depth).
FUNCTION local const stored* line_of_quarter(Staged operand, uint outer, uint depth, uint lane) {
  return operand.along_depth ? staged_at(operand, outer + lane % 8, depth)
                             : staged_at(operand, outer, depth + lane % 8);
}

#define load_block_of_a(a, row, depth, lane) \
  load_matrices(line_of_quarter(a, (row) + (lane) / 16 * 8, (depth) + (lane) / 8 % 2 * 8, lane), !A_ALONG_DEPTH)
#define load_block_of_b(b, column, depth, lane) \
  load_matrices(line_of_quarter(b, (column) + (lane) / 8 % 2 * 8, (depth) + (lane) / 16 * 8, lane), !B_ALONG_DEPTH)
#else
// ldmatrix needs aligned lines. This returns what it would give the lane of the quarter that starts at (outer, depth).
FUNCTION uint pair_of_quarter(Staged operand, uint outer, uint depth, uint lane) {
  const uint apart = operand.along_depth ? outer * pitch_of(operand) + depth : depth * pitch_of(operand) + outer;
  return upsample(staged_at(operand, lane / 4, lane % 4 * 2 + 1)[apart],
                  staged_at(operand, lane / 4, lane % 4 * 2)[apart]);
}

FUNCTION uint4 load_block_of_a(Staged operand, uint outer, uint depth, uint lane) {
  return (uint4)(pair_of_quarter(operand, outer, depth, lane), pair_of_quarter(operand, outer, depth + 8, lane),
                 pair_of_quarter(operand, outer + 8, depth, lane),
                 pair_of_quarter(operand, outer + 8, depth + 8, lane));
}

#define load_block_of_b(b, column, depth, lane) load_block_of_a(b, column, depth, lane).s0213
#endif
#define multiply_block(sums, a, b) (unit_multiply_add(sums, b, (a).lo), unit_multiply_add((sums) + 4, b, (a).hi))

FUNCTION int sum_index(int i, int j) { return i / 2 * 4 + j * 2 + i % 2; }
FUNCTION Spread rows_of_lane(int first, uint lane) { return (Spread){first + lane % 4 * 2, 2, 8}; }
FUNCTION Spread columns_of_lane(int first, uint lane) { return (Spread){first + lane / 4, 1, 8}; }
