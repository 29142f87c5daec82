// Wraps the instructions of AMD's matrix units: WMMA on RDNA 3 and 4, and MFMA on CDNA 2 and 3.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Computes c += a * b across a wave, for a block of 16 x 16 sums. amd.cl says what each lane holds.
FUNCTION void unit_multiply_add(element* c, const stored* a, const stored* b) {
#if defined(BYTE_PAIRS) && GFX >= 11
  // The instruction takes half of a lane's bytes. A and B are halved alike, so the order of the steps does not matter.
#if GFX == 11
#define ADD_HALF(h, sums) \
  __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, as_int4(vload8(h, a)), true, as_int4(vload8(h, b)), sums, false)
#else
#define ADD_HALF(h, sums)                                                                                          \
  __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, as_int2(vload4(h, a)), true, as_int2(vload4(h, b)), sums, \
                                                   false)
#endif
  vstore8(ADD_HALF(1, ADD_HALF(0, vload8(0, c))), 0, c);
#elif defined(BYTE_PAIRS) && defined(__gfx90a__)
#define ADD_HALF(h, sums) \
  __builtin_amdgcn_mfma_i32_16x16x16i8(as_int(vload2(h, a)), as_int(vload2(h, b)), sums, 0, 0, 0)
  vstore4(ADD_HALF(1, ADD_HALF(0, vload4(0, c))), 0, c);
#elif defined(BYTE_PAIRS)
  vstore4(__builtin_amdgcn_mfma_i32_16x16x32_i8(as_long(vload4(0, a)), as_long(vload4(0, b)), vload4(0, c), 0, 0, 0), 0,
          c);
#elif GFX >= 12 && HALF_FORMAT == BFLOAT
  vstore8(
      __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(as_short8(vload8(0, a)), as_short8(vload8(0, b)), vload8(0, c)),
      0, c);
#elif GFX >= 12
  vstore8(
      __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(as_half8(vload8(0, a)), as_half8(vload8(0, b)), vload8(0, c)), 0,
      c);
#elif GFX == 11 && HALF_FORMAT == BFLOAT
  vstore8(
      __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_short16(vload16(0, a)), as_short16(vload16(0, b)), vload8(0, c)),
      0, c);
#elif GFX == 11
  vstore8(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_half16(vload16(0, a)), as_half16(vload16(0, b)), vload8(0, c)),
          0, c);
#elif HALF_FORMAT == BFLOAT
  vstore4(__builtin_amdgcn_mfma_f32_16x16x16bf16_1k(as_short4(vload4(0, a)), as_short4(vload4(0, b)), vload4(0, c), 0,
                                                    0, 0),
          0, c);
#elif HALF_FORMAT == IEEE_HALF
  vstore4(__builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(vload4(0, a)), as_half4(vload4(0, b)), vload4(0, c), 0, 0, 0),
          0, c);
#elif REAL_BITS == 32
  vstore4(__builtin_amdgcn_mfma_f32_16x16x4f32(*a, *b, vload4(0, c), 0, 0, 0), 0, c);
#else
  vstore4(__builtin_amdgcn_mfma_f64_16x16x4f64(*a, *b, vload4(0, c), 0, 0, 0), 0, c);
#endif
}
