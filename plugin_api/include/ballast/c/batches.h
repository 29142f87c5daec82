/* These routines run a batch of `count` calls of one size. Each array is followed by the spacing of its items, in
 * elements: either a stride, or a list of offsets in host memory. Include ballast.h, not this file. */

/* Runs gemm on items that are evenly spaced. */
BALLAST_EXPORT ballast_status ballast_sgemm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_op op_a, ballast_op op_b, int64_t m, int64_t n,
                                                          int64_t k, float alpha, const float* a, int64_t lda,
                                                          int64_t stride_a, const float* b, int64_t ldb,
                                                          int64_t stride_b, float beta, float* c, int64_t ldc,
                                                          int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_dgemm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_op op_a, ballast_op op_b, int64_t m, int64_t n,
                                                          int64_t k, double alpha, const double* a, int64_t lda,
                                                          int64_t stride_a, const double* b, int64_t ldb,
                                                          int64_t stride_b, double beta, double* c, int64_t ldc,
                                                          int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cgemm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_op op_a, ballast_op op_b, int64_t m, int64_t n,
                                                          int64_t k, ballast_complex_float alpha, const void* a,
                                                          int64_t lda, int64_t stride_a, const void* b, int64_t ldb,
                                                          int64_t stride_b, ballast_complex_float beta, void* c,
                                                          int64_t ldc, int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_zgemm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_op op_a, ballast_op op_b, int64_t m, int64_t n,
                                                          int64_t k, ballast_complex_double alpha, const void* a,
                                                          int64_t lda, int64_t stride_a, const void* b, int64_t ldb,
                                                          int64_t stride_b, ballast_complex_double beta, void* c,
                                                          int64_t ldc, int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_hgemm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_op op_a, ballast_op op_b, int64_t m, int64_t n,
                                                          int64_t k, float alpha, const void* a, int64_t lda,
                                                          int64_t stride_a, const void* b, int64_t ldb,
                                                          int64_t stride_b, float beta, void* c, int64_t ldc,
                                                          int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_bgemm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_op op_a, ballast_op op_b, int64_t m, int64_t n,
                                                          int64_t k, float alpha, const void* a, int64_t lda,
                                                          int64_t stride_a, const void* b, int64_t ldb,
                                                          int64_t stride_b, float beta, void* c, int64_t ldc,
                                                          int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_sgemm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op_a, ballast_op op_b,
    int64_t m, int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda, int64_t stride_a, ballast_array b,
    int64_t ldb, int64_t stride_b, float beta, ballast_array c, int64_t ldc, int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_dgemm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op_a, ballast_op op_b,
    int64_t m, int64_t n, int64_t k, double alpha, ballast_array a, int64_t lda, int64_t stride_a, ballast_array b,
    int64_t ldb, int64_t stride_b, double beta, ballast_array c, int64_t ldc, int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_cgemm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op_a, ballast_op op_b,
    int64_t m, int64_t n, int64_t k, ballast_complex_float alpha, ballast_array a, int64_t lda, int64_t stride_a,
    ballast_array b, int64_t ldb, int64_t stride_b, ballast_complex_float beta, ballast_array c, int64_t ldc,
    int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_zgemm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op_a, ballast_op op_b,
    int64_t m, int64_t n, int64_t k, ballast_complex_double alpha, ballast_array a, int64_t lda, int64_t stride_a,
    ballast_array b, int64_t ldb, int64_t stride_b, ballast_complex_double beta, ballast_array c, int64_t ldc,
    int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_hgemm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op_a, ballast_op op_b,
    int64_t m, int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda, int64_t stride_a, ballast_array b,
    int64_t ldb, int64_t stride_b, float beta, ballast_array c, int64_t ldc, int64_t stride_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_bgemm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op_a, ballast_op op_b,
    int64_t m, int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda, int64_t stride_a, ballast_array b,
    int64_t ldb, int64_t stride_b, float beta, ballast_array c, int64_t ldc, int64_t stride_c, int64_t count);

/* Runs gemm on items at listed offsets. */
BALLAST_EXPORT ballast_status ballast_sgemm_batch(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                                  ballast_op op_b, int64_t m, int64_t n, int64_t k, float alpha,
                                                  const float* a, int64_t lda, const int64_t* offsets_a, const float* b,
                                                  int64_t ldb, const int64_t* offsets_b, float beta, float* c,
                                                  int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_dgemm_batch(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                                  ballast_op op_b, int64_t m, int64_t n, int64_t k, double alpha,
                                                  const double* a, int64_t lda, const int64_t* offsets_a,
                                                  const double* b, int64_t ldb, const int64_t* offsets_b, double beta,
                                                  double* c, int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cgemm_batch(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                                  ballast_op op_b, int64_t m, int64_t n, int64_t k,
                                                  ballast_complex_float alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, const void* b, int64_t ldb,
                                                  const int64_t* offsets_b, ballast_complex_float beta, void* c,
                                                  int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_zgemm_batch(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                                  ballast_op op_b, int64_t m, int64_t n, int64_t k,
                                                  ballast_complex_double alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, const void* b, int64_t ldb,
                                                  const int64_t* offsets_b, ballast_complex_double beta, void* c,
                                                  int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_hgemm_batch(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                                  ballast_op op_b, int64_t m, int64_t n, int64_t k, float alpha,
                                                  const void* a, int64_t lda, const int64_t* offsets_a, const void* b,
                                                  int64_t ldb, const int64_t* offsets_b, float beta, void* c,
                                                  int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_bgemm_batch(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                                  ballast_op op_b, int64_t m, int64_t n, int64_t k, float alpha,
                                                  const void* a, int64_t lda, const int64_t* offsets_a, const void* b,
                                                  int64_t ldb, const int64_t* offsets_b, float beta, void* c,
                                                  int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_sgemm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                                     int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, float beta, ballast_array c, int64_t ldc,
                                                     const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_dgemm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                                     int64_t n, int64_t k, double alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, double beta, ballast_array c,
                                                     int64_t ldc, const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_cgemm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                                     int64_t n, int64_t k, ballast_complex_float alpha, ballast_array a,
                                                     int64_t lda, const int64_t* offsets_a, ballast_array b,
                                                     int64_t ldb, const int64_t* offsets_b, ballast_complex_float beta,
                                                     ballast_array c, int64_t ldc, const int64_t* offsets_c,
                                                     int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_zgemm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                                     int64_t n, int64_t k, ballast_complex_double alpha,
                                                     ballast_array a, int64_t lda, const int64_t* offsets_a,
                                                     ballast_array b, int64_t ldb, const int64_t* offsets_b,
                                                     ballast_complex_double beta, ballast_array c, int64_t ldc,
                                                     const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_hgemm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                                     int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, float beta, ballast_array c, int64_t ldc,
                                                     const int64_t* offsets_c, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_bgemm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                                     int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, float beta, ballast_array c, int64_t ldc,
                                                     const int64_t* offsets_c, int64_t count);

/* Runs gemv on items that are evenly spaced. */
BALLAST_EXPORT ballast_status ballast_sgemv_batch_strided(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                          int64_t m, int64_t n, float alpha, const float* a,
                                                          int64_t lda, int64_t stride_a, const float* x, int64_t incx,
                                                          int64_t stride_x, float beta, float* y, int64_t incy,
                                                          int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_dgemv_batch_strided(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                          int64_t m, int64_t n, double alpha, const double* a,
                                                          int64_t lda, int64_t stride_a, const double* x, int64_t incx,
                                                          int64_t stride_x, double beta, double* y, int64_t incy,
                                                          int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cgemv_batch_strided(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                          int64_t m, int64_t n, ballast_complex_float alpha,
                                                          const void* a, int64_t lda, int64_t stride_a, const void* x,
                                                          int64_t incx, int64_t stride_x, ballast_complex_float beta,
                                                          void* y, int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_zgemv_batch_strided(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                          int64_t m, int64_t n, ballast_complex_double alpha,
                                                          const void* a, int64_t lda, int64_t stride_a, const void* x,
                                                          int64_t incx, int64_t stride_x, ballast_complex_double beta,
                                                          void* y, int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_hgemv_batch_strided(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                          int64_t m, int64_t n, float alpha, const void* a, int64_t lda,
                                                          int64_t stride_a, const void* x, int64_t incx,
                                                          int64_t stride_x, float beta, void* y, int64_t incy,
                                                          int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_bgemv_batch_strided(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                          int64_t m, int64_t n, float alpha, const void* a, int64_t lda,
                                                          int64_t stride_a, const void* x, int64_t incx,
                                                          int64_t stride_x, float beta, void* y, int64_t incy,
                                                          int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_sgemv_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                             float alpha, ballast_array a, int64_t lda,
                                                             int64_t stride_a, ballast_array x, int64_t incx,
                                                             int64_t stride_x, float beta, ballast_array y,
                                                             int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_dgemv_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                             double alpha, ballast_array a, int64_t lda,
                                                             int64_t stride_a, ballast_array x, int64_t incx,
                                                             int64_t stride_x, double beta, ballast_array y,
                                                             int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_cgemv_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op, int64_t m, int64_t n,
    ballast_complex_float alpha, ballast_array a, int64_t lda, int64_t stride_a, ballast_array x, int64_t incx,
    int64_t stride_x, ballast_complex_float beta, ballast_array y, int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_zgemv_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_op op, int64_t m, int64_t n,
    ballast_complex_double alpha, ballast_array a, int64_t lda, int64_t stride_a, ballast_array x, int64_t incx,
    int64_t stride_x, ballast_complex_double beta, ballast_array y, int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_hgemv_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                             float alpha, ballast_array a, int64_t lda,
                                                             int64_t stride_a, ballast_array x, int64_t incx,
                                                             int64_t stride_x, float beta, ballast_array y,
                                                             int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_bgemv_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                             float alpha, ballast_array a, int64_t lda,
                                                             int64_t stride_a, ballast_array x, int64_t incx,
                                                             int64_t stride_x, float beta, ballast_array y,
                                                             int64_t incy, int64_t stride_y, int64_t count);

/* Runs gemv on items at listed offsets. */
BALLAST_EXPORT ballast_status ballast_sgemv_batch(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                  int64_t m, int64_t n, float alpha, const float* a, int64_t lda,
                                                  const int64_t* offsets_a, const float* x, int64_t incx,
                                                  const int64_t* offsets_x, float beta, float* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_dgemv_batch(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                  int64_t m, int64_t n, double alpha, const double* a, int64_t lda,
                                                  const int64_t* offsets_a, const double* x, int64_t incx,
                                                  const int64_t* offsets_x, double beta, double* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cgemv_batch(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                  int64_t m, int64_t n, ballast_complex_float alpha, const void* a,
                                                  int64_t lda, const int64_t* offsets_a, const void* x, int64_t incx,
                                                  const int64_t* offsets_x, ballast_complex_float beta, void* y,
                                                  int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_zgemv_batch(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                  int64_t m, int64_t n, ballast_complex_double alpha, const void* a,
                                                  int64_t lda, const int64_t* offsets_a, const void* x, int64_t incx,
                                                  const int64_t* offsets_x, ballast_complex_double beta, void* y,
                                                  int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_hgemv_batch(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                  int64_t m, int64_t n, float alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, const void* x, int64_t incx,
                                                  const int64_t* offsets_x, float beta, void* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_bgemv_batch(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                  int64_t m, int64_t n, float alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, const void* x, int64_t incx,
                                                  const int64_t* offsets_x, float beta, void* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_sgemv_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                     float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, float beta, ballast_array y,
                                                     int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_dgemv_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                     double alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, double beta, ballast_array y,
                                                     int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_cgemv_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                     ballast_complex_float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_complex_float beta,
                                                     ballast_array y, int64_t incy, const int64_t* offsets_y,
                                                     int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_zgemv_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                     ballast_complex_double alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_complex_double beta,
                                                     ballast_array y, int64_t incy, const int64_t* offsets_y,
                                                     int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_hgemv_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                     float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, float beta, ballast_array y,
                                                     int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_bgemv_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                                     float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, float beta, ballast_array y,
                                                     int64_t incy, const int64_t* offsets_y, int64_t count);

/* Runs axpy on items that are evenly spaced. */
BALLAST_EXPORT ballast_status ballast_saxpy_batch_strided(ballast_handle* handle, int64_t n, float alpha,
                                                          const float* x, int64_t incx, int64_t stride_x, float* y,
                                                          int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_daxpy_batch_strided(ballast_handle* handle, int64_t n, double alpha,
                                                          const double* x, int64_t incx, int64_t stride_x, double* y,
                                                          int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_caxpy_batch_strided(ballast_handle* handle, int64_t n,
                                                          ballast_complex_float alpha, const void* x, int64_t incx,
                                                          int64_t stride_x, void* y, int64_t incy, int64_t stride_y,
                                                          int64_t count);
BALLAST_EXPORT ballast_status ballast_zaxpy_batch_strided(ballast_handle* handle, int64_t n,
                                                          ballast_complex_double alpha, const void* x, int64_t incx,
                                                          int64_t stride_x, void* y, int64_t incy, int64_t stride_y,
                                                          int64_t count);
BALLAST_EXPORT ballast_status ballast_haxpy_batch_strided(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                                          int64_t incx, int64_t stride_x, void* y, int64_t incy,
                                                          int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_baxpy_batch_strided(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                                          int64_t incx, int64_t stride_x, void* y, int64_t incy,
                                                          int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_saxpy_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             int64_t n, float alpha, ballast_array x, int64_t incx,
                                                             int64_t stride_x, ballast_array y, int64_t incy,
                                                             int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_daxpy_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             int64_t n, double alpha, ballast_array x, int64_t incx,
                                                             int64_t stride_x, ballast_array y, int64_t incy,
                                                             int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_caxpy_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             int64_t n, ballast_complex_float alpha, ballast_array x,
                                                             int64_t incx, int64_t stride_x, ballast_array y,
                                                             int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_zaxpy_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             int64_t n, ballast_complex_double alpha, ballast_array x,
                                                             int64_t incx, int64_t stride_x, ballast_array y,
                                                             int64_t incy, int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_haxpy_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             int64_t n, float alpha, ballast_array x, int64_t incx,
                                                             int64_t stride_x, ballast_array y, int64_t incy,
                                                             int64_t stride_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_baxpy_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             int64_t n, float alpha, ballast_array x, int64_t incx,
                                                             int64_t stride_x, ballast_array y, int64_t incy,
                                                             int64_t stride_y, int64_t count);

/* Runs axpy on items at listed offsets. */
BALLAST_EXPORT ballast_status ballast_saxpy_batch(ballast_handle* handle, int64_t n, float alpha, const float* x,
                                                  int64_t incx, const int64_t* offsets_x, float* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_daxpy_batch(ballast_handle* handle, int64_t n, double alpha, const double* x,
                                                  int64_t incx, const int64_t* offsets_x, double* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_caxpy_batch(ballast_handle* handle, int64_t n, ballast_complex_float alpha,
                                                  const void* x, int64_t incx, const int64_t* offsets_x, void* y,
                                                  int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_zaxpy_batch(ballast_handle* handle, int64_t n, ballast_complex_double alpha,
                                                  const void* x, int64_t incx, const int64_t* offsets_x, void* y,
                                                  int64_t incy, const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_haxpy_batch(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                                  int64_t incx, const int64_t* offsets_x, void* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_baxpy_batch(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                                  int64_t incx, const int64_t* offsets_x, void* y, int64_t incy,
                                                  const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_saxpy_batch(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                     float alpha, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_array y, int64_t incy,
                                                     const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_daxpy_batch(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                     double alpha, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_array y, int64_t incy,
                                                     const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_caxpy_batch(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                     ballast_complex_float alpha, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_array y, int64_t incy,
                                                     const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_zaxpy_batch(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                     ballast_complex_double alpha, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_array y, int64_t incy,
                                                     const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_haxpy_batch(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                     float alpha, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_array y, int64_t incy,
                                                     const int64_t* offsets_y, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_baxpy_batch(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                     float alpha, ballast_array x, int64_t incx,
                                                     const int64_t* offsets_x, ballast_array y, int64_t incy,
                                                     const int64_t* offsets_y, int64_t count);

/* Runs trsm on items that are evenly spaced. */
BALLAST_EXPORT ballast_status ballast_strsm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_side side, ballast_uplo uplo, ballast_op op,
                                                          ballast_diag diag, int64_t m, int64_t n, float alpha,
                                                          const float* a, int64_t lda, int64_t stride_a, float* b,
                                                          int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_dtrsm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_side side, ballast_uplo uplo, ballast_op op,
                                                          ballast_diag diag, int64_t m, int64_t n, double alpha,
                                                          const double* a, int64_t lda, int64_t stride_a, double* b,
                                                          int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_ctrsm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_side side, ballast_uplo uplo, ballast_op op,
                                                          ballast_diag diag, int64_t m, int64_t n,
                                                          ballast_complex_float alpha, const void* a, int64_t lda,
                                                          int64_t stride_a, void* b, int64_t ldb, int64_t stride_b,
                                                          int64_t count);
BALLAST_EXPORT ballast_status ballast_ztrsm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_side side, ballast_uplo uplo, ballast_op op,
                                                          ballast_diag diag, int64_t m, int64_t n,
                                                          ballast_complex_double alpha, const void* a, int64_t lda,
                                                          int64_t stride_a, void* b, int64_t ldb, int64_t stride_b,
                                                          int64_t count);
BALLAST_EXPORT ballast_status ballast_htrsm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_side side, ballast_uplo uplo, ballast_op op,
                                                          ballast_diag diag, int64_t m, int64_t n, float alpha,
                                                          const void* a, int64_t lda, int64_t stride_a, void* b,
                                                          int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_btrsm_batch_strided(ballast_handle* handle, ballast_layout layout,
                                                          ballast_side side, ballast_uplo uplo, ballast_op op,
                                                          ballast_diag diag, int64_t m, int64_t n, float alpha,
                                                          const void* a, int64_t lda, int64_t stride_a, void* b,
                                                          int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_strsm_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_side side,
                                                             ballast_uplo uplo, ballast_op op, ballast_diag diag,
                                                             int64_t m, int64_t n, float alpha, ballast_array a,
                                                             int64_t lda, int64_t stride_a, ballast_array b,
                                                             int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_dtrsm_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_side side,
                                                             ballast_uplo uplo, ballast_op op, ballast_diag diag,
                                                             int64_t m, int64_t n, double alpha, ballast_array a,
                                                             int64_t lda, int64_t stride_a, ballast_array b,
                                                             int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_ctrsm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_side side, ballast_uplo uplo,
    ballast_op op, ballast_diag diag, int64_t m, int64_t n, ballast_complex_float alpha, ballast_array a, int64_t lda,
    int64_t stride_a, ballast_array b, int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_ztrsm_batch_strided(
    ballast_handle* handle, const ballast_queue* queue, ballast_layout layout, ballast_side side, ballast_uplo uplo,
    ballast_op op, ballast_diag diag, int64_t m, int64_t n, ballast_complex_double alpha, ballast_array a, int64_t lda,
    int64_t stride_a, ballast_array b, int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_htrsm_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_side side,
                                                             ballast_uplo uplo, ballast_op op, ballast_diag diag,
                                                             int64_t m, int64_t n, float alpha, ballast_array a,
                                                             int64_t lda, int64_t stride_a, ballast_array b,
                                                             int64_t ldb, int64_t stride_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_btrsm_batch_strided(ballast_handle* handle, const ballast_queue* queue,
                                                             ballast_layout layout, ballast_side side,
                                                             ballast_uplo uplo, ballast_op op, ballast_diag diag,
                                                             int64_t m, int64_t n, float alpha, ballast_array a,
                                                             int64_t lda, int64_t stride_a, ballast_array b,
                                                             int64_t ldb, int64_t stride_b, int64_t count);

/* Runs trsm on items at listed offsets. */
BALLAST_EXPORT ballast_status ballast_strsm_batch(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                                  ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m,
                                                  int64_t n, float alpha, const float* a, int64_t lda,
                                                  const int64_t* offsets_a, float* b, int64_t ldb,
                                                  const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_dtrsm_batch(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                                  ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m,
                                                  int64_t n, double alpha, const double* a, int64_t lda,
                                                  const int64_t* offsets_a, double* b, int64_t ldb,
                                                  const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_ctrsm_batch(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                                  ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m,
                                                  int64_t n, ballast_complex_float alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, void* b, int64_t ldb,
                                                  const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_ztrsm_batch(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                                  ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m,
                                                  int64_t n, ballast_complex_double alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, void* b, int64_t ldb,
                                                  const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_htrsm_batch(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                                  ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m,
                                                  int64_t n, float alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, void* b, int64_t ldb,
                                                  const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_btrsm_batch(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                                  ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m,
                                                  int64_t n, float alpha, const void* a, int64_t lda,
                                                  const int64_t* offsets_a, void* b, int64_t ldb,
                                                  const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_strsm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                                     ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                                     float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_dtrsm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                                     ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                                     double alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_ctrsm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                                     ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                                     ballast_complex_float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_ztrsm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                                     ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                                     ballast_complex_double alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_htrsm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                                     ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                                     float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, int64_t count);
BALLAST_EXPORT ballast_status ballast_cl_btrsm_batch(ballast_handle* handle, const ballast_queue* queue,
                                                     ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                                     ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                                     float alpha, ballast_array a, int64_t lda,
                                                     const int64_t* offsets_a, ballast_array b, int64_t ldb,
                                                     const int64_t* offsets_b, int64_t count);
