/* A library that calls BLAS, and can also do so while it is loaded, or shut down at the end of the process. */
#include <stdio.h>
#include <stdlib.h>

#include "ballast/plugin.h"

void dgemm_(const char* op_a, const char* op_b, const int* m, const int* n, const int* k, const double* alpha,
            const double* a, const int* lda, const double* b, const int* ldb, const double* beta, double* c,
            const int* ldc);

static int calls_at_the_end;

/* Squares a matrix of twos, and prints an element of the result. */
BALLAST_EXPORT void print_product(int order) {
  enum { most = 100 };
  static double a[most * most], c[most * most];
  const double one = 1, zero = 0;
  const int leading = most;
  for (int i = 0; i < most * most; ++i) a[i] = 2;
  dgemm_("N", "N", &order, &order, &order, &one, a, &leading, a, &leading, &zero, c, &leading);
  printf("product %g\n", c[0]);
  fflush(stdout);
}

BALLAST_EXPORT void call_at_the_end(void) { calls_at_the_end = 1; }

__attribute__((constructor)) static void start_up(void) {
  if (getenv("CALL_AT_THE_START") != NULL) print_product(50);
}

__attribute__((destructor)) static void shut_down(void) {
  if (calls_at_the_end) print_product(50);
}
