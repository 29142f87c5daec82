/* These LAPACK routines factor a square matrix, and solve with it, invert it or estimate its condition. Include
 * ballast.h, not this file. */

/* P A = L U */
BALLAST_EXPORT ballast_status ballast_sgetrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             float* a, int64_t lda, int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgetrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             double* a, int64_t lda, int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgetrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             void* a, int64_t lda, int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgetrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             void* a, int64_t lda, int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgetrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgetrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgetrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgetrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array pivots, int64_t* info);

/* Solves op(A) X = B with the factors from getrf. */
BALLAST_EXPORT ballast_status ballast_sgetrs(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t n,
                                             int64_t nrhs, const float* a, int64_t lda, const int64_t* pivots, float* b,
                                             int64_t ldb);
BALLAST_EXPORT ballast_status ballast_dgetrs(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t n,
                                             int64_t nrhs, const double* a, int64_t lda, const int64_t* pivots,
                                             double* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cgetrs(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t n,
                                             int64_t nrhs, const void* a, int64_t lda, const int64_t* pivots, void* b,
                                             int64_t ldb);
BALLAST_EXPORT ballast_status ballast_zgetrs(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t n,
                                             int64_t nrhs, const void* a, int64_t lda, const int64_t* pivots, void* b,
                                             int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_sgetrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_op op, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array pivots, ballast_array b,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_dgetrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_op op, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array pivots, ballast_array b,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_cgetrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_op op, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array pivots, ballast_array b,
                                                int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_zgetrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_op op, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array pivots, ballast_array b,
                                                int64_t ldb);

/* Solves A X = B, and leaves the factors in A. */
BALLAST_EXPORT ballast_status ballast_sgesv(ballast_handle* handle, ballast_layout layout, int64_t n, int64_t nrhs,
                                            float* a, int64_t lda, int64_t* pivots, float* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgesv(ballast_handle* handle, ballast_layout layout, int64_t n, int64_t nrhs,
                                            double* a, int64_t lda, int64_t* pivots, double* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgesv(ballast_handle* handle, ballast_layout layout, int64_t n, int64_t nrhs,
                                            void* a, int64_t lda, int64_t* pivots, void* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgesv(ballast_handle* handle, ballast_layout layout, int64_t n, int64_t nrhs,
                                            void* a, int64_t lda, int64_t* pivots, void* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgesv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t n, int64_t nrhs, ballast_array a,
                                               int64_t lda, ballast_array pivots, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgesv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t n, int64_t nrhs, ballast_array a,
                                               int64_t lda, ballast_array pivots, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgesv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t n, int64_t nrhs, ballast_array a,
                                               int64_t lda, ballast_array pivots, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgesv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t n, int64_t nrhs, ballast_array a,
                                               int64_t lda, ballast_array pivots, ballast_array b, int64_t ldb,
                                               int64_t* info);

/* Turns the factors from getrf into the inverse. */
BALLAST_EXPORT ballast_status ballast_sgetri(ballast_handle* handle, ballast_layout layout, int64_t n, float* a,
                                             int64_t lda, const int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgetri(ballast_handle* handle, ballast_layout layout, int64_t n, double* a,
                                             int64_t lda, const int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgetri(ballast_handle* handle, ballast_layout layout, int64_t n, void* a,
                                             int64_t lda, const int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgetri(ballast_handle* handle, ballast_layout layout, int64_t n, void* a,
                                             int64_t lda, const int64_t* pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgetri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgetri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgetri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array pivots, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgetri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array pivots, int64_t* info);

/* Estimates the reciprocal condition number from the factors and the norm of A. */
BALLAST_EXPORT ballast_status ballast_sgecon(ballast_handle* handle, ballast_layout layout, ballast_norm norm,
                                             int64_t n, const float* a, int64_t lda, float anorm, float* rcond);
BALLAST_EXPORT ballast_status ballast_dgecon(ballast_handle* handle, ballast_layout layout, ballast_norm norm,
                                             int64_t n, const double* a, int64_t lda, double anorm, double* rcond);
BALLAST_EXPORT ballast_status ballast_cgecon(ballast_handle* handle, ballast_layout layout, ballast_norm norm,
                                             int64_t n, const void* a, int64_t lda, float anorm, float* rcond);
BALLAST_EXPORT ballast_status ballast_zgecon(ballast_handle* handle, ballast_layout layout, ballast_norm norm,
                                             int64_t n, const void* a, int64_t lda, double anorm, double* rcond);
BALLAST_EXPORT ballast_status ballast_cl_sgecon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_norm norm, int64_t n, ballast_array a,
                                                int64_t lda, float anorm, ballast_array rcond);
BALLAST_EXPORT ballast_status ballast_cl_dgecon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_norm norm, int64_t n, ballast_array a,
                                                int64_t lda, double anorm, ballast_array rcond);
BALLAST_EXPORT ballast_status ballast_cl_cgecon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_norm norm, int64_t n, ballast_array a,
                                                int64_t lda, float anorm, ballast_array rcond);
BALLAST_EXPORT ballast_status ballast_cl_zgecon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_norm norm, int64_t n, ballast_array a,
                                                int64_t lda, double anorm, ballast_array rcond);

/* A = L L' or U' U, for a positive definite A */
BALLAST_EXPORT ballast_status ballast_spotrf(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, float* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dpotrf(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, double* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cpotrf(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, void* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zpotrf(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, void* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_spotrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dpotrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cpotrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zpotrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);

/* Solves A X = B with the factor from potrf. */
BALLAST_EXPORT ballast_status ballast_spotrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, int64_t nrhs, const float* a, int64_t lda, float* b,
                                             int64_t ldb);
BALLAST_EXPORT ballast_status ballast_dpotrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, int64_t nrhs, const double* a, int64_t lda, double* b,
                                             int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cpotrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, int64_t nrhs, const void* a, int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_zpotrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, int64_t nrhs, const void* a, int64_t lda, void* b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_spotrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_dpotrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_cpotrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb);
BALLAST_EXPORT ballast_status ballast_cl_zpotrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb);

/* Solves A X = B for a positive definite A, and leaves the factor in A. */
BALLAST_EXPORT ballast_status ballast_sposv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dposv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_cposv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t nrhs, void* a, int64_t lda, void* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zposv(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo, int64_t n,
                                            int64_t nrhs, void* a, int64_t lda, void* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sposv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dposv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cposv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zposv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_uplo uplo, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);

/* Turns the factor from potrf into one triangle of the inverse. */
BALLAST_EXPORT ballast_status ballast_spotri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, float* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dpotri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, double* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cpotri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, void* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zpotri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, void* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_spotri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dpotri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cpotri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zpotri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, int64_t* info);

/* Estimates the reciprocal condition number from the factor and the 1-norm of A. */
BALLAST_EXPORT ballast_status ballast_spocon(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, const float* a, int64_t lda, float anorm, float* rcond);
BALLAST_EXPORT ballast_status ballast_dpocon(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, const double* a, int64_t lda, double anorm, double* rcond);
BALLAST_EXPORT ballast_status ballast_cpocon(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, const void* a, int64_t lda, float anorm, float* rcond);
BALLAST_EXPORT ballast_status ballast_zpocon(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             int64_t n, const void* a, int64_t lda, double anorm, double* rcond);
BALLAST_EXPORT ballast_status ballast_cl_spocon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, float anorm, ballast_array rcond);
BALLAST_EXPORT ballast_status ballast_cl_dpocon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, double anorm, ballast_array rcond);
BALLAST_EXPORT ballast_status ballast_cl_cpocon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, float anorm, ballast_array rcond);
BALLAST_EXPORT ballast_status ballast_cl_zpocon(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, int64_t n, ballast_array a,
                                                int64_t lda, double anorm, ballast_array rcond);

/* Solves op(A) X = B for a triangular A, unless its diagonal has a zero. */
BALLAST_EXPORT ballast_status ballast_strtrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, ballast_diag diag, int64_t n, int64_t nrhs, const float* a,
                                             int64_t lda, float* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dtrtrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, ballast_diag diag, int64_t n, int64_t nrhs, const double* a,
                                             int64_t lda, double* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_ctrtrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, ballast_diag diag, int64_t n, int64_t nrhs, const void* a,
                                             int64_t lda, void* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_ztrtrs(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_op op, ballast_diag diag, int64_t n, int64_t nrhs, const void* a,
                                             int64_t lda, void* b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_strtrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                                ballast_diag diag, int64_t n, int64_t nrhs, ballast_array a,
                                                int64_t lda, ballast_array b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dtrtrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                                ballast_diag diag, int64_t n, int64_t nrhs, ballast_array a,
                                                int64_t lda, ballast_array b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ctrtrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                                ballast_diag diag, int64_t n, int64_t nrhs, ballast_array a,
                                                int64_t lda, ballast_array b, int64_t ldb, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ztrtrs(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_op op,
                                                ballast_diag diag, int64_t n, int64_t nrhs, ballast_array a,
                                                int64_t lda, ballast_array b, int64_t ldb, int64_t* info);

/* Inverts a triangular matrix. */
BALLAST_EXPORT ballast_status ballast_strtri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_diag diag, int64_t n, float* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dtrtri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_diag diag, int64_t n, double* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_ctrtri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_diag diag, int64_t n, void* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_ztrtri(ballast_handle* handle, ballast_layout layout, ballast_uplo uplo,
                                             ballast_diag diag, int64_t n, void* a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_strtri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_diag diag, int64_t n,
                                                ballast_array a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dtrtri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_diag diag, int64_t n,
                                                ballast_array a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ctrtri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_diag diag, int64_t n,
                                                ballast_array a, int64_t lda, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ztrtri(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_uplo uplo, ballast_diag diag, int64_t n,
                                                ballast_array a, int64_t lda, int64_t* info);
