// Stands in the place of a vendor's matrix units in warp_units/loop.cl, and multiplies bytes by dot products. A warp is
// any 16 work-items, each of which holds one sum of a block of 4 x 4.
#define WARP 16
#define BLOCK_M 4
#define BLOCK_N 4
#define BLOCK_K PIECE
#define SUMS_M 1
#define SUMS_N 1

// DOT_INSTRUCTION has one of these values, or 0 for plain C.
#define KHRONOS_DOT 1
#define NVIDIA_DOT 2
#define AMD_DOT 3
#define RDNA3_DOT 4

// If there is an instruction, this adds the products of four pairs of signed bytes.
#if DOT_INSTRUCTION == NVIDIA_DOT
FUNCTION int nvidia_dot(uint a, uint b, int sum) {
  __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
}
#define ADD_DOT nvidia_dot
#elif DOT_INSTRUCTION == AMD_DOT
#define ADD_DOT(a, b, sum) __builtin_amdgcn_sdot4(a, b, sum, false)
#elif DOT_INSTRUCTION == RDNA3_DOT
#define ADD_DOT(a, b, sum) __builtin_amdgcn_sudot4(true, a, true, b, sum, false)
#elif DOT_INSTRUCTION == KHRONOS_DOT && defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
#define ADD_DOT(a, b, sum) (dot_4x8packed_ss_int(a, b) + (sum))
#elif DOT_INSTRUCTION == KHRONOS_DOT
// The wide vectors of the plain version would spill a GPU's registers.
#define BYTE(x, e) ((int)((x) << (24 - 8 * (e))) >> 24)
FUNCTION int scalar_dot(uint a, uint b, int sum) {
  EACH(e, 4) sum = mad24(BYTE(a, e), BYTE(b, e), sum);
  return sum;
}
#define ADD_DOT scalar_dot
#endif

typedef uint4 BlockOfA;
typedef uint4 BlockOfB;
#define load_block_of_a(a, row, depth, lane) (*(local const uint4*)staged_at(a, (row) + (lane) % 4, depth))
#define load_block_of_b(b, column, depth, lane) (*(local const uint4*)staged_at(b, (column) + (lane) / 4, depth))

FUNCTION void multiply_block(int* sum, uint4 a, uint4 b) {
#ifdef ADD_DOT
  *sum = ADD_DOT(a.w, b.w, ADD_DOT(a.z, b.z, ADD_DOT(a.y, b.y, ADD_DOT(a.x, b.x, *sum))));
#else
  // A CPU has one instruction for these products and their sums in pairs.
  const int16 products = convert_int16(as_char16(a)) * convert_int16(as_char16(b));
  const int8 pairs = products.even + products.odd;
  const int4 fours = pairs.lo + pairs.hi;
  const int2 eights = fours.lo + fours.hi;
  *sum += eights.x + eights.y;
#endif
}

FUNCTION int sum_index(int i, int j) { return 0; }
FUNCTION Spread rows_of_lane(int first, uint lane) { return (Spread){first + lane % 4, 1, 4}; }
FUNCTION Spread columns_of_lane(int first, uint lane) { return (Spread){first + lane / 4, 1, 4}; }
