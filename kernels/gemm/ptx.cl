// Wraps the NVIDIA instructions for asynchronous copies and for doubles, from compute capability 8.0 on.

#define COPY_ASYNC(cache, size)                                                                               \
  __asm__ volatile("{.reg .pred p; setp.eq.u32 p, %2, 0; cp.async." cache ".shared.global [%0], [%1], " #size \
                   ", p;}" ::"r"((uint)(ulong)to),                                                            \
                   "l"(from), "r"((int)exists))

// Small tiles load much for each product. If all their lines are short, they gain by keeping in the L1 cache the memory
// sectors that two steps share. Other tiles lose by it.
#define KEEPS_SECTORS (A_ALONG_DEPTH & B_ALONG_DEPTH & !IS_COMPLEX & !HALF_FORMAT & (TILE_M <= 64) & (TILE_N <= 64))

// Starts to copy `size` bytes (4, 8 or 16, aligned). If `exists` is false, it reads nothing and writes zeros.
FUNCTION void start_copy(local void* to, global const void* from, int size, bool exists) {
  if (size == 16 && !KEEPS_SECTORS) COPY_ASYNC("cg", 16);
  if (size == 16 && KEEPS_SECTORS) COPY_ASYNC("ca", 16);
  if (size == 8) COPY_ASYNC("ca", 8);
  if (size == 4) COPY_ASYNC("ca", 4);
}

// Starts to copy 16 aligned bytes, of which the source has `bytes`. The rest are not read, and arrive as zeros.
FUNCTION void start_partial_copy(local stored* to, global const stored* from, int bytes) {
  __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"((uint)(ulong)to), "l"(from), "r"(bytes));
}

#if HALF_FORMAT == BFLOAT
// One instruction does the work of a dozen, which matters when k is short.
#undef narrow_pair
FUNCTION ushort2 narrow_pair(float2 pair) {
  uint both;
  __asm__("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(pair.y), "f"(pair.x));
  return as_ushort2(both);
}
#endif

// These hide where a value came from. The optimiser would otherwise keep every address derived from it in a register.
FUNCTION int opaque_index(int index) {
  __asm__("" : "+r"(index));
  return index;
}

FUNCTION global const stored* opaque_pointer(global const stored* pointer) {
  __asm__("" : "+l"(pointer));
  return pointer;
}

FUNCTION void prefetch_line(global const written* address) {
  __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

// Makes a group of the copies that this work-item has started since the last group.
FUNCTION void close_copy_group(void) { __asm__ volatile("cp.async.commit_group;"); }

// Waits for all of this work-item's groups but the newest `pending`.
#define wait_for_copy_groups(pending) __asm__ volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")

// Computes c += a * b across a warp, for a 16 x 8 a and an 8 x 8 b. With g = lane / 4 and t = lane % 4, a lane holds:
//   a: (g, t), (g + 8, t), (g, t + 4), (g + 8, t + 4)
//   b: (t, g), (t + 4, g)
//   c: (g, 2t), (g, 2t + 1), (g + 8, 2t), (g + 8, 2t + 1)
FUNCTION void warp_multiply_add(double* c, double4 a, double2 b) {
#if CAPABILITY >= 90
  __asm__ volatile("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3},{%4,%5,%6,%7},{%8,%9},{%0,%1,%2,%3};"
                   : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
                   : "d"(a.s0), "d"(a.s1), "d"(a.s2), "d"(a.s3), "d"(b.s0), "d"(b.s1));
#else
#define MULTIPLY_QUARTER(h, x, y)                                                               \
  __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1},{%2},{%3},{%0,%1};" \
                   : "+d"(c[2 * h]), "+d"(c[2 * h + 1])                                         \
                   : "d"(x), "d"(y))
  MULTIPLY_QUARTER(0, a.s0, b.s0);
  MULTIPLY_QUARTER(1, a.s1, b.s0);
  MULTIPLY_QUARTER(0, a.s2, b.s1);
  MULTIPLY_QUARTER(1, a.s3, b.s1);
#endif
}
