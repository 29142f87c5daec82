// Defines the element type and its arithmetic for every kernel. The build defines REAL_BITS (32 or 64), IS_COMPLEX and
// HALF_FORMAT.
// Nothing here, or in a kernel that is built with REAL_BITS = 32, may need cl_khr_fp64: write (real)1, never 1.0.
#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define FUNCTION static inline __attribute__((always_inline, unused))

#if REAL_BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#elif defined(BYTE_PAIRS)
#define REAL int
#else
#define REAL float
#endif
typedef REAL real;
typedef PASTE(REAL, 2) real2;

#if IS_COMPLEX
typedef real2 element;
FUNCTION element from_real(real x) { return (element)(x, (real)0); }
FUNCTION real real_part(element x) { return x.x; }
FUNCTION bool is_zero(element x) { return x.x == 0 && x.y == 0; }
FUNCTION element conjugate_if(bool wanted, element x) { return (element)(x.x, wanted ? -x.y : x.y); }
FUNCTION element multiply(element x, element y) { return (element)(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x); }
FUNCTION element multiply_add(element x, element y, element sum) {
  return (element)(sum.x + x.x * y.x - x.y * y.y, sum.y + x.x * y.y + x.y * y.x);
}
// A real factor scales each part on its own, so an infinite part does not turn the other into NaN.
FUNCTION element scale(element factor, element x) { return factor.y == 0 ? factor.x * x : multiply(factor, x); }
#else
typedef real element;
FUNCTION element from_real(real x) { return x; }
FUNCTION real real_part(element x) { return x; }
FUNCTION bool is_zero(element x) { return x == 0; }
FUNCTION element conjugate_if(bool wanted, element x) { return x; }
FUNCTION element multiply(element x, element y) { return x * y; }
FUNCTION element multiply_add(element x, element y, element sum) { return x * y + sum; }
FUNCTION element scale(element factor, element x) { return factor * x; }
#endif

// Memory holds `stored` numbers, and arithmetic sees them widened to `element`. No half format needs cl_khr_fp16.
#define IEEE_HALF 1
#define BFLOAT 2
#ifdef BYTE_PAIRS
// The integer products keep two signed bytes in the place of a half, and sum their products in an int.
typedef ushort stored;
#define widen(x) (x)
#define narrow(x) (x)
#elif HALF_FORMAT == IEEE_HALF
typedef ushort stored;
FUNCTION element widen(stored x) { return vload_half(0, (const half*)&x); }
FUNCTION stored narrow(element x) {
  stored rounded;
  vstore_half_rte(x, 0, (half*)&rounded);
  return rounded;
}
#elif HALF_FORMAT == BFLOAT
typedef ushort stored;
FUNCTION element widen(stored x) { return as_float((uint)x << 16); }
FUNCTION stored narrow(element x) {
  const uint bits = as_uint(x);
  return isnan(x) ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
#else
typedef element stored;
FUNCTION element widen(stored x) { return x; }
FUNCTION stored narrow(element x) { return x; }
#endif

// An output has the type `stored` too, unless it holds partial sums that a later kernel adds up and rounds.
#ifdef WRITES_PARTIAL_SUMS
typedef element written;
#define widen_output(x) (x)
#define narrow_output(x) (x)
#else
typedef stored written;
#define widen_output widen
#define narrow_output narrow
#endif

// A kernel's last argument holds the lists of batch offsets, for operands that have one. `list` is negative for an
// operand without. Otherwise it is twice the index of the list's first word, plus 1 if each offset takes two words.
#define BATCH_LISTS global const uint* batch_lists
FUNCTION long listed_place(global const uint* words, bool wide, long item) {
  return wide ? upsample(as_int(words[2 * item + 1]), words[2 * item]) : words[item];
}
FUNCTION long place_in_batch(BATCH_LISTS, long list, long item) {
  return list < 0 ? item : listed_place(batch_lists + list / 2, list % 2 != 0, item);
}
