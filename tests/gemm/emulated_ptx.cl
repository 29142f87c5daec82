// Stands in for kernels/gemm/ptx.cl, so that any device can run the matrix-unit kernel. Copies arrive at once.

// Through this, which the test adds to the Workspace, the lanes of a warp see each other's operands.
typedef struct {
  double a[16][8];
  double b[8][8];
} WarpOperands;

FUNCTION void start_copy(local void* to, global const void* from, int size, bool exists) {
  // The real instruction faults on an address that is not aligned.
  const bool aligned = (size_t)to % size == 0 && (!exists || (size_t)from % size == 0);
  for (int e = 0; e < size / (int)sizeof(real); e++)
    ((local real*)to)[e] = !aligned ? (real)NAN : exists ? ((global const real*)from)[e] : 0;
}

#if HALF_FORMAT
#define SPOILT 0x7fff  // This is a NaN in both half formats.
FUNCTION void start_partial_copy(local stored* to, global const stored* from, int bytes) {
  // The real instruction faults on an address that is not aligned.
  const bool aligned = bytes == 0 || (size_t)from % 16 == 0;
  for (int e = 0; e < 8; e++) to[e] = !aligned ? SPOILT : 2 * e < bytes ? from[e] : 0;
}
#endif

#define opaque_index(index) (index)
#define opaque_pointer(pointer) (pointer)
#define prefetch_line(address) (void)*(volatile global const written*)(address)
#define close_copy_group()
#define wait_for_copy_groups(pending)
#define warp_multiply_add(c, a, b) multiply_add_through(&workspace->warps[get_local_id(0) / 32], c, a, b)

FUNCTION void multiply_add_through(local WarpOperands* warp, double* c, double4 a, double2 b) {
  const int g = get_local_id(0) % 32 / 4;
  const int t = get_local_id(0) % 4;
  warp->a[g][t] = a.s0;
  warp->a[g + 8][t] = a.s1;
  warp->a[g][t + 4] = a.s2;
  warp->a[g + 8][t + 4] = a.s3;
  warp->b[t][g] = b.s0;
  warp->b[t + 4][g] = b.s1;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int e = 0; e < 4; e++) {
#pragma unroll
    for (int p = 0; p < 8; p++) c[e] += warp->a[g + e / 2 * 8][p] * warp->b[p][2 * t + e % 2];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
