/* The level 2 routines work on a matrix and vectors. Include ballast.h, not this file. */

/* y = alpha op(A) x + beta y */
BALLAST_EXPORT ballast_status ballast_sgemv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, float alpha, const float* a, int64_t lda, const float* x,
                                            int64_t incx, float beta, float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_dgemv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, double alpha, const double* a, int64_t lda, const double* x,
                                            int64_t incx, double beta, double* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cgemv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, ballast_complex_float alpha, const void* a, int64_t lda,
                                            const void* x, int64_t incx, ballast_complex_float beta, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_zgemv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, ballast_complex_double alpha, const void* a, int64_t lda,
                                            const void* x, int64_t incx, ballast_complex_double beta, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_hgemv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, float alpha, const void* a, int64_t lda, const void* x,
                                            int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_bgemv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, float alpha, const void* a, int64_t lda, const void* x,
                                            int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_sgemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dgemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, double alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_cgemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                               ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zgemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n,
                                               ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hgemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bgemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);

/* y = alpha op(A) x + beta y, for a band matrix A with kl subdiagonals and ku superdiagonals. */
BALLAST_EXPORT ballast_status ballast_sgbmv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t kl, int64_t ku, float alpha, const float* a, int64_t lda,
                                            const float* x, int64_t incx, float beta, float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_dgbmv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t kl, int64_t ku, double alpha, const double* a,
                                            int64_t lda, const double* x, int64_t incx, double beta, double* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_cgbmv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t kl, int64_t ku, ballast_complex_float alpha,
                                            const void* a, int64_t lda, const void* x, int64_t incx,
                                            ballast_complex_float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_zgbmv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t kl, int64_t ku, ballast_complex_double alpha,
                                            const void* a, int64_t lda, const void* x, int64_t incx,
                                            ballast_complex_double beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_hgbmv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t kl, int64_t ku, float alpha, const void* a, int64_t lda,
                                            const void* x, int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_bgbmv(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t kl, int64_t ku, float alpha, const void* a, int64_t lda,
                                            const void* x, int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_sgbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl,
                                               int64_t ku, float alpha, ballast_array a, int64_t lda, ballast_array x,
                                               int64_t incx, float beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dgbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl,
                                               int64_t ku, double alpha, ballast_array a, int64_t lda, ballast_array x,
                                               int64_t incx, double beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_cgbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl,
                                               int64_t ku, ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zgbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl,
                                               int64_t ku, ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hgbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl,
                                               int64_t ku, float alpha, ballast_array a, int64_t lda, ballast_array x,
                                               int64_t incx, float beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bgbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl,
                                               int64_t ku, float alpha, ballast_array a, int64_t lda, ballast_array x,
                                               int64_t incx, float beta, ballast_array y, int64_t incy);

/* y = alpha A x + beta y, for a symmetric or Hermitian A. */
BALLAST_EXPORT ballast_status ballast_ssymv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const float* a, int64_t lda, const float* x, int64_t incx,
                                            float beta, float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_dsymv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            double alpha, const double* a, int64_t lda, const double* x, int64_t incx,
                                            double beta, double* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_chemv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_float alpha, const void* a, int64_t lda, const void* x,
                                            int64_t incx, ballast_complex_float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_zhemv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_double alpha, const void* a, int64_t lda, const void* x,
                                            int64_t incx, ballast_complex_double beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_hsymv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* a, int64_t lda, const void* x, int64_t incx,
                                            float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_bsymv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* a, int64_t lda, const void* x, int64_t incx,
                                            float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_ssymv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dsymv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, double alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_chemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zhemv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hsymv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bsymv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);

/* y = alpha A x + beta y, for a symmetric or Hermitian band matrix A with k diagonals on each side. */
BALLAST_EXPORT ballast_status ballast_ssbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t k, float alpha, const float* a, int64_t lda, const float* x,
                                            int64_t incx, float beta, float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_dsbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t k, double alpha, const double* a, int64_t lda, const double* x,
                                            int64_t incx, double beta, double* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_chbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t k, ballast_complex_float alpha, const void* a, int64_t lda,
                                            const void* x, int64_t incx, ballast_complex_float beta, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_zhbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t k, ballast_complex_double alpha, const void* a, int64_t lda,
                                            const void* x, int64_t incx, ballast_complex_double beta, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_hsbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t k, float alpha, const void* a, int64_t lda, const void* x,
                                            int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_bsbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t k, float alpha, const void* a, int64_t lda, const void* x,
                                            int64_t incx, float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_ssbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t k,
                                               float alpha, ballast_array a, int64_t lda, ballast_array x, int64_t incx,
                                               float beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dsbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t k,
                                               double alpha, ballast_array a, int64_t lda, ballast_array x,
                                               int64_t incx, double beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_chbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t k,
                                               ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zhbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t k,
                                               ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx, ballast_complex_double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hsbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t k,
                                               float alpha, ballast_array a, int64_t lda, ballast_array x, int64_t incx,
                                               float beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bsbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t k,
                                               float alpha, ballast_array a, int64_t lda, ballast_array x, int64_t incx,
                                               float beta, ballast_array y, int64_t incy);

/* y = alpha A x + beta y, for a symmetric or Hermitian A in packed storage. */
BALLAST_EXPORT ballast_status ballast_sspmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const float* ap, const float* x, int64_t incx, float beta,
                                            float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_dspmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            double alpha, const double* ap, const double* x, int64_t incx, double beta,
                                            double* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_chpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_float alpha, const void* ap, const void* x, int64_t incx,
                                            ballast_complex_float beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_zhpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_double alpha, const void* ap, const void* x, int64_t incx,
                                            ballast_complex_double beta, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_hspmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* ap, const void* x, int64_t incx, float beta,
                                            void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_bspmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* ap, const void* x, int64_t incx, float beta,
                                            void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_sspmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array ap, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dspmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, double alpha,
                                               ballast_array ap, ballast_array x, int64_t incx, double beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_chpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_float alpha, ballast_array ap, ballast_array x,
                                               int64_t incx, ballast_complex_float beta, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zhpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_double alpha, ballast_array ap, ballast_array x,
                                               int64_t incx, ballast_complex_double beta, ballast_array y,
                                               int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hspmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array ap, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bspmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array ap, ballast_array x, int64_t incx, float beta,
                                               ballast_array y, int64_t incy);

/* x = op(A) x, for a triangular A. */
BALLAST_EXPORT ballast_status ballast_strmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const float* a, int64_t lda,
                                            float* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_dtrmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const double* a, int64_t lda,
                                            double* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ctrmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ztrmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_htrmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_btrmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_strmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dtrmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ctrmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ztrmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_htrmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_btrmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);

/* x = op(A) x, for a triangular band matrix A. */
BALLAST_EXPORT ballast_status ballast_stbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const float* a,
                                            int64_t lda, float* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_dtbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const double* a,
                                            int64_t lda, double* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ctbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ztbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_htbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_btbmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_stbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dtbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ctbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ztbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_htbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_btbmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);

/* x = op(A) x, for a triangular A in packed storage. */
BALLAST_EXPORT ballast_status ballast_stpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const float* ap, float* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_dtpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const double* ap, double* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_ctpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_ztpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_htpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_btpmv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_stpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dtpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ctpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ztpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_htpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_btpmv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);

/* x = inverse(op(A)) x, for a triangular A. */
BALLAST_EXPORT ballast_status ballast_strsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const float* a, int64_t lda,
                                            float* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_dtrsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const double* a, int64_t lda,
                                            double* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ctrsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ztrsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_htrsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_btrsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* a, int64_t lda,
                                            void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_strsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dtrsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ctrsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ztrsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_htrsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_btrsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);

/* x = inverse(op(A)) x, for a triangular band matrix A. */
BALLAST_EXPORT ballast_status ballast_stbsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const float* a,
                                            int64_t lda, float* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_dtbsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const double* a,
                                            int64_t lda, double* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ctbsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_ztbsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_htbsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_btbsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, int64_t k, const void* a,
                                            int64_t lda, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_stbsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dtbsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ctbsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ztbsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_htbsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_btbsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, int64_t k, ballast_array a, int64_t lda,
                                               ballast_array x, int64_t incx);

/* x = inverse(op(A)) x, for a triangular A in packed storage. */
BALLAST_EXPORT ballast_status ballast_stpsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const float* ap, float* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_dtpsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const double* ap, double* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_ctpsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_ztpsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_htpsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_btpsv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, ballast_diag diag, int64_t n, const void* ap, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_stpsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dtpsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ctpsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_ztpsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_htpsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_btpsv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                               ballast_diag diag, int64_t n, ballast_array ap, ballast_array x,
                                               int64_t incx);

/* A = alpha x y^T + A */
BALLAST_EXPORT ballast_status ballast_sger(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                           float alpha, const float* x, int64_t incx, const float* y, int64_t incy,
                                           float* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_dger(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                           double alpha, const double* x, int64_t incx, const double* y, int64_t incy,
                                           double* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cgeru(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                            ballast_complex_float alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_zgeru(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                            ballast_complex_double alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_hger(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                           float alpha, const void* x, int64_t incx, const void* y, int64_t incy,
                                           void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_bger(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                           float alpha, const void* x, int64_t incx, const void* y, int64_t incy,
                                           void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_sger(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              int64_t m, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array y, int64_t incy, ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_dger(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              int64_t m, int64_t n, double alpha, ballast_array x, int64_t incx,
                                              ballast_array y, int64_t incy, ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_cgeru(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t m, int64_t n, ballast_complex_float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_zgeru(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t m, int64_t n,
                                               ballast_complex_double alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy, ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_hger(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              int64_t m, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array y, int64_t incy, ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_bger(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              int64_t m, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array y, int64_t incy, ballast_array a, int64_t lda);

/* A = alpha x y^H + A */
BALLAST_EXPORT ballast_status ballast_cgerc(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                            ballast_complex_float alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_zgerc(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                            ballast_complex_double alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_cgerc(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t m, int64_t n, ballast_complex_float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_zgerc(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t m, int64_t n,
                                               ballast_complex_double alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy, ballast_array a, int64_t lda);

/* A = alpha x x^H + A, on one triangle. */
BALLAST_EXPORT ballast_status ballast_ssyr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const float* x, int64_t incx, float* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_dsyr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           double alpha, const double* x, int64_t incx, double* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cher(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const void* x, int64_t incx, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_zher(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           double alpha, const void* x, int64_t incx, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_hsyr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const void* x, int64_t incx, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_bsyr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const void* x, int64_t incx, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_ssyr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_dsyr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, double alpha, ballast_array x, int64_t incx,
                                              ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_cher(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_zher(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, double alpha, ballast_array x, int64_t incx,
                                              ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_hsyr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_bsyr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array a, int64_t lda);

/* A = alpha x x^H + A, on one triangle in packed storage. */
BALLAST_EXPORT ballast_status ballast_sspr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const float* x, int64_t incx, float* ap);
BALLAST_EXPORT ballast_status ballast_dspr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           double alpha, const double* x, int64_t incx, double* ap);
BALLAST_EXPORT ballast_status ballast_chpr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const void* x, int64_t incx, void* ap);
BALLAST_EXPORT ballast_status ballast_zhpr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           double alpha, const void* x, int64_t incx, void* ap);
BALLAST_EXPORT ballast_status ballast_hspr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const void* x, int64_t incx, void* ap);
BALLAST_EXPORT ballast_status ballast_bspr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                           float alpha, const void* x, int64_t incx, void* ap);
BALLAST_EXPORT ballast_status ballast_cl_sspr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_dspr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, double alpha, ballast_array x, int64_t incx,
                                              ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_chpr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_zhpr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, double alpha, ballast_array x, int64_t incx,
                                              ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_hspr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_bspr(ballast_handle* handle, const ballast_queue* queue, ballast_layout layout,
                                              ballast_uplo uplo, int64_t n, float alpha, ballast_array x, int64_t incx,
                                              ballast_array ap);

/* A = alpha x y^H + conj(alpha) y x^H + A, on one triangle. */
BALLAST_EXPORT ballast_status ballast_ssyr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const float* x, int64_t incx, const float* y, int64_t incy,
                                            float* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_dsyr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            double alpha, const double* x, int64_t incx, const double* y, int64_t incy,
                                            double* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cher2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_float alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_zher2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_double alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_hsyr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* x, int64_t incx, const void* y, int64_t incy,
                                            void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_bsyr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* x, int64_t incx, const void* y, int64_t incy,
                                            void* a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_ssyr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_dsyr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, double alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_cher2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_float alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy, ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_zher2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_double alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy, ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_hsyr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array a, int64_t lda);
BALLAST_EXPORT ballast_status ballast_cl_bsyr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array a, int64_t lda);

/* A = alpha x y^H + conj(alpha) y x^H + A, on one triangle in packed storage. */
BALLAST_EXPORT ballast_status ballast_sspr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const float* x, int64_t incx, const float* y, int64_t incy,
                                            float* ap);
BALLAST_EXPORT ballast_status ballast_dspr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            double alpha, const double* x, int64_t incx, const double* y, int64_t incy,
                                            double* ap);
BALLAST_EXPORT ballast_status ballast_chpr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_float alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* ap);
BALLAST_EXPORT ballast_status ballast_zhpr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            ballast_complex_double alpha, const void* x, int64_t incx, const void* y,
                                            int64_t incy, void* ap);
BALLAST_EXPORT ballast_status ballast_hspr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* x, int64_t incx, const void* y, int64_t incy,
                                            void* ap);
BALLAST_EXPORT ballast_status ballast_bspr2(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            float alpha, const void* x, int64_t incx, const void* y, int64_t incy,
                                            void* ap);
BALLAST_EXPORT ballast_status ballast_cl_sspr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_dspr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, double alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_chpr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_float alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy, ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_zhpr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n,
                                               ballast_complex_double alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy, ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_hspr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array ap);
BALLAST_EXPORT ballast_status ballast_cl_bspr2(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, float alpha,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array ap);
