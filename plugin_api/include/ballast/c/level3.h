/* The level 3 routines multiply matrices and solve triangular systems. Include ballast.h, not this file. */

/* C = alpha op(A) op(B) + beta C */
BALLAST_EXPORT ballast_status ballast_sgemm(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                            ballast_op op_b, int64_t m, int64_t n, int64_t k, float alpha,
                                            const float* a, int64_t lda, const float* b, int64_t ldb, float beta,
                                            float* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_dgemm(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                            ballast_op op_b, int64_t m, int64_t n, int64_t k, double alpha,
                                            const double* a, int64_t lda, const double* b, int64_t ldb, double beta,
                                            double* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cgemm(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                            ballast_op op_b, int64_t m, int64_t n, int64_t k,
                                            ballast_complex_float alpha, const void* a, int64_t lda, const void* b,
                                            int64_t ldb, ballast_complex_float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zgemm(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                            ballast_op op_b, int64_t m, int64_t n, int64_t k,
                                            ballast_complex_double alpha, const void* a, int64_t lda, const void* b,
                                            int64_t ldb, ballast_complex_double beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_hgemm(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                            ballast_op op_b, int64_t m, int64_t n, int64_t k, float alpha,
                                            const void* a, int64_t lda, const void* b, int64_t ldb, float beta, void* c,
                                            int64_t ldc);
BALLAST_EXPORT ballast_status ballast_bgemm(ballast_handle* handle, ballast_layout layout, ballast_op op_a,
                                            ballast_op op_b, int64_t m, int64_t n, int64_t k, float alpha,
                                            const void* a, int64_t lda, const void* b, int64_t ldb, float beta, void* c,
                                            int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_sgemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                               int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_dgemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                               int64_t n, int64_t k, double alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, double beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_cgemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                               int64_t n, int64_t k, ballast_complex_float alpha, ballast_array a,
                                               int64_t lda, ballast_array b, int64_t ldb, ballast_complex_float beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zgemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                               int64_t n, int64_t k, ballast_complex_double alpha, ballast_array a,
                                               int64_t lda, ballast_array b, int64_t ldb, ballast_complex_double beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_hgemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                               int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_bgemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m,
                                               int64_t n, int64_t k, float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, float beta, ballast_array c, int64_t ldc);

/* C = alpha op(A) op(B) + beta C, on one triangle of a square C. */
BALLAST_EXPORT ballast_status ballast_sgemmtr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                              ballast_op op_a, ballast_op op_b, int64_t n, int64_t k, float alpha,
                                              const float* a, int64_t lda, const float* b, int64_t ldb, float beta,
                                              float* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_dgemmtr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                              ballast_op op_a, ballast_op op_b, int64_t n, int64_t k, double alpha,
                                              const double* a, int64_t lda, const double* b, int64_t ldb, double beta,
                                              double* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cgemmtr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                              ballast_op op_a, ballast_op op_b, int64_t n, int64_t k,
                                              ballast_complex_float alpha, const void* a, int64_t lda, const void* b,
                                              int64_t ldb, ballast_complex_float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zgemmtr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                              ballast_op op_a, ballast_op op_b, int64_t n, int64_t k,
                                              ballast_complex_double alpha, const void* a, int64_t lda, const void* b,
                                              int64_t ldb, ballast_complex_double beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_hgemmtr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                              ballast_op op_a, ballast_op op_b, int64_t n, int64_t k, float alpha,
                                              const void* a, int64_t lda, const void* b, int64_t ldb, float beta,
                                              void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_bgemmtr(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                              ballast_op op_a, ballast_op op_b, int64_t n, int64_t k, float alpha,
                                              const void* a, int64_t lda, const void* b, int64_t ldb, float beta,
                                              void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_sgemmtr(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_layout layout, ballast_uplo uplo, ballast_op op_a,
                                                 ballast_op op_b, int64_t n, int64_t k, float alpha, ballast_array a,
                                                 int64_t lda, ballast_array b, int64_t ldb, float beta, ballast_array c,
                                                 int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_dgemmtr(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_layout layout, ballast_uplo uplo, ballast_op op_a,
                                                 ballast_op op_b, int64_t n, int64_t k, double alpha, ballast_array a,
                                                 int64_t lda, ballast_array b, int64_t ldb, double beta,
                                                 ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_cgemmtr(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_layout layout, ballast_uplo uplo, ballast_op op_a,
                                                 ballast_op op_b, int64_t n, int64_t k, ballast_complex_float alpha,
                                                 ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                                 ballast_complex_float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zgemmtr(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_layout layout, ballast_uplo uplo, ballast_op op_a,
                                                 ballast_op op_b, int64_t n, int64_t k, ballast_complex_double alpha,
                                                 ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                                 ballast_complex_double beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_hgemmtr(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_layout layout, ballast_uplo uplo, ballast_op op_a,
                                                 ballast_op op_b, int64_t n, int64_t k, float alpha, ballast_array a,
                                                 int64_t lda, ballast_array b, int64_t ldb, float beta, ballast_array c,
                                                 int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_bgemmtr(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_layout layout, ballast_uplo uplo, ballast_op op_a,
                                                 ballast_op op_b, int64_t n, int64_t k, float alpha, ballast_array a,
                                                 int64_t lda, ballast_array b, int64_t ldb, float beta, ballast_array c,
                                                 int64_t ldc);

/* C = alpha A B + beta C, or B A on the right side, for a symmetric or Hermitian A. */
BALLAST_EXPORT ballast_status ballast_ssymm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, float alpha, const float* a,
                                            int64_t lda, const float* b, int64_t ldb, float beta, float* c,
                                            int64_t ldc);
BALLAST_EXPORT ballast_status ballast_dsymm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, double alpha, const double* a,
                                            int64_t lda, const double* b, int64_t ldb, double beta, double* c,
                                            int64_t ldc);
BALLAST_EXPORT ballast_status ballast_csymm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, ballast_complex_float alpha,
                                            const void* a, int64_t lda, const void* b, int64_t ldb,
                                            ballast_complex_float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zsymm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, ballast_complex_double alpha,
                                            const void* a, int64_t lda, const void* b, int64_t ldb,
                                            ballast_complex_double beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_chemm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, ballast_complex_float alpha,
                                            const void* a, int64_t lda, const void* b, int64_t ldb,
                                            ballast_complex_float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zhemm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, ballast_complex_double alpha,
                                            const void* a, int64_t lda, const void* b, int64_t ldb,
                                            ballast_complex_double beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_hsymm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, float alpha, const void* a,
                                            int64_t lda, const void* b, int64_t ldb, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_bsymm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, int64_t m, int64_t n, float alpha, const void* a,
                                            int64_t lda, const void* b, int64_t ldb, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_ssymm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, float alpha, ballast_array a, int64_t lda, ballast_array b,
                                               int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_dsymm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, double alpha, ballast_array a, int64_t lda, ballast_array b,
                                               int64_t ldb, double beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_csymm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_complex_float beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zsymm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_complex_double beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_chemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_complex_float beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zhemm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_complex_double beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_hsymm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, float alpha, ballast_array a, int64_t lda, ballast_array b,
                                               int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_bsymm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m,
                                               int64_t n, float alpha, ballast_array a, int64_t lda, ballast_array b,
                                               int64_t ldb, float beta, ballast_array c, int64_t ldc);

/* C = alpha op(A) op(A)^T + beta C, on one triangle. */
BALLAST_EXPORT ballast_status ballast_ssyrk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, float alpha, const float* a,
                                            int64_t lda, float beta, float* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_dsyrk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, double alpha, const double* a,
                                            int64_t lda, double beta, double* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_csyrk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, ballast_complex_float alpha,
                                            const void* a, int64_t lda, ballast_complex_float beta, void* c,
                                            int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zsyrk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, ballast_complex_double alpha,
                                            const void* a, int64_t lda, ballast_complex_double beta, void* c,
                                            int64_t ldc);
BALLAST_EXPORT ballast_status ballast_hsyrk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, float alpha, const void* a,
                                            int64_t lda, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_bsyrk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, float alpha, const void* a,
                                            int64_t lda, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_ssyrk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, float alpha, ballast_array a, int64_t lda, float beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_dsyrk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, double alpha, ballast_array a, int64_t lda, double beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_csyrk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_complex_float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zsyrk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_complex_double beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_hsyrk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, float alpha, ballast_array a, int64_t lda, float beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_bsyrk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, float alpha, ballast_array a, int64_t lda, float beta,
                                               ballast_array c, int64_t ldc);

/* C = alpha op(A) op(A)^H + beta C, on one triangle. */
BALLAST_EXPORT ballast_status ballast_cherk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, float alpha, const void* a,
                                            int64_t lda, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zherk(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                            ballast_op op, int64_t n, int64_t k, double alpha, const void* a,
                                            int64_t lda, double beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_cherk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, float alpha, ballast_array a, int64_t lda, float beta,
                                               ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zherk(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                               int64_t k, double alpha, ballast_array a, int64_t lda, double beta,
                                               ballast_array c, int64_t ldc);

/* C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, on one triangle. */
BALLAST_EXPORT ballast_status ballast_ssyr2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, float alpha, const float* a,
                                             int64_t lda, const float* b, int64_t ldb, float beta, float* c,
                                             int64_t ldc);
BALLAST_EXPORT ballast_status ballast_dsyr2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, double alpha, const double* a,
                                             int64_t lda, const double* b, int64_t ldb, double beta, double* c,
                                             int64_t ldc);
BALLAST_EXPORT ballast_status ballast_csyr2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, ballast_complex_float alpha,
                                             const void* a, int64_t lda, const void* b, int64_t ldb,
                                             ballast_complex_float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zsyr2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, ballast_complex_double alpha,
                                             const void* a, int64_t lda, const void* b, int64_t ldb,
                                             ballast_complex_double beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_hsyr2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, float alpha, const void* a,
                                             int64_t lda, const void* b, int64_t ldb, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_bsyr2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, float alpha, const void* a,
                                             int64_t lda, const void* b, int64_t ldb, float beta, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_ssyr2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, float alpha, ballast_array a, int64_t lda, ballast_array b,
                                                int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_dsyr2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, double alpha, ballast_array a, int64_t lda, ballast_array b,
                                                int64_t ldb, double beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_csyr2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, ballast_complex_float alpha, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, ballast_complex_float beta,
                                                ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zsyr2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, ballast_complex_double alpha, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, ballast_complex_double beta,
                                                ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_hsyr2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, float alpha, ballast_array a, int64_t lda, ballast_array b,
                                                int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_bsyr2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, float alpha, ballast_array a, int64_t lda, ballast_array b,
                                                int64_t ldb, float beta, ballast_array c, int64_t ldc);

/* C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, on one triangle. */
BALLAST_EXPORT ballast_status ballast_cher2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, ballast_complex_float alpha,
                                             const void* a, int64_t lda, const void* b, int64_t ldb, float beta,
                                             void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zher2k(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, int64_t n, int64_t k, ballast_complex_double alpha,
                                             const void* a, int64_t lda, const void* b, int64_t ldb, double beta,
                                             void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_cher2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, ballast_complex_float alpha, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, float beta, ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zher2k(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n,
                                                int64_t k, ballast_complex_double alpha, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, double beta, ballast_array c,
                                                int64_t ldc);

/* B = alpha op(A) B, or B op(A) on the right side, for a triangular A. */
BALLAST_EXPORT ballast_status ballast_strmm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            float alpha, const float* a, int64_t lda, float* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_dtrmm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            double alpha, const double* a, int64_t lda, double* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_ctrmm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            ballast_complex_float alpha, const void* a, int64_t lda, void* b,
                                            int64_t ldb);
BALLAST_EXPORT ballast_status ballast_ztrmm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            ballast_complex_double alpha, const void* a, int64_t lda, void* b,
                                            int64_t ldb);
BALLAST_EXPORT ballast_status ballast_htrmm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            float alpha, const void* a, int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_btrmm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            float alpha, const void* a, int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_strmm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_dtrmm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, double alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_ctrmm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                               ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_ztrmm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                               ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_htrmm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_btrmm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);

/* B = alpha inverse(op(A)) B, or B inverse(op(A)) on the right side, for a triangular A. */
BALLAST_EXPORT ballast_status ballast_strsm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            float alpha, const float* a, int64_t lda, float* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_dtrsm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            double alpha, const double* a, int64_t lda, double* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_ctrsm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            ballast_complex_float alpha, const void* a, int64_t lda, void* b,
                                            int64_t ldb);
BALLAST_EXPORT ballast_status ballast_ztrsm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            ballast_complex_double alpha, const void* a, int64_t lda, void* b,
                                            int64_t ldb);
BALLAST_EXPORT ballast_status ballast_htrsm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            float alpha, const void* a, int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_btrsm(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                            ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                            float alpha, const void* a, int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_strsm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_dtrsm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, double alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_ctrsm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                               ballast_complex_float alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_ztrsm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n,
                                               ballast_complex_double alpha, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_htrsm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_btrsm(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_side side, ballast_uplo uplo,
                                               ballast_op op, ballast_diag diag, int64_t m, int64_t n, float alpha,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
