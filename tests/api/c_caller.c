#include "tests/api/c_caller.h"

#include <complex.h>

ballast_status complex_product_from_c(ballast_handle* handle, void* result) {
  const double complex a[] = {1, I};
  const double complex b[] = {3, 4 * I};
  const ballast_complex_double alpha = {1, 2};
  const ballast_complex_double zero = {0, 0};
  return ballast_zgemm(handle, BALLAST_ROW_MAJOR, BALLAST_NO_TRANSPOSE, BALLAST_CONJUGATE_TRANSPOSE, 1, 1, 2, alpha, a,
                       2, b, 2, zero, result, 1);
}
