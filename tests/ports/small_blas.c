/* A few routines of a BLAS that returns its results as gfortran does, or with AS_F2C as Apple's Accelerate does. */
#include <complex.h>

#include "ballast/plugin.h"

BALLAST_EXPORT int products_made = 0;

static float size_of(float value) { return value < 0 ? -value : value; }

BALLAST_EXPORT int isamax_(const int* n, const float* x, const int* step) {
  int best = 0;
  for (int i = 1; i < *n; ++i) best = size_of(x[i * *step]) > size_of(x[best * *step]) ? i : best;
  return *n > 0 ? best + 1 : 0;
}

#ifdef AS_F2C
typedef double FloatResult;
#define DOT_BEGINS(name, Type) void name(Type* result,
#define DOT_GIVES *result =
#else
typedef float FloatResult;
#define DOT_BEGINS(name, Type) Type name(
#define DOT_GIVES return
#endif

BALLAST_EXPORT FloatResult sasum_(const int* n, const float* x, const int* step) {
  float sum = 0;
  for (int i = 0; i < *n; ++i) sum += size_of(x[i * *step]);
  return sum;
}

/* clang-format off */
#define DEFINE_DOT(name, Type) \
  BALLAST_EXPORT DOT_BEGINS(name, Type) const int* n, const Type* x, const int* x_step, const Type* y, const int* y_step) { \
    Type sum = 0; \
    for (int i = 0; i < *n; ++i) sum += (Type)conj(x[i * *x_step]) * y[i * *y_step]; \
    products_made += *n > 0; \
    DOT_GIVES sum; \
  }
DEFINE_DOT(cdotc_, float complex)
DEFINE_DOT(zdotc_, double complex)
/* clang-format on */
