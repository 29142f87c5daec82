#include "core/read_call.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "ballast/cpp/overlap.hpp"
#include "core/abi_struct.hpp"
#include "core/call_facts.hpp"
#include "core/read_view.hpp"

namespace ballast {
namespace {

void check_output(const View& view, std::string_view name, const Call& call) {
  require(!view.conjugate && !view.unit_diagonal, name, "an output cannot be conjugated or have a unit diagonal");
  require(view.storage != Storage::band, name, "an output cannot have band storage");
  if (view.empty()) return;
  require(view.data != nullptr, name, "data is null");
  const bool may_repeat = is_elementwise(call.operation) && call.operation != Operation::move;
  require(may_repeat || !updates_in_order(call), name,
          "the output of a product, solve, move or window cannot have stride 0");
}

void check_reduction(const Call& call) {
  require(call.a.dense() && call.b.dense() && call.c.dense(), "call", "a reduction takes general operands");
  require_shape(call.a, "a", call.a.rows, 1);
  require_shape(call.c, "c", 1, 1);
  if (call.operation == Operation::dot) return require_shape(call.b, "b", call.a.rows, 1);
  require(call.reduction != Reduction::none, "call", "reduction is not set");
  const Type type = call.a.type;
  const bool compares_values = call.reduction == Reduction::index_of_max || call.reduction == Reduction::index_of_min;
  require(!compares_values || !is_complex(type), "a", "complex numbers have no largest or smallest but by magnitude");
  const Type result = result_type(call.reduction, type);
  require(call.c.type == result || call.c.type == computed_type(result), "c",
          "its type must be int64 for an index, that of a for a plain sum, and otherwise the real type of a");
}

Window read_window(const ballast_window* given) {
  require(given != nullptr, "call", "window is null");
  require(is_valid(given->height) && is_valid(given->width), "window",
          "extent and kernel must be at least 1, and every number from 0 to 2^29");
  Window window = *given;
  for (WindowAxis* axis : {&window.height, &window.width}) {
    axis->stride = std::max<Index>(axis->stride, 1);
    axis->dilation = std::max<Index>(axis->dilation, 1);
  }
  return window;
}

void check_windowed(const Call& call) {
  require(call.a.dense() && call.b.dense() && call.c.dense(), "call",
          "an operation with a window takes general operands");
  const bool folds = call.operation == Operation::fold, convolves = call.operation == Operation::convolve;
  const View &image = folds ? call.c : call.a, &other = folds ? call.a : call.c;
  require_shape(image, folds ? "c" : "a", pixels_of(call.window), image.cols);
  require_shape(other, folds ? "a" : "c", positions_of(call.window), convolves ? call.b.cols : other.cols);
  // A division cannot overflow.
  const Index length = convolves ? call.b.rows : other.cols, taps = taps_of(call.window);
  require(length % taps == 0 && length / taps == image.cols, "call",
          "a patch must have an element for each channel and each element of the window");
}

void check_shapes(const Call& call) {
  const auto &a = call.a, &b = call.b, &c = call.c;
  switch (call.operation) {
    case Operation::scal: return;
    case Operation::copy:
    case Operation::axpy: return require_shape(a, "a", c.rows, c.cols);
    case Operation::hadamard: require_shape(b, "b", c.rows, c.cols); [[fallthrough]];
    case Operation::move:
      require(a.dense() && b.dense() && c.dense(), "call", "hadamard and move take general operands");
      return require_shape(a, "a", c.rows, c.cols);
    case Operation::swap:
    case Operation::rot:
      require(b.dense() && c.dense(), "call", "swap and rot take general operands");
      return require_shape(b, "b", c.rows, c.cols);
    case Operation::dot:
    case Operation::reduce: return check_reduction(call);
    case Operation::mul: require_shape(a, "a", c.rows, a.cols); return require_shape(b, "b", a.cols, c.cols);
    case Operation::mul2:
      require(is_mirrored(c), "c", "mul2 needs a symmetric or Hermitian output");
      require_shape(a, "a", c.rows, a.cols);
      return require_shape(b, "b", c.rows, a.cols);
    case Operation::trmul:
    case Operation::trsolve:
      require(a.structure == Structure::triangular && c.dense(), "call", "a must be triangular and c general");
      return require_shape(a, "a", c.rows, c.rows);
    case Operation::unfold:
    case Operation::fold:
    case Operation::convolve: return check_windowed(call);
  }
}

Scalar read_scalar(ballast_scalar raw, std::string_view name, const Call& call) {
  require(raw.imag == 0 || is_complex(call.type()), name, "it has an imaginary part, but the operands are real");
  const bool wide = real_type(call.type()) == Type::float64 || call.accumulator == Type::float64;
  if (wide) return {raw.real, raw.imag};
  // g++ 12's vectoriser drops a pair of conversions to float and back.
  const volatile auto real = static_cast<float>(raw.real), imag = static_cast<float>(raw.imag);
  return {real, imag};
}

bool lies_in_output(const DeviceNumber& number, const Call& call) {
  if (number.buffer != call.c.data) return false;
  check_reach(call.c, "c", call.batch_count, Access::read);
  const Index size = bytes_of(number.type), element = bytes_of(call.c.type), byte = number.offset * size;
  const detail::Lattice output(call.c);
  for (Index item = 0; item < call.batch_count; ++item) {
    const Index first = footprint(call.c.batch_item(item)).begin;
    if (output.holds(byte / element - first) || output.holds((byte + size - 1) / element - first)) return true;
  }
  return false;
}

DeviceNumber read_number(const ballast_number& raw, std::string_view name, const Call& call, bool must_be_real) {
  if (raw.type == 0) return {};
  if (raw.reserved != 0) throw Error(Status::unsupported, "{}: unknown flags", name);
  const DeviceNumber number{known(raw.type, Type::int64, name, "type"), raw.buffer, raw.offset};
  const Type type = computed_type(call.type());
  require(number.type == type || number.type == real_type(type), name,
          "it must have the type that the call computes in, or its real type");
  require(!must_be_real || !is_complex(number.type), name, "it must be real, because the output is Hermitian");
  require(number.buffer != nullptr, name, "it must lie in a device buffer");
  check_reach(view_of(number), name, 1, Access::read);
  require(!lies_in_output(number, call), name, "it lies in the call's output");
  return number;
}

// A scalar that is zero stays zero, so that what it multiplies is never read.
void read_numbers(const ballast_queue& queue, Call& call) {
  if (call.c.empty() || is_reduction(call.operation)) return;
  const bool multiplies_zero = call.operation == Operation::scal;
  if (has_alpha(call.operation) && (reads_inputs(call) || multiplies_zero))
    call.alpha_times =
        read_number(queue.alpha_times, "alpha_times", call, is_hermitian(call.c) && call.operation != Operation::mul2);
  if (has_beta(call.operation) && call.beta != 0.0)
    call.beta_times = read_number(queue.beta_times, "beta_times", call, is_hermitian(call.c));
}

}  // namespace

Call read_call(const ballast_call* descriptor) {
  const ballast_call raw = read_request(descriptor, "call");
  if ((raw.flags | raw.reserved) != 0) throw Error(Status::unsupported, "call: unknown flags");
  require(raw.operation != 0, "call", "operation is not set");
  require(raw.batch_count >= 0, "call", "batch_count must not be negative");
  Call call{.operation = known(raw.operation, Operation::convolve, "call", "operation"),
            .accumulator = known(raw.accumulator, Type::int64, "call", "accumulator"),
            .batch_count = std::max<Index>(raw.batch_count, 1)};
  using enum Operation;
  const Operation operation = call.operation;
  if (!call.writes_b() && operation != scal) call.a = read_view(raw.a, "a", call.batch_count, Access::read);
  if (call.writes_b() || operation == dot || operation == mul || operation == mul2 || operation == hadamard ||
      operation == convolve) {
    call.b = read_view(raw.b, "b", call.batch_count, call.writes_b() ? Access::written : Access::read);
  }
  call.c = read_view(raw.c, "c", call.batch_count, Access::written);
  if (operation == reduce) call.reduction = known(raw.reduction, Reduction::index_of_min, "call", "reduction");
  if (operation == rot) std::copy_n(std::begin(raw.rotation), call.rotation.size(), call.rotation.begin());
  if (call.has_window()) call.window = read_window(raw.window);
  if (has_alpha(operation)) call.alpha = read_scalar(raw.alpha, "alpha", call);
  if (has_beta(operation)) call.beta = read_scalar(raw.beta, "beta", call);
  if (call.accumulator == computed_type(call.type())) call.accumulator = Type::none;

  check_shapes(call);
  check_output(call.c, "c", call);
  if (call.writes_b()) check_output(call.b, "b", call);
  if (reads_inputs(call) && !call.c.empty()) {
    require(call.a.data != nullptr, "a", "data is null");
    require(call.b.type == Type::none || call.b.data != nullptr, "b", "data is null");
  }
  if (!reads_inputs(call) && !call.writes_b()) call.a.batch_places = call.b.batch_places = nullptr;
  if (call.uses_device_memory() || raw.queue != nullptr) {
    const ballast_queue queue = check_queue(raw.queue);
    if (has_device_numbers(raw.queue)) read_numbers(queue, call);
  }
  call.queue = raw.queue;
  return call;
}

}  // namespace ballast
