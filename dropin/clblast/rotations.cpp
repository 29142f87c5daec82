// These are the plane rotations, which CLBlast declares but does not implement. Their few numbers pass through the
// host.
#include "dropin/clblast/symbols.hpp"

namespace clblast {
namespace {

template <class T>
struct Place {
  cl_mem buffer;
  size_t offset;
  std::span<T> on_host;
};

// Reads each place, calls `compute`, and writes the first `written` places back. It returns when that is done.
template <class T, class Compute>
StatusCode on_host(const Request& on, std::initializer_list<Place<T>> places, size_t written, const Compute& compute) {
  if (on.refusal() != StatusCode::success) return on.refusal();
  cl_int error = clFinish(on.queue());
  for (const auto& [buffer, offset, values] : places) {
    if (error != CL_SUCCESS) break;
    error = offset > SIZE_MAX / sizeof(T)
                ? CL_INVALID_VALUE
                : clEnqueueReadBuffer(on.queue(), buffer, CL_TRUE, offset * sizeof(T), values.size_bytes(),
                                      values.data(), 0, nullptr, nullptr);
  }
  if (error != CL_SUCCESS)
    return error == CL_INVALID_VALUE ? StatusCode::insufficient_memory_scalar : StatusCode::invalid_scalar;
  compute();
  for (const auto& [buffer, offset, values] : std::span(places).first(written)) {
    if (error != CL_SUCCESS) break;
    error = clEnqueueWriteBuffer(on.queue(), buffer, CL_TRUE, offset * sizeof(T), values.size_bytes(), values.data(), 0,
                                 nullptr, nullptr);
  }
  return error != CL_SUCCESS ? StatusCode{error} : on.skip();
}

}  // namespace

template <class T>
BALLAST_EXPORT StatusCode Rotg(cl_mem a, size_t a_offset, cl_mem b, size_t b_offset, cl_mem c, size_t c_offset,
                               cl_mem s, size_t s_offset, cl_command_queue* queue, cl_event* event) {
  std::array<T, 4> v{};
  return on_host<T>(
      request<T>(queue, event),
      {{a, a_offset, {v.data(), 1}}, {b, b_offset, {&v[1], 1}}, {c, c_offset, {&v[2], 1}}, {s, s_offset, {&v[3], 1}}},
      4, [&] { ballast::rotg(v[0], v[1], v[2], v[3]); });
}

template <class T>
BALLAST_EXPORT StatusCode Rotmg(cl_mem d1, size_t d1_offset, cl_mem d2, size_t d2_offset, cl_mem x1, size_t x1_offset,
                                cl_mem y1, size_t y1_offset, cl_mem param, size_t param_offset, cl_command_queue* queue,
                                cl_event* event) {
  T first{}, second{}, x{}, y{};
  std::array<T, 5> matrix{};
  return on_host<T>(request<T>(queue, event),
                    {{d1, d1_offset, {&first, 1}},
                     {d2, d2_offset, {&second, 1}},
                     {x1, x1_offset, {&x, 1}},
                     {param, param_offset, matrix},
                     {y1, y1_offset, {&y, 1}}},
                    4, [&] { ballast::rotmg(first, second, x, y, std::span(matrix)); });
}

template <class T>
BALLAST_EXPORT StatusCode Rot(size_t n, cl_mem x, size_t x_offset, size_t incx, cl_mem y, size_t y_offset, size_t incy,
                              T cosine, T sine, cl_command_queue* queue, cl_event* event) {
  return ballast::rot(request<T>(queue, event).sizes({n}).increments(incx, incy), n, at(x, x_offset), incx,
                      at(y, y_offset), incy, cosine, sine);
}

template <class T>
BALLAST_EXPORT StatusCode Rotm(size_t n, cl_mem x, size_t x_offset, size_t incx, cl_mem y, size_t y_offset, size_t incy,
                               cl_mem param, size_t param_offset, cl_command_queue* queue, cl_event* event) {
  const Request on = request<T>(queue, event).sizes({n}).increments(incx, incy);
  std::array<T, 5> given{};
  std::array<double, 5> matrix{};
  const StatusCode read = on_host<T>(on.giving(nullptr), {{param, param_offset, given}}, 0,
                                     [&] { std::ranges::copy(given, matrix.begin()); });
  return read != StatusCode::success
             ? read
             : ballast::rotm(on, n, at(x, x_offset), incx, at(y, y_offset), incy, matrix.data());
}

// clang-format off
CLBLAST_SD(Rotg, rotg, 10) CLBLAST_SD(Rotmg, rotmg, 12) CLBLAST_SD(Rot, rot, 11) CLBLAST_SD(Rotm, rotm, 11)
// clang-format on

}  // namespace clblast
