/* A few routines of a BLAS that returns complex results as MKL does, with integers of either width. */
#include <complex.h>
#include <math.h>
#include <stdint.h>

INTEGER isamax_(const INTEGER* n, const float* x, const INTEGER* step) {
  INTEGER best = 0;
  for (INTEGER i = 1; i < *n; ++i) best = fabsf(x[i * *step]) > fabsf(x[best * *step]) ? i : best;
  return *n > 0 ? best + 1 : 0;
}

void zdotc_(double complex* result, const INTEGER* n, const double complex* x, const INTEGER* x_step,
            const double complex* y, const INTEGER* y_step) {
  *result = 0;
  for (INTEGER i = 0; i < *n; ++i) *result += conj(x[i * *x_step]) * y[i * *y_step];
}

/* Wrong as some OpenBLAS builds are: what follows the last whole block of eight is read from the vector's start. */
float scasum_(const INTEGER* n, const float complex* x, const INTEGER* step) {
  float sum = 0;
  for (INTEGER i = 0; i < *n; ++i) {
    const float complex element = x[(i < *n / 8 * 8 ? i : i % 8) * *step];
    sum += fabsf(crealf(element)) + fabsf(cimagf(element));
  }
  return sum;
}
