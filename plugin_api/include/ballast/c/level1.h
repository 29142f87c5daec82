/* The level 1 routines work on vectors. Include ballast.h, not this file. */

/* y = x */
BALLAST_EXPORT ballast_status ballast_scopy(ballast_handle* handle, int64_t n, const float* x, int64_t incx, float* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_dcopy(ballast_handle* handle, int64_t n, const double* x, int64_t incx, double* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_ccopy(ballast_handle* handle, int64_t n, const void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_zcopy(ballast_handle* handle, int64_t n, const void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_hcopy(ballast_handle* handle, int64_t n, const void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_bcopy(ballast_handle* handle, int64_t n, const void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_scopy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dcopy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_ccopy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zcopy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hcopy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bcopy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);

/* Exchanges x and y. */
BALLAST_EXPORT ballast_status ballast_sswap(ballast_handle* handle, int64_t n, float* x, int64_t incx, float* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_dswap(ballast_handle* handle, int64_t n, double* x, int64_t incx, double* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_cswap(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_zswap(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_hswap(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_bswap(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_sswap(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_dswap(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_cswap(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zswap(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_hswap(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_bswap(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy);

/* x = alpha x */
BALLAST_EXPORT ballast_status ballast_sscal(ballast_handle* handle, int64_t n, float alpha, float* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_dscal(ballast_handle* handle, int64_t n, double alpha, double* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cscal(ballast_handle* handle, int64_t n, ballast_complex_float alpha, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_zscal(ballast_handle* handle, int64_t n, ballast_complex_double alpha, void* x,
                                            int64_t incx);
BALLAST_EXPORT ballast_status ballast_hscal(ballast_handle* handle, int64_t n, float alpha, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_bscal(ballast_handle* handle, int64_t n, float alpha, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_sscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               float alpha, ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_dscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               double alpha, ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_cscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_complex_float alpha, ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_zscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_complex_double alpha, ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_hscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               float alpha, ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_bscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               float alpha, ballast_array x, int64_t incx);

/* x = alpha x, for a complex x and a real alpha. */
BALLAST_EXPORT ballast_status ballast_csscal(ballast_handle* handle, int64_t n, float alpha, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_zdscal(ballast_handle* handle, int64_t n, double alpha, void* x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_csscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                float alpha, ballast_array x, int64_t incx);
BALLAST_EXPORT ballast_status ballast_cl_zdscal(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                double alpha, ballast_array x, int64_t incx);

/* y = alpha x + y */
BALLAST_EXPORT ballast_status ballast_saxpy(ballast_handle* handle, int64_t n, float alpha, const float* x,
                                            int64_t incx, float* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_daxpy(ballast_handle* handle, int64_t n, double alpha, const double* x,
                                            int64_t incx, double* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_caxpy(ballast_handle* handle, int64_t n, ballast_complex_float alpha,
                                            const void* x, int64_t incx, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_zaxpy(ballast_handle* handle, int64_t n, ballast_complex_double alpha,
                                            const void* x, int64_t incx, void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_haxpy(ballast_handle* handle, int64_t n, float alpha, const void* x, int64_t incx,
                                            void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_baxpy(ballast_handle* handle, int64_t n, float alpha, const void* x, int64_t incx,
                                            void* y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_saxpy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               float alpha, ballast_array x, int64_t incx, ballast_array y,
                                               int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_daxpy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               double alpha, ballast_array x, int64_t incx, ballast_array y,
                                               int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_caxpy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_complex_float alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_zaxpy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_complex_double alpha, ballast_array x, int64_t incx,
                                               ballast_array y, int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_haxpy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               float alpha, ballast_array x, int64_t incx, ballast_array y,
                                               int64_t incy);
BALLAST_EXPORT ballast_status ballast_cl_baxpy(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               float alpha, ballast_array x, int64_t incx, ballast_array y,
                                               int64_t incy);

/* Applies a plane rotation: x, y = c x + s y, c y - s x. */
BALLAST_EXPORT ballast_status ballast_srot(ballast_handle* handle, int64_t n, float* x, int64_t incx, float* y,
                                           int64_t incy, float c, float s);
BALLAST_EXPORT ballast_status ballast_drot(ballast_handle* handle, int64_t n, double* x, int64_t incx, double* y,
                                           int64_t incy, double c, double s);
BALLAST_EXPORT ballast_status ballast_hrot(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                           int64_t incy, float c, float s);
BALLAST_EXPORT ballast_status ballast_brot(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                           int64_t incy, float c, float s);
BALLAST_EXPORT ballast_status ballast_csrot(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy, float c, float s);
BALLAST_EXPORT ballast_status ballast_zdrot(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy, double c, double s);
BALLAST_EXPORT ballast_status ballast_cl_srot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy, float c,
                                              float s);
BALLAST_EXPORT ballast_status ballast_cl_drot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy, double c,
                                              double s);
BALLAST_EXPORT ballast_status ballast_cl_hrot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy, float c,
                                              float s);
BALLAST_EXPORT ballast_status ballast_cl_brot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy, float c,
                                              float s);
BALLAST_EXPORT ballast_status ballast_cl_csrot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy, float c,
                                               float s);
BALLAST_EXPORT ballast_status ballast_cl_zdrot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy, double c,
                                               double s);

/* Applies a modified Givens rotation. `param` is in host memory in both forms. */
BALLAST_EXPORT ballast_status ballast_srotm(ballast_handle* handle, int64_t n, float* x, int64_t incx, float* y,
                                            int64_t incy, const float* param);
BALLAST_EXPORT ballast_status ballast_drotm(ballast_handle* handle, int64_t n, double* x, int64_t incx, double* y,
                                            int64_t incy, const double* param);
BALLAST_EXPORT ballast_status ballast_hrotm(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy, const float* param);
BALLAST_EXPORT ballast_status ballast_brotm(ballast_handle* handle, int64_t n, void* x, int64_t incx, void* y,
                                            int64_t incy, const float* param);
BALLAST_EXPORT ballast_status ballast_cl_srotm(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               const float* param);
BALLAST_EXPORT ballast_status ballast_cl_drotm(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               const double* param);
BALLAST_EXPORT ballast_status ballast_cl_hrotm(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               const float* param);
BALLAST_EXPORT ballast_status ballast_cl_brotm(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               const float* param);

/* result = x^T y */
BALLAST_EXPORT ballast_status ballast_sdot(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                           const float* y, int64_t incy, float* result);
BALLAST_EXPORT ballast_status ballast_ddot(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                           const double* y, int64_t incy, double* result);
BALLAST_EXPORT ballast_status ballast_hdot(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                           const void* y, int64_t incy, float* result);
BALLAST_EXPORT ballast_status ballast_bdot(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                           const void* y, int64_t incy, float* result);
BALLAST_EXPORT ballast_status ballast_cdotu(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            const void* y, int64_t incy, void* result);
BALLAST_EXPORT ballast_status ballast_zdotu(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            const void* y, int64_t incy, void* result);
BALLAST_EXPORT ballast_status ballast_cl_sdot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                              ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ddot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                              ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_hdot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                              ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_bdot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                              ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                              ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_cdotu(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_zdotu(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array result);

/* result = x^H y */
BALLAST_EXPORT ballast_status ballast_cdotc(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            const void* y, int64_t incy, void* result);
BALLAST_EXPORT ballast_status ballast_zdotc(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            const void* y, int64_t incy, void* result);
BALLAST_EXPORT ballast_status ballast_cl_cdotc(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_zdotc(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array result);

/* Adds x^T y to what `result` holds, with the sum in double. */
BALLAST_EXPORT ballast_status ballast_sdsdot(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                             const float* y, int64_t incy, float* result);
BALLAST_EXPORT ballast_status ballast_cl_sdsdot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                                ballast_array result);

/* result = x^T y, with the sum and the result in double. */
BALLAST_EXPORT ballast_status ballast_dsdot(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                            const float* y, int64_t incy, double* result);
BALLAST_EXPORT ballast_status ballast_cl_dsdot(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array y, int64_t incy,
                                               ballast_array result);

/* Computes the sum of the magnitudes. The magnitude of a complex number is |real| + |imag|. */
BALLAST_EXPORT ballast_status ballast_sasum(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                            float* result);
BALLAST_EXPORT ballast_status ballast_dasum(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                            double* result);
BALLAST_EXPORT ballast_status ballast_hasum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            float* result);
BALLAST_EXPORT ballast_status ballast_basum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            float* result);
BALLAST_EXPORT ballast_status ballast_scasum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             float* result);
BALLAST_EXPORT ballast_status ballast_dzasum(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             double* result);
BALLAST_EXPORT ballast_status ballast_cl_sasum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_dasum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_hasum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_basum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_scasum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_dzasum(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);

/* Computes the Euclidean norm. */
BALLAST_EXPORT ballast_status ballast_snrm2(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                            float* result);
BALLAST_EXPORT ballast_status ballast_dnrm2(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                            double* result);
BALLAST_EXPORT ballast_status ballast_hnrm2(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            float* result);
BALLAST_EXPORT ballast_status ballast_bnrm2(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                            float* result);
BALLAST_EXPORT ballast_status ballast_scnrm2(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             float* result);
BALLAST_EXPORT ballast_status ballast_dznrm2(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             double* result);
BALLAST_EXPORT ballast_status ballast_cl_snrm2(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_dnrm2(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_hnrm2(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_bnrm2(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                               ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_scnrm2(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_dznrm2(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);

/* Finds the zero-based index of the first element of largest magnitude. */
BALLAST_EXPORT ballast_status ballast_isamax(ballast_handle* handle, int64_t n, const float* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_idamax(ballast_handle* handle, int64_t n, const double* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_ihamax(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_ibamax(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_icamax(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_izamax(ballast_handle* handle, int64_t n, const void* x, int64_t incx,
                                             int64_t* result);
BALLAST_EXPORT ballast_status ballast_cl_isamax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_idamax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ihamax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_ibamax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_icamax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);
BALLAST_EXPORT ballast_status ballast_cl_izamax(ballast_handle* handle, const ballast_queue* queue, int64_t n,
                                                ballast_array x, int64_t incx, ballast_array result);

/* Makes a Givens rotation. It runs on the host and takes no handle, as do the routines below. */
BALLAST_EXPORT void ballast_srotg(float* a, float* b, float* c, float* s);
BALLAST_EXPORT void ballast_drotg(double* a, double* b, double* c, double* s);
BALLAST_EXPORT void ballast_crotg(void* a, const void* b, float* c, void* s);
BALLAST_EXPORT void ballast_zrotg(void* a, const void* b, double* c, void* s);

/* Makes a modified Givens rotation. */
BALLAST_EXPORT void ballast_srotmg(float* d1, float* d2, float* x1, float y1, float* param);
BALLAST_EXPORT void ballast_drotmg(double* d1, double* d2, double* x1, double y1, double* param);

/* Returns |real| + |imag|. */
BALLAST_EXPORT float ballast_scabs1(ballast_complex_float z);
BALLAST_EXPORT double ballast_dcabs1(ballast_complex_double z);
