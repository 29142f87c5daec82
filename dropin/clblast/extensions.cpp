// These are CLBlast's routines that BLAS lacks, apart from the batched ones.
#include "dropin/clblast/symbols.hpp"

namespace clblast {
namespace {

// The axes are given as extent, kernel, pad, stride and dilation.
ballast::Window window_of(Request& on, KernelMode mode, const std::array<size_t, 5>& height,
                          const std::array<size_t, 5>& width) {
  on.require(mode == KernelMode::cross_correlation || mode == KernelMode::convolution, StatusCode::invalid_value);
  const auto axis = [&](const std::array<size_t, 5>& given) {
    on.sizes({given[3], given[4]});
    return std::bit_cast<ballast::WindowAxis>(given);
  };
  return {axis(height), axis(width), mode == KernelMode::convolution ? 1 : 0};
}

}  // namespace

template <class T>
BALLAST_EXPORT StatusCode Had(size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx, cl_mem y, size_t y_offset,
                              size_t incy, T beta, cl_mem z, size_t z_offset, size_t incz, cl_command_queue* queue,
                              cl_event* event) {
  return ballast::hadamard(request<T>(queue, event).sizes({n}).increments(incx, incy, incz), n, scalar(alpha),
                           at(x, x_offset), incx, at(y, y_offset), incy, scalar(beta), at(z, z_offset), incz);
}

template <class T>
BALLAST_EXPORT StatusCode Omatcopy(Layout layout, Transpose op, size_t m, size_t n, T alpha, cl_mem a, size_t a_offset,
                                   size_t lda, cl_mem b, size_t b_offset, size_t ldb, cl_command_queue* queue,
                                   cl_event* event) {
  return ballast::omatcopy(request<T>(queue, event).sizes({m, n}), ours(layout), ours(op), m, n, scalar(alpha),
                           at(a, a_offset), lda, at(b, b_offset), ldb);
}

template <class T>
BALLAST_EXPORT StatusCode Im2col(KernelMode mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                                 size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                                 size_t dilation_h, size_t dilation_w, cl_mem image, size_t image_offset,
                                 cl_mem patches, size_t patches_offset, cl_command_queue* queue, cl_event* event) {
  Request on = request<T>(queue, event).sizes({channels});
  const ballast::Window window = window_of(on, mode, {height, kernel_h, pad_h, stride_h, dilation_h},
                                           {width, kernel_w, pad_w, stride_w, dilation_w});
  return ballast::im2col(on, window, channels, at(image, image_offset), at(patches, patches_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Col2im(KernelMode mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                                 size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                                 size_t dilation_h, size_t dilation_w, cl_mem patches, size_t patches_offset,
                                 cl_mem image, size_t image_offset, cl_command_queue* queue, cl_event* event) {
  Request on = request<T>(queue, event).sizes({channels});
  const ballast::Window window = window_of(on, mode, {height, kernel_h, pad_h, stride_h, dilation_h},
                                           {width, kernel_w, pad_w, stride_w, dilation_w});
  return ballast::col2im(on, window, channels, at(patches, patches_offset), at(image, image_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Convgemm(KernelMode mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                                   size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                                   size_t dilation_h, size_t dilation_w, size_t filter_count, size_t image_count,
                                   cl_mem images, size_t images_offset, cl_mem filters, size_t filters_offset,
                                   cl_mem results, size_t results_offset, cl_command_queue* queue, cl_event* event) {
  Request on = request<T>(queue, event).sizes({channels, filter_count, image_count});
  const ballast::Window window = window_of(on, mode, {height, kernel_h, pad_h, stride_h, dilation_h},
                                           {width, kernel_w, pad_w, stride_w, dilation_w});
  return ballast::convgemm(on, window, channels, filter_count, image_count, at(images, images_offset),
                           at(filters, filters_offset), at(results, results_offset));
}

// clang-format off
CLBLAST_ALL(Had, had, 14) CLBLAST_ALL(Omatcopy, omatcopy, 13)
CLBLAST_ALL(Im2col, im2col, 18) CLBLAST_ALL(Col2im, col2im, 18) CLBLAST_REAL(Convgemm, convgemm, 22)
// clang-format on

}  // namespace clblast
