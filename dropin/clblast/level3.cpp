// These are CLBlast's products and solves of matrices.
#include "dropin/clblast/symbols.hpp"

namespace clblast {
namespace {

// A rank-k update has only one transpose, and CLBlast takes either name for it.
ballast::Op only(ballast::Op transpose, Transpose op) {
  return op > Transpose::no && op <= Transpose::conjugate ? transpose : ours(op);
}

template <class T>
StatusCode gemm_without_scratch(Layout layout, Transpose op_a, Transpose op_b, size_t m, size_t n, size_t k, T alpha,
                                cl_mem a, size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb, T beta,
                                cl_mem c, size_t c_offset, size_t ldc, cl_command_queue* queue, cl_event* event) {
  return ballast::gemm(request<T>(queue, event).sizes({m, n, k}), ours(layout), ours(op_a), ours(op_b), m, n, k,
                       scalar(alpha), at(a, a_offset), lda, at(b, b_offset), ldb, scalar(beta), at(c, c_offset), ldc);
}

StatusCode scratch_size(Layout /*layout*/, Transpose /*op_a*/, Transpose /*op_b*/, size_t /*m*/, size_t /*n*/,
                        size_t /*k*/, size_t /*a_offset*/, size_t /*lda*/, size_t /*b_offset*/, size_t /*ldb*/,
                        size_t /*c_offset*/, size_t /*ldc*/, cl_command_queue* /*queue*/, size_t* bytes) {
  if (bytes == nullptr) return StatusCode::invalid_value;
  *bytes = 0;
  return StatusCode::success;
}

}  // namespace

// Ballast keeps its own scratch memory, so it neither needs nor uses the caller's.
template <class T>
BALLAST_EXPORT StatusCode Gemm(Layout layout, Transpose op_a, Transpose op_b, size_t m, size_t n, size_t k, T alpha,
                               cl_mem a, size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb, T beta,
                               cl_mem c, size_t c_offset, size_t ldc, cl_command_queue* queue, cl_event* event,
                               cl_mem /*scratch*/) {
  return gemm_without_scratch(layout, op_a, op_b, m, n, k, alpha, a, a_offset, lda, b, b_offset, ldb, beta, c, c_offset,
                              ldc, queue, event);
}

template <class T>
BALLAST_EXPORT StatusCode GemmTempBufferSize(Layout /*layout*/, Transpose /*op_a*/, Transpose /*op_b*/, size_t /*m*/,
                                             size_t /*n*/, size_t /*k*/, size_t /*a_offset*/, size_t /*lda*/,
                                             size_t /*b_offset*/, size_t /*ldb*/, size_t /*c_offset*/, size_t /*ldc*/,
                                             cl_command_queue* /*queue*/, size_t& bytes) {
  bytes = 0;
  return StatusCode::success;
}

template <class T>
BALLAST_EXPORT StatusCode Symm(Layout layout, Side side, Triangle uplo, size_t m, size_t n, T alpha, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb, T beta, cl_mem c,
                               size_t c_offset, size_t ldc, cl_command_queue* queue, cl_event* event) {
  return ballast::symm(request<T>(queue, event).sizes({m, n}), ours(layout), ours(side), ours(uplo), m, n,
                       scalar(alpha), at(a, a_offset), lda, at(b, b_offset), ldb, scalar(beta), at(c, c_offset), ldc);
}

template <class T>
BALLAST_EXPORT StatusCode Hemm(Layout layout, Side side, Triangle uplo, size_t m, size_t n, T alpha, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb, T beta, cl_mem c,
                               size_t c_offset, size_t ldc, cl_command_queue* queue, cl_event* event) {
  return ballast::hemm(request<T>(queue, event).sizes({m, n}), ours(layout), ours(side), ours(uplo), m, n,
                       scalar(alpha), at(a, a_offset), lda, at(b, b_offset), ldb, scalar(beta), at(c, c_offset), ldc);
}

template <class T>
BALLAST_EXPORT StatusCode Syrk(Layout layout, Triangle uplo, Transpose op, size_t n, size_t k, T alpha, cl_mem a,
                               size_t a_offset, size_t lda, T beta, cl_mem c, size_t c_offset, size_t ldc,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::syrk(request<T>(queue, event).sizes({n, k}), ours(layout), ours(uplo),
                       only(ballast::Op::transpose, op), n, k, scalar(alpha), at(a, a_offset), lda, scalar(beta),
                       at(c, c_offset), ldc);
}

template <class T>
BALLAST_EXPORT StatusCode Herk(Layout layout, Triangle uplo, Transpose op, size_t n, size_t k, T alpha, cl_mem a,
                               size_t a_offset, size_t lda, T beta, cl_mem c, size_t c_offset, size_t ldc,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::herk(request<std::complex<T>>(queue, event).sizes({n, k}), ours(layout), ours(uplo),
                       only(ballast::Op::conjugate_transpose, op), n, k, alpha, at(a, a_offset), lda, beta,
                       at(c, c_offset), ldc);
}

template <class T>
BALLAST_EXPORT StatusCode Syr2k(Layout layout, Triangle uplo, Transpose op, size_t n, size_t k, T alpha, cl_mem a,
                                size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb, T beta, cl_mem c,
                                size_t c_offset, size_t ldc, cl_command_queue* queue, cl_event* event) {
  return ballast::syr2k(request<T>(queue, event).sizes({n, k}), ours(layout), ours(uplo),
                        only(ballast::Op::transpose, op), n, k, scalar(alpha), at(a, a_offset), lda, at(b, b_offset),
                        ldb, scalar(beta), at(c, c_offset), ldc);
}

template <class T, class R>
BALLAST_EXPORT StatusCode Her2k(Layout layout, Triangle uplo, Transpose op, size_t n, size_t k, T alpha, cl_mem a,
                                size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb, R beta, cl_mem c,
                                size_t c_offset, size_t ldc, cl_command_queue* queue, cl_event* event) {
  return ballast::her2k(request<T>(queue, event).sizes({n, k}), ours(layout), ours(uplo),
                        only(ballast::Op::conjugate_transpose, op), n, k, scalar(alpha), at(a, a_offset), lda,
                        at(b, b_offset), ldb, beta, at(c, c_offset), ldc);
}

template <class T>
BALLAST_EXPORT StatusCode Trmm(Layout layout, Side side, Triangle uplo, Transpose op, Diagonal diag, size_t m, size_t n,
                               T alpha, cl_mem a, size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::trmm(request<T>(queue, event).sizes({m, n}), ours(layout), ours(side), ours(uplo), ours(op),
                       ours(diag), m, n, scalar(alpha), at(a, a_offset), lda, at(b, b_offset), ldb);
}

template <class T>
BALLAST_EXPORT StatusCode Trsm(Layout layout, Side side, Triangle uplo, Transpose op, Diagonal diag, size_t m, size_t n,
                               T alpha, cl_mem a, size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::trsm(request<T>(queue, event).sizes({m, n}), ours(layout), ours(side), ours(uplo), ours(op),
                       ours(diag), m, n, scalar(alpha), at(a, a_offset), lda, at(b, b_offset), ldb);
}

// clang-format off
#define CLBLAST_GEMM(letter, T)                                 \
  CLBLAST(letter##gemmWithTempBuffer, 20, Gemm<T>)              \
  CLBLAST_C(letter##gemm, 19, gemm_without_scratch<T>)          \
  template decltype(GemmTempBufferSize<T>) GemmTempBufferSize<T>; \
  CLBLAST_C(letter##GemmTempBufferSize, 14, scratch_size)

CLBLAST_GEMM(S, float) CLBLAST_GEMM(D, double) CLBLAST_GEMM(C, Complex64) CLBLAST_GEMM(Z, Complex128) CLBLAST_GEMM(H, Half)
CLBLAST_ALL(Symm, symm, 18) CLBLAST_CZ(Hemm, hemm, 18)
CLBLAST_ALL(Syrk, syrk, 15) CLBLAST_BY_REAL(Herk, herk, 15) CLBLAST_ALL(Syr2k, syr2k, 18)
CLBLAST(Cher2k, 18, Her2k<Complex64, float>) CLBLAST(Zher2k, 18, Her2k<Complex128, double>)
CLBLAST_ALL(Trmm, trmm, 16) CLBLAST_ALL(Trsm, trsm, 16)
// clang-format on

}  // namespace clblast
