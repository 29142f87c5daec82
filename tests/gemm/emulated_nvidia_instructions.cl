// Stands in for kernels/gemm/warp_units/nvidia_instructions.cl, after the PTX manual's figures of the fragments.
#define load_matrices(line, turned) load_through(workspace->lanes + get_local_id(0) / 32 * 32, line, turned)
#define unit_multiply_add(c, x, y) multiply_through(workspace->lanes + get_local_id(0) / 32 * 32, c, x, y)

FUNCTION uint4 load_through(local Lane* warp, local const stored* line, bool turned) {
  const int lane = get_local_id(0) % 32;
  // The real instruction faults on an address that is not aligned.
  for (int e = 0; e < 8; e++) warp[lane].a[e] = (size_t)line % 16 == 0 ? line[e] : SPOILT;
  barrier(CLK_LOCAL_MEM_FENCE);
  stored words[8];
  for (int e = 0; e < 8; e++) {
    const int row = lane / 4, column = lane % 4 * 2 + e % 2;
    words[e] = turned ? warp[e / 2 * 8 + column].a[row] : warp[e / 2 * 8 + row].a[column];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return as_uint4(vload8(0, words));
}

FUNCTION void multiply_through(local Lane* warp, element* c, uint4 x, uint2 y) {
  const int lane = get_local_id(0) % 32;
  vstore8(as_ushort8(x), 0, warp[lane].a);
  vstore4(as_ushort4(y), 0, warp[lane].b);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int e = 0; e < 4; e++) {
    const int i = lane / 4 + e / 2 * 8, j = lane % 4 * 2 + e % 2;
    for (int k = 0; k < 16; k++) {
      c[e] += product_of(warp[i % 8 * 4 + k % 8 / 2].a[k / 8 * 4 + i / 8 * 2 + k % 2],
                         warp[j * 4 + k % 8 / 2].b[k / 8 * 2 + k % 2]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
