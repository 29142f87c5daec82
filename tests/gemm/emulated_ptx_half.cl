// Stands in for kernels/gemm/ptx_half.cl, so that any device can run the half-unit kernel. Copies and products are
// finished at once.

#define raise_target()
#define publish_copies()
#define open_product_group()
#define close_product_group()
#define wait_for_product_groups(pending)
#define collect_sums(c)
#define start_product(c, a, b) multiply_in((local const stored*)stage, c, a, b)

// An element as the units find it: the swizzle goes by the address within the stage, which is aligned.
FUNCTION float unit_element(local const stored* stage, local const stored* first, bool along_depth, int outer,
                            int depth) {
  const int plain = first - stage + (along_depth ? outer * 64 + depth : outer / 64 * 4096 + depth * 64 + outer % 64);
  return widen(stage[plain ^ plain / 64 % 8 * 8]);
}

FUNCTION void multiply_in(local const stored* stage, float* c, local const stored* a, local const stored* b) {
  const int warp = get_local_id(0) % 128 / 32, g = get_local_id(0) % 32 / 4, t = get_local_id(0) % 4;
#pragma unroll 1
  for (int e = 0; e < TILE_M / 2; e++) {
    const int row = e / 4 * 8 + 2 * t + e % 2, column = 16 * warp + e / 2 % 2 * 8 + g;
#pragma unroll 1
    for (int p = 0; p < 16; p++) {
      c[e] += unit_element(stage, a, A_ALONG_DEPTH, row, p) * unit_element(stage, b, B_ALONG_DEPTH, column, p);
    }
  }
}
