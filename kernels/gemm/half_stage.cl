// half_units.cl and bulk_units.cl multiply a half format on NVIDIA's matrix units, and accumulate in float. The units
// read A and B from stages in local memory. Each set of four warps takes 64 columns of the tile, and all its rows.
// The plan has made sure that every line of A and B starts on a multiple of 16 bytes.

#define THREADS (2 * TILE_N)
#define HELD_M (TILE_M / 4)
#define HELD_N 2
#define UNROLL_STORES 1
#define COPIES_ASYNC 1

// An operand is staged in panels of LINE x LINE, in the orientation that it has in global memory. TILE_K equals LINE.
// A line consists of eight pieces, which are swizzled from line to line as the matrix units expect. The swizzle depends
// on the address, so the workspace must be aligned.
#define LINE 64
#define WORKSPACE_ALIGNMENT 1024

typedef struct {
  stored a[TILE_M * LINE];
  stored b[TILE_N * LINE];
} Stage;

FUNCTION void start_stage_products(float* sums, local const Stage* stage) {
  const int own_panel = (uint)get_local_id(0) / 128 * (LINE * LINE);
  open_product_group();
#pragma unroll
  for (int p = 0; p < LINE; p += 16) {
    start_product(sums, stage->a + p * (A_ALONG_DEPTH ? 1 : LINE),
                  stage->b + own_panel + p * (B_ALONG_DEPTH ? 1 : LINE));
  }
  close_product_group();
}

FUNCTION void store_columns(const Output* c, const float* sums, local ushort* room, uint bytes) {
  const uint id = get_local_id(0);
  const Spread rows = {id % 4 * 2, 2, 8};
  const Spread columns = {id / 32 * 16 + id % 32 / 4, 1, 8};
  element results[HELD_M * HELD_N];
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e++) results[e] = sums[e % HELD_M / 2 * 4 + e / HELD_M * 2 + e % 2];
  store_tile(c, results, rows, columns, room, bytes);
}
