/* These LAPACK routines compute and apply the QR factorisation, and solve least squares problems. Include ballast.h,
 * not this file. */

/* A = Q R, where Q is kept as reflectors below the diagonal and in tau. */
BALLAST_EXPORT ballast_status ballast_sgeqrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             float* a, int64_t lda, float* tau);
BALLAST_EXPORT ballast_status ballast_dgeqrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             double* a, int64_t lda, double* tau);
BALLAST_EXPORT ballast_status ballast_cgeqrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             void* a, int64_t lda, void* tau);
BALLAST_EXPORT ballast_status ballast_zgeqrf(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             void* a, int64_t lda, void* tau);
BALLAST_EXPORT ballast_status ballast_cl_sgeqrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array tau);
BALLAST_EXPORT ballast_status ballast_cl_dgeqrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array tau);
BALLAST_EXPORT ballast_status ballast_cl_cgeqrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array tau);
BALLAST_EXPORT ballast_status ballast_cl_zgeqrf(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, ballast_array a,
                                                int64_t lda, ballast_array tau);

/* Turns k reflectors from geqrf into the first n columns of Q. */
BALLAST_EXPORT ballast_status ballast_sorgqr(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t k, float* a, int64_t lda, const float* tau);
BALLAST_EXPORT ballast_status ballast_dorgqr(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t k, double* a, int64_t lda, const double* tau);
BALLAST_EXPORT ballast_status ballast_cungqr(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t k, void* a, int64_t lda, const void* tau);
BALLAST_EXPORT ballast_status ballast_zungqr(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t k, void* a, int64_t lda, const void* tau);
BALLAST_EXPORT ballast_status ballast_cl_sorgqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t k, ballast_array a,
                                                int64_t lda, ballast_array tau);
BALLAST_EXPORT ballast_status ballast_cl_dorgqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t k, ballast_array a,
                                                int64_t lda, ballast_array tau);
BALLAST_EXPORT ballast_status ballast_cl_cungqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t k, ballast_array a,
                                                int64_t lda, ballast_array tau);
BALLAST_EXPORT ballast_status ballast_cl_zungqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t k, ballast_array a,
                                                int64_t lda, ballast_array tau);

/* C = op(Q) C or C op(Q), for k reflectors from geqrf */
BALLAST_EXPORT ballast_status ballast_sormqr(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                             ballast_op op, int64_t m, int64_t n, int64_t k, const float* a,
                                             int64_t lda, const float* tau, float* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_dormqr(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                             ballast_op op, int64_t m, int64_t n, int64_t k, const double* a,
                                             int64_t lda, const double* tau, double* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cunmqr(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                             ballast_op op, int64_t m, int64_t n, int64_t k, const void* a, int64_t lda,
                                             const void* tau, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_zunmqr(ballast_handle* handle, ballast_layout layout, ballast_side side,
                                             ballast_op op, int64_t m, int64_t n, int64_t k, const void* a, int64_t lda,
                                             const void* tau, void* c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_sormqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_side side, ballast_op op, int64_t m,
                                                int64_t n, int64_t k, ballast_array a, int64_t lda, ballast_array tau,
                                                ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_dormqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_side side, ballast_op op, int64_t m,
                                                int64_t n, int64_t k, ballast_array a, int64_t lda, ballast_array tau,
                                                ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_cunmqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_side side, ballast_op op, int64_t m,
                                                int64_t n, int64_t k, ballast_array a, int64_t lda, ballast_array tau,
                                                ballast_array c, int64_t ldc);
BALLAST_EXPORT ballast_status ballast_cl_zunmqr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_side side, ballast_op op, int64_t m,
                                                int64_t n, int64_t k, ballast_array a, int64_t lda, ballast_array tau,
                                                ballast_array c, int64_t ldc);

/* Finds the least squares or least norm solution of op(A) X = B, for an A of full rank. */
BALLAST_EXPORT ballast_status ballast_sgels(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgels(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgels(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t nrhs, void* a, int64_t lda, void* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgels(ballast_handle* handle, ballast_layout layout, ballast_op op, int64_t m,
                                            int64_t n, int64_t nrhs, void* a, int64_t lda, void* b, int64_t ldb,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgels(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgels(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgels(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgels(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t nrhs,
                                               ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                               int64_t* info);

/* Finds the least squares solution of least norm, and the singular values and rank of A. */
BALLAST_EXPORT ballast_status ballast_sgelsd(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t nrhs, const float* a, int64_t lda, float* b, int64_t ldb, float* s,
                                             float rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgelsd(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t nrhs, const double* a, int64_t lda, double* b, int64_t ldb,
                                             double* s, double rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgelsd(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t nrhs, const void* a, int64_t lda, void* b, int64_t ldb, float* s,
                                             float rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgelsd(ballast_handle* handle, ballast_layout layout, int64_t m, int64_t n,
                                             int64_t nrhs, const void* a, int64_t lda, void* b, int64_t ldb, double* s,
                                             double rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgelsd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                                ballast_array s, float rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgelsd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                                ballast_array s, double rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgelsd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                                ballast_array s, float rcond, int64_t* rank, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgelsd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t m, int64_t n, int64_t nrhs,
                                                ballast_array a, int64_t lda, ballast_array b, int64_t ldb,
                                                ballast_array s, double rcond, int64_t* rank, int64_t* info);
