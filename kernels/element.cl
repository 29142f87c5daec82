// The element type and its arithmetic, for every kernel. The build defines REAL_BITS (32 or 64) and IS_COMPLEX.
// Nothing here, or in a kernel that is built with REAL_BITS = 32, may need cl_khr_fp64: write (real)1, never 1.0.
#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define FUNCTION static inline __attribute__((always_inline, unused))

#if REAL_BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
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
