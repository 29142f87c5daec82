// Wraps the instruction of Intel's matrix units (XMX), from cl_intel_subgroup_matrix_multiply_accumulate.
#undef KERNEL_ATTRIBUTES
#define KERNEL_ATTRIBUTES __attribute__((intel_reqd_sub_group_size(SUB_GROUP)))

#ifdef BYTE_PAIRS
#define MATRIX_MAD intel_sub_group_i8_i8_matrix_mad_k32
#elif HALF_FORMAT == BFLOAT
#define MATRIX_MAD intel_sub_group_bf16_bf16_matrix_mad_k16
#else
#define MATRIX_MAD intel_sub_group_f16_f16_matrix_mad_k16
#endif

// The compiler keeps an array in memory if vload or vstore touches it.
#define EIGHT_AT(x) (x)[0], (x)[1], (x)[2], (x)[3], (x)[4], (x)[5], (x)[6], (x)[7]
#define SIXTEEN_AT(x) as_int8((ushort16)(EIGHT_AT(x), EIGHT_AT((x) + 8)))

typedef PASTE(REAL, 8) real8;

// Not every driver that has the functions declares them.
#if SUB_GROUP == 8
real8 __attribute__((overloadable)) MATRIX_MAD(int8 a, int8 b, real8 c);
#define ROWS_AT SIXTEEN_AT
#else
real8 __attribute__((overloadable)) MATRIX_MAD(short8 a, int8 b, real8 c);
#define ROWS_AT(a) as_short8((ushort8)(EIGHT_AT(a)))
#endif

// Computes c += a * b across a sub-group. intel.cl says what each lane holds.
FUNCTION void unit_multiply_add(element* c, const stored* a, const stored* b) {
  const real8 sums = MATRIX_MAD(ROWS_AT(a), SIXTEEN_AT(b), (real8)(EIGHT_AT(c)));
  c[0] = sums.s0, c[1] = sums.s1, c[2] = sums.s2, c[3] = sums.s3;
  c[4] = sums.s4, c[5] = sums.s5, c[6] = sums.s6, c[7] = sums.s7;
}
