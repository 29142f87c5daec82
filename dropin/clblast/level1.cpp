// These are CLBlast's routines on vectors.
#include "dropin/clblast/operands.hpp"
#include "dropin/clblast/symbols.hpp"

namespace clblast {
namespace {

// The norm of a complex vector goes into the real part of a complex element.
template <class T>
constexpr size_t reals_in = ballast::is_complex(ballast::type_of<T>) ? 2 : 1;

// CLBlast's index has 32 bits. So ours goes into a buffer of its own, and its low half is copied from there.
template <class Search>
StatusCode find_index(const Request& on, cl_mem index, size_t offset, const Search& search) {
  const ballast::Call target{.c = {.type = ballast::Type::float32,
                                   .data = index,
                                   .offset = static_cast<Index>(offset),
                                   .rows = 1,
                                   .cols = 1,
                                   .name = {"result"}}};
  if (on.refusal() != StatusCode::success) return on.refusal();
  if (const StatusCode fault = check_buffers(target); fault != StatusCode::success) return fault;
  cl_context context = nullptr;
  cl_int error = clGetCommandQueueInfo(on.queue(), CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
  cl_mem wide =
      error == CL_SUCCESS ? clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(Index), nullptr, &error) : nullptr;
  if (error != CL_SUCCESS) return StatusCode{error};
  cl_event found = nullptr;
  StatusCode status = search(on.giving(&found), at<Index>(wide, 0));
  if (status == StatusCode::success) {
    status = StatusCode{clEnqueueCopyBuffer(on.queue(), wide, index, 0, offset * sizeof(cl_uint), sizeof(cl_uint), 1,
                                            &found, on.event())};
    clReleaseEvent(found);
  }
  clReleaseMemObject(wide);
  return status;
}

}  // namespace

template <class T>
BALLAST_EXPORT StatusCode Swap(size_t n, cl_mem x, size_t x_offset, size_t incx, cl_mem y, size_t y_offset, size_t incy,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::swap(request<T>(queue, event).sizes({n}).increments(incx, incy), n, at(x, x_offset), incx,
                       at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Copy(size_t n, cl_mem x, size_t x_offset, size_t incx, cl_mem y, size_t y_offset, size_t incy,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::copy(request<T>(queue, event).sizes({n}).increments(incx, incy), n, at(x, x_offset), incx,
                       at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Scal(size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx, cl_command_queue* queue,
                               cl_event* event) {
  return ballast::scal(request<T>(queue, event).sizes({n}).increments(incx), n, scalar(alpha), at(x, x_offset), incx);
}

template <class T>
BALLAST_EXPORT StatusCode Axpy(size_t n, T alpha, cl_mem x, size_t x_offset, size_t incx, cl_mem y, size_t y_offset,
                               size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::axpy(request<T>(queue, event).sizes({n}).increments(incx, incy), n, scalar(alpha), at(x, x_offset),
                       incx, at(y, y_offset), incy);
}

template <class T>
BALLAST_EXPORT StatusCode Dot(size_t n, cl_mem result, size_t result_offset, cl_mem x, size_t x_offset, size_t incx,
                              cl_mem y, size_t y_offset, size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::dotu(request<T>(queue, event).sizes({n}).increments(incx, incy), n, at(x, x_offset), incx,
                       at(y, y_offset), incy, at(result, result_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Dotu(size_t n, cl_mem result, size_t result_offset, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::dotu(request<T>(queue, event).sizes({n}).increments(incx, incy), n, at(x, x_offset), incx,
                       at(y, y_offset), incy, at(result, result_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Dotc(size_t n, cl_mem result, size_t result_offset, cl_mem x, size_t x_offset, size_t incx,
                               cl_mem y, size_t y_offset, size_t incy, cl_command_queue* queue, cl_event* event) {
  return ballast::dotc(request<T>(queue, event).sizes({n}).increments(incx, incy), n, at(x, x_offset), incx,
                       at(y, y_offset), incy, at(result, result_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Nrm2(size_t n, cl_mem result, size_t result_offset, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::nrm2(request<T>(queue, event).sizes({n}).increments(incx), n, at(x, x_offset), incx,
                       at<double>(result, reals_in<T> * result_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Asum(size_t n, cl_mem result, size_t result_offset, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return ballast::asum(request<T>(queue, event).sizes({n}).increments(incx), n, at(x, x_offset), incx,
                       at<double>(result, reals_in<T> * result_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Sum(size_t n, cl_mem result, size_t result_offset, cl_mem x, size_t x_offset, size_t incx,
                              cl_command_queue* queue, cl_event* event) {
  return ballast::sum(request<T>(queue, event).sizes({n}).increments(incx), n, at(x, x_offset), incx,
                      at(result, result_offset));
}

template <class T>
BALLAST_EXPORT StatusCode Amax(size_t n, cl_mem index, size_t index_offset, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return find_index(request<T>(queue, event).sizes({n}).increments(incx), index, index_offset,
                    [&](const Request& on, ballast::Array<Index> result) {
                      return ballast::iamax(on, n, at(x, x_offset), incx, result);
                    });
}

template <class T>
BALLAST_EXPORT StatusCode Amin(size_t n, cl_mem index, size_t index_offset, cl_mem x, size_t x_offset, size_t incx,
                               cl_command_queue* queue, cl_event* event) {
  return find_index(request<T>(queue, event).sizes({n}).increments(incx), index, index_offset,
                    [&](const Request& on, ballast::Array<Index> result) {
                      return ballast::iamin(on, n, at(x, x_offset), incx, result);
                    });
}

// These two compare complex numbers by their real parts.

template <class T>
BALLAST_EXPORT StatusCode Max(size_t n, cl_mem index, size_t index_offset, cl_mem x, size_t x_offset, size_t incx,
                              cl_command_queue* queue, cl_event* event) {
  return find_index(request<T>(queue, event).sizes({n}).increments(incx), index, index_offset,
                    [&](const Request& on, ballast::Array<Index> result) {
                      return ballast::imax(on, n, at<double>(x, reals_in<T> * x_offset), reals_in<T> * incx, result);
                    });
}

template <class T>
BALLAST_EXPORT StatusCode Min(size_t n, cl_mem index, size_t index_offset, cl_mem x, size_t x_offset, size_t incx,
                              cl_command_queue* queue, cl_event* event) {
  return find_index(request<T>(queue, event).sizes({n}).increments(incx), index, index_offset,
                    [&](const Request& on, ballast::Array<Index> result) {
                      return ballast::imin(on, n, at<double>(x, reals_in<T> * x_offset), reals_in<T> * incx, result);
                    });
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): Name is a template
#define CLBLAST_NORM(Name, name) \
  CLBLAST_REAL(Name, name, 8) CLBLAST(Sc##name, 8, Name<Complex64>) CLBLAST(Dz##name, 8, Name<Complex128>)
#define CLBLAST_SEARCH(Name, name) \
  CLBLAST(iS##name, 8, Name<float>) CLBLAST(iD##name, 8, Name<double>) CLBLAST(iH##name, 8, Name<Half>) \
  CLBLAST(iC##name, 8, Name<Complex64>) CLBLAST(iZ##name, 8, Name<Complex128>)
// NOLINTEND(bugprone-macro-parentheses)

CLBLAST_ALL(Swap, swap, 9) CLBLAST_ALL(Copy, copy, 9) CLBLAST_ALL(Scal, scal, 7) CLBLAST_ALL(Axpy, axpy, 10)
CLBLAST_REAL(Dot, dot, 11) CLBLAST_CZ(Dotu, dotu, 11) CLBLAST_CZ(Dotc, dotc, 11)
CLBLAST_NORM(Nrm2, nrm2) CLBLAST_NORM(Asum, asum) CLBLAST_NORM(Sum, sum)
CLBLAST_SEARCH(Amax, amax) CLBLAST_SEARCH(Amin, amin) CLBLAST_SEARCH(Max, max) CLBLAST_SEARCH(Min, min)
// clang-format on

}  // namespace clblast
