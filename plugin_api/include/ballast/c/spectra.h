/* These LAPACK routines compute eigenvalues and singular values, with their vectors. Include ballast.h, not this file.
 */

/* Computes the eigenvalues of a Hermitian A in ascending order. Its eigenvectors replace it. */
BALLAST_EXPORT ballast_status ballast_ssyev(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                            ballast_uplo uplo, int64_t n, float* a, int64_t lda, float* w,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_dsyev(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                            ballast_uplo uplo, int64_t n, double* a, int64_t lda, double* w,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_cheev(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                            ballast_uplo uplo, int64_t n, void* a, int64_t lda, float* w,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_zheev(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                            ballast_uplo uplo, int64_t n, void* a, int64_t lda, double* w,
                                            int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ssyev(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                               int64_t n, ballast_array a, int64_t lda, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dsyev(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                               int64_t n, ballast_array a, int64_t lda, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cheev(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                               int64_t n, ballast_array a, int64_t lda, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zheev(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                               int64_t n, ballast_array a, int64_t lda, ballast_array w, int64_t* info);

/* These are other names for syev and heev. */
BALLAST_EXPORT ballast_status ballast_ssyevd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_uplo uplo, int64_t n, float* a, int64_t lda, float* w,
                                             int64_t* info);
BALLAST_EXPORT ballast_status ballast_dsyevd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_uplo uplo, int64_t n, double* a, int64_t lda, double* w,
                                             int64_t* info);
BALLAST_EXPORT ballast_status ballast_cheevd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_uplo uplo, int64_t n, void* a, int64_t lda, float* w,
                                             int64_t* info);
BALLAST_EXPORT ballast_status ballast_zheevd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_uplo uplo, int64_t n, void* a, int64_t lda, double* w,
                                             int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ssyevd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                                int64_t n, ballast_array a, int64_t lda, ballast_array w,
                                                int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dsyevd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                                int64_t n, ballast_array a, int64_t lda, ballast_array w,
                                                int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cheevd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                                int64_t n, ballast_array a, int64_t lda, ballast_array w,
                                                int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zheevd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, ballast_uplo uplo,
                                                int64_t n, ballast_array a, int64_t lda, ballast_array w,
                                                int64_t* info);

/* Computes the selected eigenvalues of a Hermitian A, and puts their eigenvectors in Z. */
BALLAST_EXPORT ballast_status ballast_ssyevr(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_selection selection, ballast_uplo uplo, int64_t n, const float* a,
                                             int64_t lda, float vl, float vu, int64_t il, int64_t iu, int64_t* count,
                                             float* w, float* z, int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dsyevr(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_selection selection, ballast_uplo uplo, int64_t n, const double* a,
                                             int64_t lda, double vl, double vu, int64_t il, int64_t iu, int64_t* count,
                                             double* w, double* z, int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cheevr(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_selection selection, ballast_uplo uplo, int64_t n, const void* a,
                                             int64_t lda, float vl, float vu, int64_t il, int64_t iu, int64_t* count,
                                             float* w, void* z, int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zheevr(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             ballast_selection selection, ballast_uplo uplo, int64_t n, const void* a,
                                             int64_t lda, double vl, double vu, int64_t il, int64_t iu, int64_t* count,
                                             double* w, void* z, int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ssyevr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors,
                                                ballast_selection selection, ballast_uplo uplo, int64_t n,
                                                ballast_array a, int64_t lda, float vl, float vu, int64_t il,
                                                int64_t iu, int64_t* count, ballast_array w, ballast_array z,
                                                int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dsyevr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors,
                                                ballast_selection selection, ballast_uplo uplo, int64_t n,
                                                ballast_array a, int64_t lda, double vl, double vu, int64_t il,
                                                int64_t iu, int64_t* count, ballast_array w, ballast_array z,
                                                int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cheevr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors,
                                                ballast_selection selection, ballast_uplo uplo, int64_t n,
                                                ballast_array a, int64_t lda, float vl, float vu, int64_t il,
                                                int64_t iu, int64_t* count, ballast_array w, ballast_array z,
                                                int64_t ldz, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zheevr(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors,
                                                ballast_selection selection, ballast_uplo uplo, int64_t n,
                                                ballast_array a, int64_t lda, double vl, double vu, int64_t il,
                                                int64_t iu, int64_t* count, ballast_array w, ballast_array z,
                                                int64_t ldz, int64_t* info);

/* Solves A x = w B x, A B x = w x or B A x = w x, for itype 1, 2 or 3. B is positive definite. */
BALLAST_EXPORT ballast_status ballast_ssygv(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                            ballast_vectors vectors, ballast_uplo uplo, int64_t n, float* a,
                                            int64_t lda, float* b, int64_t ldb, float* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dsygv(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                            ballast_vectors vectors, ballast_uplo uplo, int64_t n, double* a,
                                            int64_t lda, double* b, int64_t ldb, double* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_chegv(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                            ballast_vectors vectors, ballast_uplo uplo, int64_t n, void* a, int64_t lda,
                                            void* b, int64_t ldb, float* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zhegv(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                            ballast_vectors vectors, ballast_uplo uplo, int64_t n, void* a, int64_t lda,
                                            void* b, int64_t ldb, double* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ssygv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                               ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dsygv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                               ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_chegv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                               ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zhegv(ballast_handle* handle, const ballast_queue* queue,
                                               ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                               ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                               ballast_array b, int64_t ldb, ballast_array w, int64_t* info);

/* These are other names for sygv and hegv. */
BALLAST_EXPORT ballast_status ballast_ssygvd(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                             ballast_vectors vectors, ballast_uplo uplo, int64_t n, float* a,
                                             int64_t lda, float* b, int64_t ldb, float* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dsygvd(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                             ballast_vectors vectors, ballast_uplo uplo, int64_t n, double* a,
                                             int64_t lda, double* b, int64_t ldb, double* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_chegvd(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                             ballast_vectors vectors, ballast_uplo uplo, int64_t n, void* a,
                                             int64_t lda, void* b, int64_t ldb, float* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zhegvd(ballast_handle* handle, ballast_layout layout, int64_t itype,
                                             ballast_vectors vectors, ballast_uplo uplo, int64_t n, void* a,
                                             int64_t lda, void* b, int64_t ldb, double* w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_ssygvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                                ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dsygvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                                ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_chegvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                                ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, ballast_array w, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zhegvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, int64_t itype, ballast_vectors vectors,
                                                ballast_uplo uplo, int64_t n, ballast_array a, int64_t lda,
                                                ballast_array b, int64_t ldb, ballast_array w, int64_t* info);

/* A = U S VT, with S in descending order. A is kept, unless it is also given as u or vt. */
BALLAST_EXPORT ballast_status ballast_sgesvd(ballast_handle* handle, ballast_layout layout, ballast_vectors left,
                                             ballast_vectors right, int64_t m, int64_t n, const float* a, int64_t lda,
                                             float* s, float* u, int64_t ldu, float* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgesvd(ballast_handle* handle, ballast_layout layout, ballast_vectors left,
                                             ballast_vectors right, int64_t m, int64_t n, const double* a, int64_t lda,
                                             double* s, double* u, int64_t ldu, double* vt, int64_t ldvt,
                                             int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgesvd(ballast_handle* handle, ballast_layout layout, ballast_vectors left,
                                             ballast_vectors right, int64_t m, int64_t n, const void* a, int64_t lda,
                                             float* s, void* u, int64_t ldu, void* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgesvd(ballast_handle* handle, ballast_layout layout, ballast_vectors left,
                                             ballast_vectors right, int64_t m, int64_t n, const void* a, int64_t lda,
                                             double* s, void* u, int64_t ldu, void* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgesvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors left, ballast_vectors right,
                                                int64_t m, int64_t n, ballast_array a, int64_t lda, ballast_array s,
                                                ballast_array u, int64_t ldu, ballast_array vt, int64_t ldvt,
                                                int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgesvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors left, ballast_vectors right,
                                                int64_t m, int64_t n, ballast_array a, int64_t lda, ballast_array s,
                                                ballast_array u, int64_t ldu, ballast_array vt, int64_t ldvt,
                                                int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgesvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors left, ballast_vectors right,
                                                int64_t m, int64_t n, ballast_array a, int64_t lda, ballast_array s,
                                                ballast_array u, int64_t ldu, ballast_array vt, int64_t ldvt,
                                                int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgesvd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors left, ballast_vectors right,
                                                int64_t m, int64_t n, ballast_array a, int64_t lda, ballast_array s,
                                                ballast_array u, int64_t ldu, ballast_array vt, int64_t ldvt,
                                                int64_t* info);

/* Works like gesvd with the same choice on both sides. */
BALLAST_EXPORT ballast_status ballast_sgesdd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             int64_t m, int64_t n, const float* a, int64_t lda, float* s, float* u,
                                             int64_t ldu, float* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_dgesdd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             int64_t m, int64_t n, const double* a, int64_t lda, double* s, double* u,
                                             int64_t ldu, double* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cgesdd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             int64_t m, int64_t n, const void* a, int64_t lda, float* s, void* u,
                                             int64_t ldu, void* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_zgesdd(ballast_handle* handle, ballast_layout layout, ballast_vectors vectors,
                                             int64_t m, int64_t n, const void* a, int64_t lda, double* s, void* u,
                                             int64_t ldu, void* vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_sgesdd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, int64_t m, int64_t n,
                                                ballast_array a, int64_t lda, ballast_array s, ballast_array u,
                                                int64_t ldu, ballast_array vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_dgesdd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, int64_t m, int64_t n,
                                                ballast_array a, int64_t lda, ballast_array s, ballast_array u,
                                                int64_t ldu, ballast_array vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_cgesdd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, int64_t m, int64_t n,
                                                ballast_array a, int64_t lda, ballast_array s, ballast_array u,
                                                int64_t ldu, ballast_array vt, int64_t ldvt, int64_t* info);
BALLAST_EXPORT ballast_status ballast_cl_zgesdd(ballast_handle* handle, const ballast_queue* queue,
                                                ballast_layout layout, ballast_vectors vectors, int64_t m, int64_t n,
                                                ballast_array a, int64_t lda, ballast_array s, ballast_array u,
                                                int64_t ldu, ballast_array vt, int64_t ldvt, int64_t* info);
