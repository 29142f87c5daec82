// Stands in for kernels/gemm/warp_units/intel_instructions.cl, after the specification of the extension.
#define unit_multiply_add(c, a, b) multiply_through(workspace->lanes + get_local_id(0) / SUB_GROUP * SUB_GROUP, c, a, b)

FUNCTION void multiply_through(local Lane* sub_group, element* c, const stored* a, const stored* b) {
  const int each = 16 / SUB_GROUP;
  for (int e = 0; e < 8 * each; e++) sub_group[get_local_id(0) % SUB_GROUP].a[e] = a[e];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 8; i++) {
    for (int k = 0; k < 16; k++) c[i] += product_of(sub_group[k / each].a[i * each + k % each], b[k]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
