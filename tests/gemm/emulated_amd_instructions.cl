// Stands in for kernels/gemm/warp_units/amd_instructions.cl. It maps each matrix element to a lane and a register,
// which is the way round that AMD's documents give.
#define WAVE (GFX == 9 ? 64 : 32)
#define WAVE_DEPTH (HALF_FORMAT ? 16 : 4)
#define LANE_DEPTH (GFX == 11 ? 16 : GFX == 12 ? 8 : HALF_FORMAT ? 4 : 1)
#define unit_multiply_add(c, a, b) multiply_through(workspace->lanes + get_local_id(0) / WAVE * WAVE, c, a, b)

FUNCTION int set_of_row(int i) { return GFX == 11 ? i % 2 : GFX == 12 ? i / 8 : REAL_BITS == 64 ? i % 4 : i / 4; }
FUNCTION int register_of_row(int i) { return GFX == 11 ? i / 2 : GFX == 12 ? i % 8 : REAL_BITS == 64 ? i / 4 : i % 4; }

// With INEXACT_SIGNS, a term whose sign opposes the sum's is off by a last bit, as on RDNA 3.
FUNCTION element plus(element sum, element term) {
#ifdef INEXACT_SIGNS
  if ((term < 0) != (sum < 0)) return sum + term * (1 + 0x1p-23f);
#endif
  return sum + term;
}

FUNCTION void multiply_through(local Lane* wave, element* c, const stored* a, const stored* b) {
  const int lane = get_local_id(0) % WAVE, j = lane % 16;
  for (int e = 0; e < LANE_DEPTH; e++) wave[lane].a[e] = a[e], wave[lane].b[e] = b[e];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 16; i++) {
    for (int k = 0; set_of_row(i) == lane / 16 && k < WAVE_DEPTH; k++) {
      // On RDNA 3, each half of the wave reads its own copy.
      const int first = GFX == 11 ? lane / 16 * 16 : k / LANE_DEPTH * 16;
      const element term = product_of(wave[first + i].a[k % LANE_DEPTH], wave[first + j].b[k % LANE_DEPTH]);
      c[register_of_row(i)] = plus(c[register_of_row(i)], term);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
