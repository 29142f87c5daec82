/* Makes five tiny BLAS calls, twice. Prints a result, and the allocations and locks that the second round took. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

double ddot_(const int* n, const double* x, const int* incx, const double* y, const int* incy);
void dgemm_(const char* op_a, const char* op_b, const int* m, const int* n, const int* k, const double* alpha,
            const double* a, const int* lda, const double* b, const int* ldb, const double* beta, double* c,
            const int* ldc);
double cblas_ddot(int n, const double* x, int incx, const double* y, int incy);
void cblas_dgemm(int layout, int op_a, int op_b, int m, int n, int k, double alpha, const double* a, int lda,
                 const double* b, int ldb, double beta, double* c, int ldc);

static int allocations, locks;

/* A sanitizer has these functions for itself. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* __libc_malloc(size_t bytes);

__attribute__((visibility("default"))) void* malloc(size_t bytes) {
  ++allocations;
  return __libc_malloc(bytes);
}

__attribute__((visibility("default"))) int pthread_mutex_lock(pthread_mutex_t* mutex) {
  ++locks;
  int (*next)(pthread_mutex_t*) = NULL;
  void* address = dlsym(RTLD_NEXT, "pthread_mutex_lock");
  memcpy(&next, &address, sizeof(next));
  return next(mutex);
}
#endif

static double five_calls(void) {
  enum { row_major = 101, column_major = 102, no_transpose = 111 };
  const double a[16] = {1, 2, 3, 4, 5, 6, 7, 8}, one = 1;
  double c[16] = {0};
  const int four = 4, eight = 8, step = 1;
  dgemm_("N", "t", &four, &four, &four, &one, a, &four, a, &four, &one, c, &four);
  cblas_dgemm(column_major, no_transpose, no_transpose, 4, 4, 4, 1, a, 4, a, 4, 1, c, 4);
  cblas_dgemm(row_major, no_transpose, no_transpose, 4, 4, 4, 1, a, 4, a, 4, 1, c, 4);
  return c[0] + ddot_(&eight, a, &step, a, &step) + cblas_ddot(8, a, 1, a, 1);
}

int main(void) {
  five_calls();
  const int counted = allocations > 0 && locks > 0; /* opening takes both */
  allocations = locks = 0;
  const double result = five_calls();
  printf("result %g, %d allocations, %d locks, %s\n", result, allocations, locks, counted ? "counted" : "not counted");
  return 0;
}
