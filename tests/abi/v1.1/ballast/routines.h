/* The routines of the C API; include ballast.h, not this file. docs/routines.md says what each computes.
 *
 * Each list of parameters below is declared in its precisions, and in two forms:
 *
 *   ballast_status ballast_daxpy(ballast_handle* handle,
 *       int64_t n, double alpha, const double* x, int64_t incx, double* y, int64_t incy);
 *   ballast_status ballast_cl_daxpy(ballast_handle* handle, const ballast_queue* queue,
 *       int64_t n, double alpha, ballast_array x, int64_t incx, ballast_array y, int64_t incy);
 *
 * The order is that of CBLAS. A reduction writes its result through a last parameter. The letters h and b
 * stand for arrays of IEEE binary16 and of bfloat16, with scalars and results in float.
 */

/* clang-format off */

/* In a list, P is the precision (S, D, C, Z, or H for both half types) and M the memory (HOST or CL). */
#define BALLAST_SCALAR_S float
#define BALLAST_SCALAR_D double
#define BALLAST_SCALAR_C ballast_complex_float
#define BALLAST_SCALAR_Z ballast_complex_double
#define BALLAST_SCALAR_H float
#define BALLAST_REAL_S float
#define BALLAST_REAL_D double
#define BALLAST_REAL_C float
#define BALLAST_REAL_Z double
#define BALLAST_REAL_H float
#define BALLAST_ELEMENT_S float
#define BALLAST_ELEMENT_D double
#define BALLAST_ELEMENT_C void
#define BALLAST_ELEMENT_Z void
#define BALLAST_ELEMENT_H void
#define BALLAST_SUM_S float
#define BALLAST_SUM_D double
#define BALLAST_SUM_C void
#define BALLAST_SUM_Z void
#define BALLAST_SUM_H float
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */
#define BALLAST_ARRAY_HOST(Element) Element*
#define BALLAST_ARRAY_CL(Element) ballast_array
#define BALLAST_IN(P, M) BALLAST_ARRAY_##M(const BALLAST_ELEMENT_##P)
#define BALLAST_OUT(P, M) BALLAST_ARRAY_##M(BALLAST_ELEMENT_##P)
#define BALLAST_VECTOR_IN(P, M, x) BALLAST_IN(P, M) x, int64_t inc##x
#define BALLAST_VECTOR_OUT(P, M, x) BALLAST_OUT(P, M) x, int64_t inc##x
#define BALLAST_MATRIX_IN(P, M, a) BALLAST_IN(P, M) a, int64_t ld##a
#define BALLAST_MATRIX_OUT(P, M, a) BALLAST_OUT(P, M) a, int64_t ld##a

#define BALLAST_DECLARE(name, P, LIST)                                                      \
  BALLAST_EXPORT ballast_status ballast_##name(ballast_handle* handle, LIST(P, HOST));      \
  BALLAST_EXPORT ballast_status ballast_cl_##name(ballast_handle* handle, const ballast_queue* queue, LIST(P, CL));
/* NOLINTEND(bugprone-macro-parentheses) */
#define BALLAST_SD(name, LIST) BALLAST_DECLARE(s##name, S, LIST) BALLAST_DECLARE(d##name, D, LIST)
#define BALLAST_CZ(name, LIST) BALLAST_DECLARE(c##name, C, LIST) BALLAST_DECLARE(z##name, Z, LIST)
#define BALLAST_HB(name, LIST) BALLAST_DECLARE(h##name, H, LIST) BALLAST_DECLARE(b##name, H, LIST)
#define BALLAST_SDCZ(name, LIST) BALLAST_SD(name, LIST) BALLAST_CZ(name, LIST)
#define BALLAST_SDCZHB(name, LIST) BALLAST_SDCZ(name, LIST) BALLAST_HB(name, LIST)

/* ---- Level 1 ---- */

#define BALLAST_OF_COPY(P, M) int64_t n, BALLAST_VECTOR_IN(P, M, x), BALLAST_VECTOR_OUT(P, M, y)
BALLAST_SDCZHB(copy, BALLAST_OF_COPY)

#define BALLAST_OF_SWAP(P, M) int64_t n, BALLAST_VECTOR_OUT(P, M, x), BALLAST_VECTOR_OUT(P, M, y)
BALLAST_SDCZHB(swap, BALLAST_OF_SWAP)

#define BALLAST_OF_SCAL(P, M) int64_t n, BALLAST_SCALAR_##P alpha, BALLAST_VECTOR_OUT(P, M, x)
BALLAST_SDCZHB(scal, BALLAST_OF_SCAL)

#define BALLAST_OF_REAL_SCAL(P, M) int64_t n, BALLAST_REAL_##P alpha, BALLAST_VECTOR_OUT(P, M, x)
BALLAST_DECLARE(csscal, C, BALLAST_OF_REAL_SCAL)
BALLAST_DECLARE(zdscal, Z, BALLAST_OF_REAL_SCAL)

#define BALLAST_OF_AXPY(P, M) int64_t n, BALLAST_SCALAR_##P alpha, BALLAST_VECTOR_IN(P, M, x), BALLAST_VECTOR_OUT(P, M, y)
BALLAST_SDCZHB(axpy, BALLAST_OF_AXPY)

#define BALLAST_OF_ROT(P, M) BALLAST_OF_SWAP(P, M), BALLAST_REAL_##P c, BALLAST_REAL_##P s
BALLAST_SD(rot, BALLAST_OF_ROT)
BALLAST_HB(rot, BALLAST_OF_ROT)
BALLAST_DECLARE(csrot, C, BALLAST_OF_ROT)
BALLAST_DECLARE(zdrot, Z, BALLAST_OF_ROT)

/* `param` is on the host in both forms. */
#define BALLAST_OF_ROTM(P, M) BALLAST_OF_SWAP(P, M), const BALLAST_REAL_##P* param
BALLAST_SD(rotm, BALLAST_OF_ROTM)
BALLAST_HB(rotm, BALLAST_OF_ROTM)

#define BALLAST_OF_DOT(P, M) int64_t n, BALLAST_VECTOR_IN(P, M, x), BALLAST_VECTOR_IN(P, M, y), \
  BALLAST_ARRAY_##M(BALLAST_SUM_##P) result
BALLAST_SD(dot, BALLAST_OF_DOT)
BALLAST_HB(dot, BALLAST_OF_DOT)
BALLAST_CZ(dotu, BALLAST_OF_DOT)
BALLAST_CZ(dotc, BALLAST_OF_DOT)
BALLAST_DECLARE(sdsdot, S, BALLAST_OF_DOT) /* adds to what `result` holds */

#define BALLAST_OF_DSDOT(P, M) int64_t n, BALLAST_VECTOR_IN(S, M, x), BALLAST_VECTOR_IN(S, M, y), BALLAST_OUT(P, M) result
BALLAST_DECLARE(dsdot, D, BALLAST_OF_DSDOT)

#define BALLAST_OF_NORM(P, M) int64_t n, BALLAST_VECTOR_IN(P, M, x), BALLAST_ARRAY_##M(BALLAST_REAL_##P) result
BALLAST_SD(asum, BALLAST_OF_NORM)
BALLAST_HB(asum, BALLAST_OF_NORM)
BALLAST_DECLARE(scasum, C, BALLAST_OF_NORM)
BALLAST_DECLARE(dzasum, Z, BALLAST_OF_NORM)
BALLAST_SD(nrm2, BALLAST_OF_NORM)
BALLAST_HB(nrm2, BALLAST_OF_NORM)
BALLAST_DECLARE(scnrm2, C, BALLAST_OF_NORM)
BALLAST_DECLARE(dznrm2, Z, BALLAST_OF_NORM)

/* The index counts from 0. */
#define BALLAST_OF_IAMAX(P, M) int64_t n, BALLAST_VECTOR_IN(P, M, x), BALLAST_ARRAY_##M(int64_t) result
#define BALLAST_REAL_INDEX(name) BALLAST_DECLARE(is##name, S, BALLAST_OF_IAMAX) BALLAST_DECLARE(id##name, D, BALLAST_OF_IAMAX) \
  BALLAST_DECLARE(ih##name, H, BALLAST_OF_IAMAX) BALLAST_DECLARE(ib##name, H, BALLAST_OF_IAMAX)
#define BALLAST_ANY_INDEX(name) BALLAST_REAL_INDEX(name) \
  BALLAST_DECLARE(ic##name, C, BALLAST_OF_IAMAX) BALLAST_DECLARE(iz##name, Z, BALLAST_OF_IAMAX)
BALLAST_ANY_INDEX(amax) /* isamax and so on */

/* ---- Level 2 ---- */

#define BALLAST_X_BETA_Y(P, M) BALLAST_VECTOR_IN(P, M, x), BALLAST_SCALAR_##P beta, BALLAST_VECTOR_OUT(P, M, y)
#define BALLAST_ALPHA_X_Y(P, M) BALLAST_SCALAR_##P alpha, BALLAST_VECTOR_IN(P, M, x), BALLAST_VECTOR_IN(P, M, y)
#define BALLAST_ALPHA_A(P, M) BALLAST_SCALAR_##P alpha, BALLAST_MATRIX_IN(P, M, a)
#define BALLAST_SQUARE ballast_layout layout, ballast_uplo uplo, int64_t n
#define BALLAST_TRIANGLE ballast_layout layout, ballast_uplo uplo, ballast_op op, ballast_diag diag, int64_t n

#define BALLAST_OF_GEMV(P, M) ballast_layout layout, ballast_op op, int64_t m, int64_t n, \
  BALLAST_ALPHA_A(P, M), BALLAST_X_BETA_Y(P, M)
BALLAST_SDCZHB(gemv, BALLAST_OF_GEMV)

#define BALLAST_OF_GBMV(P, M) ballast_layout layout, ballast_op op, int64_t m, int64_t n, int64_t kl, int64_t ku, \
  BALLAST_ALPHA_A(P, M), BALLAST_X_BETA_Y(P, M)
BALLAST_SDCZ(gbmv, BALLAST_OF_GBMV)

#define BALLAST_OF_SYMV(P, M) BALLAST_SQUARE, BALLAST_ALPHA_A(P, M), BALLAST_X_BETA_Y(P, M)
BALLAST_SD(symv, BALLAST_OF_SYMV)
BALLAST_CZ(hemv, BALLAST_OF_SYMV)

#define BALLAST_OF_SBMV(P, M) BALLAST_SQUARE, int64_t k, BALLAST_ALPHA_A(P, M), BALLAST_X_BETA_Y(P, M)
BALLAST_SD(sbmv, BALLAST_OF_SBMV)
BALLAST_CZ(hbmv, BALLAST_OF_SBMV)

#define BALLAST_OF_SPMV(P, M) BALLAST_SQUARE, BALLAST_SCALAR_##P alpha, BALLAST_IN(P, M) ap, BALLAST_X_BETA_Y(P, M)
BALLAST_SD(spmv, BALLAST_OF_SPMV)
BALLAST_CZ(hpmv, BALLAST_OF_SPMV)

#define BALLAST_OF_TRMV(P, M) BALLAST_TRIANGLE, BALLAST_MATRIX_IN(P, M, a), BALLAST_VECTOR_OUT(P, M, x)
BALLAST_SDCZ(trmv, BALLAST_OF_TRMV)
BALLAST_SDCZ(trsv, BALLAST_OF_TRMV)

#define BALLAST_OF_TBMV(P, M) BALLAST_TRIANGLE, int64_t k, BALLAST_MATRIX_IN(P, M, a), BALLAST_VECTOR_OUT(P, M, x)
BALLAST_SDCZ(tbmv, BALLAST_OF_TBMV)
BALLAST_SDCZ(tbsv, BALLAST_OF_TBMV)

#define BALLAST_OF_TPMV(P, M) BALLAST_TRIANGLE, BALLAST_IN(P, M) ap, BALLAST_VECTOR_OUT(P, M, x)
BALLAST_SDCZ(tpmv, BALLAST_OF_TPMV)
BALLAST_SDCZ(tpsv, BALLAST_OF_TPMV)

#define BALLAST_OF_GER(P, M) ballast_layout layout, int64_t m, int64_t n, BALLAST_ALPHA_X_Y(P, M), BALLAST_MATRIX_OUT(P, M, a)
BALLAST_SD(ger, BALLAST_OF_GER)
BALLAST_CZ(geru, BALLAST_OF_GER)
BALLAST_CZ(gerc, BALLAST_OF_GER)

#define BALLAST_OF_SYR(P, M) BALLAST_SQUARE, BALLAST_REAL_##P alpha, BALLAST_VECTOR_IN(P, M, x), BALLAST_MATRIX_OUT(P, M, a)
BALLAST_SD(syr, BALLAST_OF_SYR)
BALLAST_CZ(her, BALLAST_OF_SYR)

#define BALLAST_OF_SPR(P, M) BALLAST_SQUARE, BALLAST_REAL_##P alpha, BALLAST_VECTOR_IN(P, M, x), BALLAST_OUT(P, M) ap
BALLAST_SD(spr, BALLAST_OF_SPR)
BALLAST_CZ(hpr, BALLAST_OF_SPR)

#define BALLAST_OF_SYR2(P, M) BALLAST_SQUARE, BALLAST_ALPHA_X_Y(P, M), BALLAST_MATRIX_OUT(P, M, a)
BALLAST_SD(syr2, BALLAST_OF_SYR2)
BALLAST_CZ(her2, BALLAST_OF_SYR2)

#define BALLAST_OF_SPR2(P, M) BALLAST_SQUARE, BALLAST_ALPHA_X_Y(P, M), BALLAST_OUT(P, M) ap
BALLAST_SD(spr2, BALLAST_OF_SPR2)
BALLAST_CZ(hpr2, BALLAST_OF_SPR2)

/* ---- Level 3 ---- */

#define BALLAST_ALPHA_A_B(P, M) BALLAST_ALPHA_A(P, M), BALLAST_MATRIX_IN(P, M, b)
#define BALLAST_BETA_C(P, M) BALLAST_SCALAR_##P beta, BALLAST_MATRIX_OUT(P, M, c)
#define BALLAST_RANK_K ballast_layout layout, ballast_uplo uplo, ballast_op op, int64_t n, int64_t k

#define BALLAST_OF_GEMM(P, M) ballast_layout layout, ballast_op op_a, ballast_op op_b, int64_t m, int64_t n, int64_t k, \
  BALLAST_ALPHA_A_B(P, M), BALLAST_BETA_C(P, M)
BALLAST_SDCZHB(gemm, BALLAST_OF_GEMM)

#define BALLAST_OF_GEMMTR(P, M) ballast_layout layout, ballast_uplo uplo, ballast_op op_a, ballast_op op_b, \
  int64_t n, int64_t k, BALLAST_ALPHA_A_B(P, M), BALLAST_BETA_C(P, M)
BALLAST_SDCZ(gemmtr, BALLAST_OF_GEMMTR)

#define BALLAST_OF_SYMM(P, M) ballast_layout layout, ballast_side side, ballast_uplo uplo, int64_t m, int64_t n, \
  BALLAST_ALPHA_A_B(P, M), BALLAST_BETA_C(P, M)
BALLAST_SDCZ(symm, BALLAST_OF_SYMM)
BALLAST_CZ(hemm, BALLAST_OF_SYMM)

#define BALLAST_OF_SYRK(P, M) BALLAST_RANK_K, BALLAST_ALPHA_A(P, M), BALLAST_BETA_C(P, M)
BALLAST_SDCZ(syrk, BALLAST_OF_SYRK)

#define BALLAST_OF_HERK(P, M) BALLAST_RANK_K, BALLAST_REAL_##P alpha, BALLAST_MATRIX_IN(P, M, a), \
  BALLAST_REAL_##P beta, BALLAST_MATRIX_OUT(P, M, c)
BALLAST_CZ(herk, BALLAST_OF_HERK)

#define BALLAST_OF_SYR2K(P, M) BALLAST_RANK_K, BALLAST_ALPHA_A_B(P, M), BALLAST_BETA_C(P, M)
BALLAST_SDCZ(syr2k, BALLAST_OF_SYR2K)

#define BALLAST_OF_HER2K(P, M) BALLAST_RANK_K, BALLAST_ALPHA_A_B(P, M), BALLAST_REAL_##P beta, BALLAST_MATRIX_OUT(P, M, c)
BALLAST_CZ(her2k, BALLAST_OF_HER2K)

#define BALLAST_OF_TRMM(P, M) ballast_layout layout, ballast_side side, ballast_uplo uplo, ballast_op op, \
  ballast_diag diag, int64_t m, int64_t n, BALLAST_ALPHA_A(P, M), BALLAST_MATRIX_OUT(P, M, b)
BALLAST_SDCZ(trmm, BALLAST_OF_TRMM)
BALLAST_SDCZ(trsm, BALLAST_OF_TRMM)

/* ---- Beyond BLAS ---- */

#define BALLAST_OF_AXPBY(P, M) int64_t n, BALLAST_SCALAR_##P alpha, BALLAST_X_BETA_Y(P, M)
BALLAST_SDCZHB(axpby, BALLAST_OF_AXPBY)

#define BALLAST_OF_HADAMARD(P, M) int64_t n, BALLAST_ALPHA_X_Y(P, M), BALLAST_SCALAR_##P beta, BALLAST_VECTOR_OUT(P, M, z)
BALLAST_SDCZHB(hadamard, BALLAST_OF_HADAMARD)

#define BALLAST_RECTANGLE ballast_layout layout, ballast_op op, int64_t rows, int64_t cols
#define BALLAST_OF_OMATCOPY(P, M) BALLAST_RECTANGLE, BALLAST_ALPHA_A(P, M), BALLAST_MATRIX_OUT(P, M, b)
BALLAST_SDCZHB(omatcopy, BALLAST_OF_OMATCOPY)

#define BALLAST_OF_IMATCOPY(P, M) BALLAST_RECTANGLE, BALLAST_SCALAR_##P alpha, BALLAST_MATRIX_OUT(P, M, a), int64_t ldb
BALLAST_SDCZHB(imatcopy, BALLAST_OF_IMATCOPY)

#define BALLAST_OF_SUM(P, M) int64_t n, BALLAST_VECTOR_IN(P, M, x), BALLAST_ARRAY_##M(BALLAST_SUM_##P) result
BALLAST_SDCZHB(sum, BALLAST_OF_SUM)

BALLAST_ANY_INDEX(amin)
BALLAST_REAL_INDEX(max)
BALLAST_REAL_INDEX(min)

/* ---- Batches ----
 * Each array is followed by its items' spacing in elements, as S names it: a stride, or offsets in a host array. */

#define BALLAST_STRIDE(x) int64_t stride_##x
#define BALLAST_OFFSETS(x) const int64_t* offsets_##x

#define BALLAST_OF_GEMMS(P, M, S) ballast_layout layout, ballast_op op_a, ballast_op op_b, \
  int64_t m, int64_t n, int64_t k, BALLAST_ALPHA_A(P, M), S(a), BALLAST_MATRIX_IN(P, M, b), S(b), \
  BALLAST_BETA_C(P, M), S(c), int64_t count
#define BALLAST_OF_GEMVS(P, M, S) ballast_layout layout, ballast_op op, int64_t m, int64_t n, BALLAST_ALPHA_A(P, M), S(a), \
  BALLAST_VECTOR_IN(P, M, x), S(x), BALLAST_SCALAR_##P beta, BALLAST_VECTOR_OUT(P, M, y), S(y), int64_t count
#define BALLAST_OF_AXPYS(P, M, S) int64_t n, BALLAST_SCALAR_##P alpha, BALLAST_VECTOR_IN(P, M, x), S(x), \
  BALLAST_VECTOR_OUT(P, M, y), S(y), int64_t count
#define BALLAST_OF_TRSMS(P, M, S) ballast_layout layout, ballast_side side, ballast_uplo uplo, ballast_op op, \
  ballast_diag diag, int64_t m, int64_t n, BALLAST_ALPHA_A(P, M), S(a), BALLAST_MATRIX_OUT(P, M, b), S(b), int64_t count

#define BALLAST_OF_STRIDED_GEMMS(P, M) BALLAST_OF_GEMMS(P, M, BALLAST_STRIDE)
#define BALLAST_OF_LISTED_GEMMS(P, M) BALLAST_OF_GEMMS(P, M, BALLAST_OFFSETS)
#define BALLAST_OF_STRIDED_GEMVS(P, M) BALLAST_OF_GEMVS(P, M, BALLAST_STRIDE)
#define BALLAST_OF_LISTED_GEMVS(P, M) BALLAST_OF_GEMVS(P, M, BALLAST_OFFSETS)
#define BALLAST_OF_STRIDED_AXPYS(P, M) BALLAST_OF_AXPYS(P, M, BALLAST_STRIDE)
#define BALLAST_OF_LISTED_AXPYS(P, M) BALLAST_OF_AXPYS(P, M, BALLAST_OFFSETS)
#define BALLAST_OF_STRIDED_TRSMS(P, M) BALLAST_OF_TRSMS(P, M, BALLAST_STRIDE)
#define BALLAST_OF_LISTED_TRSMS(P, M) BALLAST_OF_TRSMS(P, M, BALLAST_OFFSETS)

BALLAST_SDCZHB(gemm_batch_strided, BALLAST_OF_STRIDED_GEMMS)
BALLAST_SDCZHB(gemm_batch, BALLAST_OF_LISTED_GEMMS)
BALLAST_SDCZHB(gemv_batch_strided, BALLAST_OF_STRIDED_GEMVS)
BALLAST_SDCZHB(gemv_batch, BALLAST_OF_LISTED_GEMVS)
BALLAST_SDCZHB(axpy_batch_strided, BALLAST_OF_STRIDED_AXPYS)
BALLAST_SDCZHB(axpy_batch, BALLAST_OF_LISTED_AXPYS)
BALLAST_SDCZ(trsm_batch_strided, BALLAST_OF_STRIDED_TRSMS)
BALLAST_SDCZ(trsm_batch, BALLAST_OF_LISTED_TRSMS)

/* clang-format on */

/* ---- Scalar routines: they run on the host and take no handle ---- */

BALLAST_EXPORT void ballast_srotg(float* a, float* b, float* c, float* s);
BALLAST_EXPORT void ballast_drotg(double* a, double* b, double* c, double* s);
BALLAST_EXPORT void ballast_crotg(void* a, const void* b, float* c, void* s);
BALLAST_EXPORT void ballast_zrotg(void* a, const void* b, double* c, void* s);
BALLAST_EXPORT void ballast_srotmg(float* d1, float* d2, float* x1, float y1, float* param);
BALLAST_EXPORT void ballast_drotmg(double* d1, double* d2, double* x1, double y1, double* param);
BALLAST_EXPORT float ballast_scabs1(ballast_complex_float z);
BALLAST_EXPORT double ballast_dcabs1(ballast_complex_double z);
