// Wraps the instructions of NVIDIA's matrix units for the half formats and for bytes, from compute capability 7.5 on.

// Loads four matrices of 8 x 8. Lane 8 m + r gives the address of line r of matrix m. With g = lane / 4 and
// t = lane % 4, word m of the result has elements 2t and 2t + 1 of line g; or if `turned`, element g of those lines.
FUNCTION uint4 load_matrices(local const stored* line, bool turned) {
  uint words[4];
#define LOAD_MATRICES(mode)                                                                \
  __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" mode ".shared.b16 {%0,%1,%2,%3}, [%4];" \
                   : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])        \
                   : "r"((uint)(ulong)line)                                                \
                   : "memory")
  if (turned) LOAD_MATRICES(".trans");
  if (!turned) LOAD_MATRICES("");
  return (uint4)(words[0], words[1], words[2], words[3]);
}

#if HALF_FORMAT == BFLOAT
#define MMA_TYPES ".row.col.f32.bf16.bf16.f32 "
#else
#define MMA_TYPES ".row.col.f32.f16.f16.f32 "
#endif

// Computes c += x * y across a warp, for a 16 x 16 x and a 16 x 8 y. Each word has the element named and the next in k:
//   x: (g, 2t), (g + 8, 2t), (g, 2t + 8), (g + 8, 2t + 8)
//   y: (2t, g), (2t + 8, g)
//   c: (g, 2t), (g, 2t + 1), (g + 8, 2t), (g + 8, 2t + 1)
// The instructions for bytes have twice the depth, with a pair of bytes wherever these have an element.
FUNCTION void unit_multiply_add(element* c, uint4 x, uint2 y) {
#if defined(BYTE_PAIRS) && CAPABILITY >= 80
  __asm__ volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3},{%4,%5,%6,%7},{%8,%9},{%0,%1,%2,%3};"
                   : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
                   : "r"(x.s0), "r"(x.s1), "r"(x.s2), "r"(x.s3), "r"(y.s0), "r"(y.s1));
#elif defined(BYTE_PAIRS)
#define ADD_QUARTER(h, from_x, from_y)                                                         \
  __asm__ volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1},{%2},{%3},{%0,%1};" \
                   : "+r"(c[2 * h]), "+r"(c[2 * h + 1])                                        \
                   : "r"(from_x), "r"(from_y))
  ADD_QUARTER(0, x.s0, y.s0);
  ADD_QUARTER(1, x.s1, y.s0);
  ADD_QUARTER(0, x.s2, y.s1);
  ADD_QUARTER(1, x.s3, y.s1);
#elif CAPABILITY >= 80
  __asm__ volatile("mma.sync.aligned.m16n8k16" MMA_TYPES "{%0,%1,%2,%3},{%4,%5,%6,%7},{%8,%9},{%0,%1,%2,%3};"
                   : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                   : "r"(x.s0), "r"(x.s1), "r"(x.s2), "r"(x.s3), "r"(y.s0), "r"(y.s1));
#else
  __asm__ volatile("mma.sync.aligned.m16n8k8" MMA_TYPES
                   "{%0,%1,%2,%3},{%4,%5},{%8},{%0,%1,%2,%3};"
                   "mma.sync.aligned.m16n8k8" MMA_TYPES "{%0,%1,%2,%3},{%6,%7},{%9},{%0,%1,%2,%3};"
                   : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                   : "r"(x.s0), "r"(x.s1), "r"(x.s2), "r"(x.s3), "r"(y.s0), "r"(y.s1));
#endif
}
