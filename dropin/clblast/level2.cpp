// These are CLBlast's products and solves of a matrix and a vector.
#include "dropin/clblast/symbols.hpp"

namespace clblast {

template <class T>
BALLAST_EXPORT StatusCode Gemv(Layout layout, Transpose op, size_t m, size_t n, T alpha, cl_mem a, size_t a_offset,
                               size_t lda, cl_mem x, size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset,
                               size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::gemv(request<T>(queue, event).sizes({m, n}).increments(incx, incy), ours(layout), ours(op), m, n,
                       scalar(alpha), at(a, a_offset), lda, at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Gbmv(Layout layout, Transpose op, size_t m, size_t n, size_t kl, size_t ku, T alpha, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem x, size_t x_offset, size_t incx, T beta, cl_mem y,
                               size_t y_offset, size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::gbmv(request<T>(queue, event).sizes({m, n}).increments(incx, incy), ours(layout), ours(op), m, n, kl,
                       ku, scalar(alpha), at(a, a_offset), lda, at(x, x_offset), incx, scalar(beta), at(y, y_offset),
                       incy);
}

template <class T>
BALLAST_EXPORT StatusCode Symv(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem a, size_t a_offset, size_t lda,
                               cl_mem x, size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset, size_t incy,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::symv(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(a, a_offset), lda, at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Hemv(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem a, size_t a_offset, size_t lda,
                               cl_mem x, size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset, size_t incy,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::hemv(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(a, a_offset), lda, at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Sbmv(Layout layout, Triangle uplo, size_t n, size_t k, T alpha, cl_mem a, size_t a_offset,
                               size_t lda, cl_mem x, size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset,
                               size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::sbmv(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n, k,
                       scalar(alpha), at(a, a_offset), lda, at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Hbmv(Layout layout, Triangle uplo, size_t n, size_t k, T alpha, cl_mem a, size_t a_offset,
                               size_t lda, cl_mem x, size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset,
                               size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::hbmv(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n, k,
                       scalar(alpha), at(a, a_offset), lda, at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Spmv(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem ap, size_t ap_offset, cl_mem x,
                               size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset, size_t incy,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::spmv(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(ap, ap_offset), at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Hpmv(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem ap, size_t ap_offset, cl_mem x,
                               size_t x_offset, size_t incx, T beta, cl_mem y, size_t y_offset, size_t incy,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::hpmv(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(ap, ap_offset), at(x, x_offset), incx, scalar(beta), at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Trmv(Layout layout, Triangle uplo, Transpose op, Diagonal diag, size_t n, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::trmv(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), ours(op),
                       ours(diag), n, at(a, a_offset), lda, at(x, x_offset), incx);
}

template <class T>
BALLAST_EXPORT StatusCode Trsv(Layout layout, Triangle uplo, Transpose op, Diagonal diag, size_t n, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::trsv(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), ours(op),
                       ours(diag), n, at(a, a_offset), lda, at(x, x_offset), incx);
}

template <class T>
BALLAST_EXPORT StatusCode Tbmv(Layout layout, Triangle uplo, Transpose op, Diagonal diag, size_t n, size_t k, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::tbmv(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), ours(op),
                       ours(diag), n, k, at(a, a_offset), lda, at(x, x_offset), incx);
}

template <class T>
BALLAST_EXPORT StatusCode Tbsv(Layout layout, Triangle uplo, Transpose op, Diagonal diag, size_t n, size_t k, cl_mem a,
                               size_t a_offset, size_t lda, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::tbsv(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), ours(op),
                       ours(diag), n, k, at(a, a_offset), lda, at(x, x_offset), incx);
}

template <class T>
BALLAST_EXPORT StatusCode Tpmv(Layout layout, Triangle uplo, Transpose op, Diagonal diag, size_t n, cl_mem ap,
                               size_t ap_offset, cl_mem x, size_t x_offset, size_t incx, cl_command_queue* queue,
                               cl_event* event) {
  return ballast::tpmv(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), ours(op),
                       ours(diag), n, at(ap, ap_offset), at(x, x_offset), incx);
}

template <class T>
BALLAST_EXPORT StatusCode Tpsv(Layout layout, Triangle uplo, Transpose op, Diagonal diag, size_t n, cl_mem ap,
                               size_t ap_offset, cl_mem x, size_t x_offset, size_t incx, cl_command_queue* queue,
                               cl_event* event) {
  return ballast::tpsv(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), ours(op),
                       ours(diag), n, at(ap, ap_offset), at(x, x_offset), incx);
}

// clang-format off
CLBLAST_ALL(Gemv, gemv, 17) CLBLAST_ALL(Gbmv, gbmv, 19)
CLBLAST_REAL(Symv, symv, 16) CLBLAST_REAL(Sbmv, sbmv, 17) CLBLAST_REAL(Spmv, spmv, 15)
CLBLAST_CZ(Hemv, hemv, 16) CLBLAST_CZ(Hbmv, hbmv, 17) CLBLAST_CZ(Hpmv, hpmv, 15)
CLBLAST_ALL(Trmv, trmv, 13) CLBLAST_ALL(Tbmv, tbmv, 14) CLBLAST_ALL(Tpmv, tpmv, 12)
CLBLAST_ALL(Trsv, trsv, 13) CLBLAST_ALL(Tbsv, tbsv, 14) CLBLAST_ALL(Tpsv, tpsv, 12)
// clang-format on

}  // namespace clblast
