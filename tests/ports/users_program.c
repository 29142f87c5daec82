/* A program that calls BLAS. Usage: users_program [late|bad|dots]. Its status is the number of bad arguments. */
#include <complex.h>
#include <stdio.h>
#include <string.h>

#include "ballast/plugin.h"

void print_product(int order);
void call_at_the_end(void);
float complex cdotu_(const int* n, const float complex* x, const int* incx, const float complex* y, const int* incy);
double complex zdotu_(const int* n, const double complex* x, const int* incx, const double complex* y, const int* incy);

static int complaints;

BALLAST_EXPORT void xerbla_(const char* routine, const int* position, size_t length) {
  printf("own handler: %.*s %d\n", (int)length, routine, *position);
  ++complaints;
}

int main(int argc, char** argv) {
  const char* const mode = argc > 1 ? argv[1] : "";
  if (strcmp(mode, "late") == 0) call_at_the_end();
  print_product(strcmp(mode, "bad") == 0 ? -1 : 100);
  if (strcmp(mode, "dots") == 0) {
    const int one = 1;
    const float complex narrow = 3 + 2 * I, narrow_square = cdotu_(&one, &narrow, &one, &narrow, &one);
    const double complex wide = narrow, wide_square = zdotu_(&one, &wide, &one, &wide, &one);
    printf("dots %g %g %g %g\n", creal(narrow_square), cimag(narrow_square), creal(wide_square), cimag(wide_square));
  }
  return complaints;
}
