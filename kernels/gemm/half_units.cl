// In this GEMM, each work-item starts asynchronous copies that keep STAGES stages of half_stage.cl filled.
#define GROUPS_PER_TILE 1

typedef struct {
  Stage stages[STAGES];
} Workspace;

// Starts to copy the step that begins at `start`. What lies outside the operand becomes zeros.
FUNCTION void fetch(local stored* to, const Operand* operand, bool along_depth, int tile_extent, long start, int depth,
                    bool whole) {
  const int piece = (uint)get_local_id(0) % PIECE, own_line = (uint)get_local_id(0) / PIECE;
  const long stride = along_depth ? operand->outer_stride : operand->depth_stride;
  global const stored* from =
      opaque_pointer(operand->first + start * (along_depth ? 1 : stride) + own_line * stride + piece * PIECE);
  to += own_line * LINE + (piece ^ own_line % PIECE) * PIECE;
#pragma unroll
  for (int line = 0; line < tile_extent; line += THREADS / PIECE) {
    const int across = along_depth ? line : line % LINE, along = along_depth ? 0 : line / LINE * LINE;
    const bool exists = own_line + across < (along_depth ? operand->extent : depth);
    const int left = (along_depth ? depth : operand->extent) - along - piece * PIECE;
    const int count = whole ? PIECE : exists ? clamp(left, 0, PIECE) : 0;
    start_partial_copy(to + line * LINE, from + across * stride + along, count * (int)sizeof(stored));
  }
}

FUNCTION void fetch_step(local Stage* stage, const Tile* tile, long start) {
  const int depth = at_most(tile->depth - start, LINE);
  if (depth == LINE && tile->a.extent == TILE_M && tile->b.extent == TILE_N) {
    fetch(stage->a, &tile->a, A_ALONG_DEPTH, TILE_M, start, depth, true);
    fetch(stage->b, &tile->b, B_ALONG_DEPTH, TILE_N, start, depth, true);
  } else if (depth > 0) {
    fetch(stage->a, &tile->a, A_ALONG_DEPTH, TILE_M, start, depth, false);
    fetch(stage->b, &tile->b, B_ALONG_DEPTH, TILE_N, start, depth, false);
  }
  close_copy_group();
}

// While one stage is multiplied, the products of the one before it may still be running. The others are being filled.
#define AHEAD (STAGES - 2)

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  raise_target();
#pragma unroll 1
  for (int s = 0; s < AHEAD; s++) fetch_step(&workspace->stages[s], tile, s * LINE);

  float sums[HELD_M * HELD_N] = {0};
  uint reading = 0;
#pragma unroll 1
  for (long start = 0; start < tile->depth; start += LINE, reading = (reading + 1) % STAGES) {
    wait_for_copy_groups(AHEAD - 1);
    publish_copies();
    barrier(CLK_LOCAL_MEM_FENCE);
    start_stage_products(sums, &workspace->stages[reading]);
    fetch_step(&workspace->stages[(reading + AHEAD) % STAGES], tile, start + AHEAD * LINE);
    wait_for_product_groups(1);
  }
  wait_for_product_groups(0);
  collect_sums(sums);
  store_columns(&tile->c, sums, (local ushort*)workspace, sizeof(Workspace));
}
