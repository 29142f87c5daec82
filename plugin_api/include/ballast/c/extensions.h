/* These routines are not part of standard BLAS. Include ballast.h, not this file. */

/* y = alpha x + beta y */
BALLAST_EXPORT ballast_status ballast_saxpby(ballast_handle* handle, int64_t n, float alpha, const float* x,
                                             int64_t incx, float beta, float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_daxpby(ballast_handle* handle, int64_t n, double alpha, const double* x,
                                             int64_t incx, double beta, double* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_caxpby(ballast_handle* handle, int64_t n, ballast_complex_float alpha,
                                             const void* x, int64_t incx, ballast_complex_float beta, void* y,
                                             int64_t incy);
BALLAST_EXPORT ballast_status ballast_zaxpby(ballast_handle* handle, int64_t n, ballast_complex_double alpha,
                                             const void* x, int64_t incx, ballast_complex_double beta, void* y,
                                             int64_t incy);
BALLAST_EXPORT ballast_status ballast_haxpby(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                             int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_baxpby(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                             int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_saxpby(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                float alpha, ballast_array x, int64_t incx, float beta, ballast_array y,
                                                int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_daxpby(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                double alpha, ballast_array x, int64_t incx, double beta,
                                                ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_caxpby(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_complex_float alpha, ballast_array x, int64_t incx,
                                                ballast_complex_float beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zaxpby(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_complex_double alpha, ballast_array x, int64_t incx,
                                                ballast_complex_double beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_haxpby(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                float alpha, ballast_array x, int64_t incx, float beta, ballast_array y,
                                                int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_baxpby(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                float alpha, ballast_array x, int64_t incx, float beta, ballast_array y,
                                                int64_t incy);

/* z[i] = alpha x[i] y[i] + beta z[i] */
BALLAST_EXPORT ballast_status ballast_shadamard(ballast_handle* handle, int64_t n, float alpha, const float* x,
                                                int64_t incx, const float* y, int64_t incy, float beta, float* z,
                                                int64_t incz);
BALLAST_EXPORT ballast_status ballast_dhadamard(ballast_handle* handle, int64_t n, double alpha, const double* x,
                                                int64_t incx, const double* y, int64_t incy, double beta, double* z,
                                                int64_t incz);
BALLAST_EXPORT ballast_status ballast_chadamard(ballast_handle* handle, int64_t n, ballast_complex_float alpha,
                                                const void* x, int64_t incx, const void* y, int64_t incy,
                                                ballast_complex_float beta, void* z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_zhadamard(ballast_handle* handle, int64_t n, ballast_complex_double alpha,
                                                const void* x, int64_t incx, const void* y, int64_t incy,
                                                ballast_complex_double beta, void* z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_hhadamard(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                                int64_t incx, const void* y, int64_t incy, float beta, void* z,
                                                int64_t incz);
BALLAST_EXPORT ballast_status ballast_bhadamard(ballast_handle* handle, int64_t n, float alpha, const void* x,
                                                int64_t incx, const void* y, int64_t incy, float beta, void* z,
                                                int64_t incz);
BALLAST_EXPORT ballast_status ballast_cl_shadamard(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                   float alpha, ballast_array x, int64_t incx, ballast_array y,
                                                   int64_t incy, float beta, ballast_array z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_cl_dhadamard(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                   double alpha, ballast_array x, int64_t incx, ballast_array y,
                                                   int64_t incy, double beta, ballast_array z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_cl_chadamard(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                   ballast_complex_float alpha, ballast_array x, int64_t incx,
                                                   ballast_array y, int64_t incy, ballast_complex_float beta,
                                                   ballast_array z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_cl_zhadamard(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                   ballast_complex_double alpha, ballast_array x, int64_t incx,
                                                   ballast_array y, int64_t incy, ballast_complex_double beta,
                                                   ballast_array z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_cl_hhadamard(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                   float alpha, ballast_array x, int64_t incx, ballast_array y,
                                                   int64_t incy, float beta, ballast_array z, int64_t incz);
BALLAST_EXPORT ballast_status ballast_cl_bhadamard(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                   float alpha, ballast_array x, int64_t incx, ballast_array y,
                                                   int64_t incy, float beta, ballast_array z, int64_t incz);

/* B = alpha op(A), where A has `rows` x `cols` elements. */
BALLAST_EXPORT ballast_status ballast_somatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, float alpha, const float* a, int64_t lda,
                                                float* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_domatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, double alpha, const double* a, int64_t lda,
                                                double* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_comatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, ballast_complex_float alpha, const void* a,
                                                int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_zomatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, ballast_complex_double alpha, const void* a,
                                                int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_homatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, float alpha, const void* a, int64_t lda,
                                                void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_bomatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, float alpha, const void* a, int64_t lda,
                                                void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_somatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   float alpha, ballast_array a, int64_t lda, ballast_array b,
                                                   int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_domatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   double alpha, ballast_array a, int64_t lda, ballast_array b,
                                                   int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_comatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   ballast_complex_float alpha, ballast_array a, int64_t lda,
                                                   ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_zomatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   ballast_complex_double alpha, ballast_array a, int64_t lda,
                                                   ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_homatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   float alpha, ballast_array a, int64_t lda, ballast_array b,
                                                   int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_bomatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   float alpha, ballast_array a, int64_t lda, ballast_array b,
                                                   int64_t ldb);

/* A = alpha op(A), in place. The result has the leading dimension ldb. */
BALLAST_EXPORT ballast_status ballast_simatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, float alpha, float* a, int64_t lda,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_dimatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, double alpha, double* a, int64_t lda,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cimatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, ballast_complex_float alpha, void* a,
                                                int64_t lda, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_zimatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, ballast_complex_double alpha, void* a,
                                                int64_t lda, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_himatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, float alpha, void* a, int64_t lda,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_bimatcopy(ballast_handle* handle, ballast_layout layout, ballast_op op,
                                                int64_t rows, int64_t cols, float alpha, void* a, int64_t lda,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_simatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   float alpha, ballast_array a, int64_t lda, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_dimatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   double alpha, ballast_array a, int64_t lda, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_cimatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   ballast_complex_float alpha, ballast_array a, int64_t lda,
                                                   int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_zimatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   ballast_complex_double alpha, ballast_array a, int64_t lda,
                                                   int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_himatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   float alpha, ballast_array a, int64_t lda, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_bimatcopy(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_layout layout, ballast_op op, int64_t rows, int64_t cols,
                                                   float alpha, ballast_array a, int64_t lda, int64_t ldb);

/* Computes the sum of the elements. */
BALLAST_EXPORT ballast_status ballast_ssum(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                           float* result);
BALLAST_EXPORT ballast_status ballast_dsum(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                           double* result);
BALLAST_EXPORT ballast_status ballast_csum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                           void* result);
BALLAST_EXPORT ballast_status ballast_zsum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                           void* result);
BALLAST_EXPORT ballast_status ballast_hsum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                           float* result);
BALLAST_EXPORT ballast_status ballast_bsum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                           float* result);
BALLAST_EXPORT ballast_status ballast_cl_ssum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_dsum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_csum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_zsum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_hsum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_bsum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array result);

/* Finds the zero-based index of the first element of smallest magnitude. */
BALLAST_EXPORT ballast_status ballast_isamin(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_idamin(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_ihamin(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_ibamin(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_icamin(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_izamin(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_cl_isamin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_idamin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ihamin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ibamin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_icamin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_izamin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);

/* Finds the zero-based index of the first largest element. */
BALLAST_EXPORT ballast_status ballast_ismax(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_idmax(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_ihmax(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_ibmax(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_cl_ismax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_idmax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ihmax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ibmax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);

/* Finds the zero-based index of the first smallest element. */
BALLAST_EXPORT ballast_status ballast_ismin(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_idmin(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_ihmin(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_ibmin(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            int64_t* result);
BALLAST_EXPORT ballast_status ballast_cl_ismin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_idmin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ihmin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ibmin(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
