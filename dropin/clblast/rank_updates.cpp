// These are CLBlast's routines that add outer products of vectors to a matrix.
#include "dropin/clblast/symbols.hpp"

namespace clblast {

template <class T>
BALLAST_EXPORT StatusCode Ger(Layout layout, size_t m, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                              cl_mem y, size_t y_offset, size_t incy, cl_mem a, size_t a_offset, size_t lda,
                              cl_command_queue* queue, cl_event* event) {
  return ballast::geru(request<T>(queue, event).sizes({m, n}).increments(incx, incy), ours(layout), m, n, scalar(alpha),
                       at(x, x_offset), incx, at(y, y_offset), incy, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Geru(Layout layout, size_t m, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_mem a, size_t a_offset, size_t lda,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::geru(request<T>(queue, event).sizes({m, n}).increments(incx, incy), ours(layout), m, n, scalar(alpha),
                       at(x, x_offset), incx, at(y, y_offset), incy, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Gerc(Layout layout, size_t m, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_mem a, size_t a_offset, size_t lda,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::gerc(request<T>(queue, event).sizes({m, n}).increments(incx, incy), ours(layout), m, n, scalar(alpha),
                       at(x, x_offset), incx, at(y, y_offset), incy, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Syr(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                              cl_mem a, size_t a_offset, size_t lda, cl_command_queue* queue, cl_event* event) {
  return ballast::syr(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), n, scalar(alpha),
                      at(x, x_offset), incx, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Spr(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                              cl_mem ap, size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  return ballast::spr(request<T>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), n, scalar(alpha),
                      at(x, x_offset), incx, at(ap, ap_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Her(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                              cl_mem a, size_t a_offset, size_t lda, cl_command_queue* queue, cl_event* event) {
  return ballast::her(request<std::complex<T>>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), n,
                      alpha, at(x, x_offset), incx, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Hpr(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                              cl_mem ap, size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  return ballast::hpr(request<std::complex<T>>(queue, event).sizes({n}).increments(incx), ours(layout), ours(uplo), n,
                      alpha, at(x, x_offset), incx, at(ap, ap_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Syr2(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_mem a, size_t a_offset, size_t lda,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::syr2(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(x, x_offset), incx, at(y, y_offset), incy, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Her2(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_mem a, size_t a_offset, size_t lda,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::her2(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(x, x_offset), incx, at(y, y_offset), incy, at(a, a_offset), lda);
}

template <class T>
BALLAST_EXPORT StatusCode Spr2(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_mem ap, size_t ap_offset,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::spr2(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(x, x_offset), incx, at(y, y_offset), incy, at(ap, ap_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Hpr2(Layout layout, Triangle uplo, size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_mem ap, size_t ap_offset,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::hpr2(request<T>(queue, event).sizes({n}).increments(incx, incy), ours(layout), ours(uplo), n,
                       scalar(alpha), at(x, x_offset), incx, at(y, y_offset), incy, at(ap, ap_offset));
}

// clang-format off
CLBLAST_REAL(Ger, ger, 15) CLBLAST_CZ(Geru, geru, 15) CLBLAST_CZ(Gerc, gerc, 15)
CLBLAST_REAL(Syr, syr, 12) CLBLAST_REAL(Spr, spr, 11) CLBLAST_BY_REAL(Her, her, 12) CLBLAST_BY_REAL(Hpr, hpr, 11)
CLBLAST_REAL(Syr2, syr2, 15) CLBLAST_REAL(Spr2, spr2, 14) CLBLAST_CZ(Her2, her2, 15) CLBLAST_CZ(Hpr2, hpr2, 14)
// clang-format on

}  // namespace clblast
