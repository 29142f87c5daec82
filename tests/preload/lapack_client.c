/* A program that brings its own LAPACK by RPATH. It prints what two hard cases give, and the libraries that it has. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

void dgetrf_(const int* m, const int* n, double* a, const int* lda, int* pivots, int* info);
void dgesv_(const int* n, const int* nrhs, double* a, const int* lda, int* pivots, double* b, const int* ldb,
            int* info);

enum { order = 100 };

/* OpenBLAS's dgetrf needs more stack than this thread has. */
static void* factor(void* info) {
  static double a[order * order];
  static int pivots[order];
  const int n = order;
  for (int i = 0; i < order * order; ++i) a[i] = i % (order + 1) == 0 ? order : i % 7;
  dgetrf_(&n, &n, a, &n, pivots, info);
  return NULL;
}

int main(void) {
  int info = -1;
  pthread_attr_t small_stack;
  pthread_t thread;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, 1 << 20);
  if (pthread_create(&thread, &small_stack, factor, &info) != 0 || pthread_join(thread, NULL) != 0) return 1;
  printf("info %d\n", info);

  /* OpenBLAS takes the reciprocal of a pivot, which overflows here. */
  double a[] = {2e-310, 1e-310, 1e-310, 2e-310}, b[] = {3e-310, 3e-310};
  const int two = 2, one = 1;
  int pivots[2];
  dgesv_(&two, &one, a, &two, pivots, b, &two, &info);
  printf("solution %.3f %.3f\n", b[0], b[1]);

  FILE* const maps = fopen("/proc/self/maps", "r");
  for (char line[512]; fgets(line, sizeof(line), maps) != NULL;) {
    if (strstr(line, "r-xp") != NULL) fputs(line, stdout);
  }
  return fclose(maps);
}
