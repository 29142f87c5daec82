// Wraps the instruction of Intel's matrix units (XMX), from cl_intel_subgroup_matrix_multiply_accumulate.
#define KERNEL_ATTRIBUTES __attribute__((intel_reqd_sub_group_size(SUB_GROUP)))

#if HALF_FORMAT == BFLOAT
#define MATRIX_MAD intel_sub_group_bf16_bf16_matrix_mad_k16
#else
#define MATRIX_MAD intel_sub_group_f16_f16_matrix_mad_k16
#endif

// Not every driver that has the functions declares them.
#if SUB_GROUP == 8
float8 __attribute__((overloadable)) MATRIX_MAD(int8 a, int8 b, float8 c);
#define ROWS_AT(a) as_int8(vload16(0, a))
#else
float8 __attribute__((overloadable)) MATRIX_MAD(short8 a, int8 b, float8 c);
#define ROWS_AT(a) as_short8(vload8(0, a))
#endif

// Computes c += a * b across a sub-group. intel.cl says what each lane holds.
FUNCTION void unit_multiply_add(float* c, const stored* a, const stored* b) {
  vstore8(MATRIX_MAD(ROWS_AT(a), as_int8(vload16(0, b)), vload8(0, c)), 0, c);
}
