// Call is the C++ counterpart of the descriptor ballast_call. plugin.h gives the meaning of each field.
#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>

#include "ballast/plugin.h"
#include "ballast/view.hpp"

namespace ballast {

enum class Status : ballast_status {
  done = BALLAST_DONE,
  invalid = BALLAST_INVALID,
  unsupported = BALLAST_UNSUPPORTED,
  failed = BALLAST_FAILED,
  output_lost = BALLAST_OUTPUT_LOST,
  refused = BALLAST_REFUSED,
  finished_on_cpu = BALLAST_FINISHED_ON_CPU,
};

enum class Operation : std::uint32_t {
  copy = BALLAST_COPY,
  swap = BALLAST_SWAP,
  scal = BALLAST_SCAL,
  axpy = BALLAST_AXPY,
  rot = BALLAST_ROT,
  dot = BALLAST_DOT,
  reduce = BALLAST_REDUCE,
  mul = BALLAST_MUL,
  mul2 = BALLAST_MUL2,
  trmul = BALLAST_TRMUL,
  trsolve = BALLAST_TRSOLVE,
  hadamard = BALLAST_HADAMARD,
  move = BALLAST_MOVE,
  unfold = BALLAST_UNFOLD,
  fold = BALLAST_FOLD,
  convolve = BALLAST_CONVOLVE,
};

enum class Reduction : std::uint32_t {
  none = 0,
  sum_of_magnitudes = BALLAST_SUM_OF_MAGNITUDES,
  euclidean_norm = BALLAST_EUCLIDEAN_NORM,
  index_of_max_magnitude = BALLAST_INDEX_OF_MAX_MAGNITUDE,
  sum = BALLAST_SUM,
  index_of_min_magnitude = BALLAST_INDEX_OF_MIN_MAGNITUDE,
  index_of_max = BALLAST_INDEX_OF_MAX,
  index_of_min = BALLAST_INDEX_OF_MIN,
};

constexpr bool gives_index(Reduction reduction) {
  using enum Reduction;
  return reduction != none && reduction != sum && reduction != sum_of_magnitudes && reduction != euclidean_norm;
}

using Scalar = std::complex<double>;

using WindowAxis = ballast_axis;
using Window = ballast_window;

// No number of a WindowAxis may exceed this, so that their products cannot overflow.
inline constexpr Index longest_axis = Index{1} << 29;

constexpr bool is_valid(const WindowAxis& axis) {
  return std::min(axis.extent, axis.kernel) >= 1 && std::min({axis.pad, axis.stride, axis.dilation}) >= 0 &&
         std::max({axis.extent, axis.kernel, axis.pad, axis.stride, axis.dilation}) <= longest_axis;
}

// Returns how many positions the window takes along a valid axis, which is the extent of a convolution's result.
constexpr Index positions_along(const WindowAxis& axis) {
  const Index room = axis.extent + 2 * axis.pad - std::max<Index>(axis.dilation, 1) * (axis.kernel - 1) - 1;
  return 1 + std::max<Index>(room, 0) / std::max<Index>(axis.stride, 1);
}
constexpr Index positions_of(const Window& window) {
  return positions_along(window.height) * positions_along(window.width);
}
constexpr Index pixels_of(const Window& window) { return window.height.extent * window.width.extent; }
constexpr Index taps_of(const Window& window) { return window.height.kernel * window.width.kernel; }

// Names a number in a device buffer, or none.
struct DeviceNumber {
  Type type = Type::none;
  void* buffer = nullptr;
  Index offset = 0;

  constexpr bool operator==(const DeviceNumber&) const = default;
  explicit constexpr operator bool() const { return type != Type::none; }
};

constexpr bool has_device_numbers(const ballast_queue* queue) {
  return queue != nullptr && queue->size >= offsetof(ballast_queue, beta_times) + sizeof(ballast_number) &&
         (queue->alpha_times.type | queue->beta_times.type) != 0;
}

// Says which scalars are arguments of a routine. A queue's numbers multiply only those.
enum class Scalars : std::uint8_t { both, alpha, none };

// An operand that the operation does not use has Type::none.
struct Call {
  Operation operation = Operation::mul;
  View a{};
  View b{};
  View c{};
  Scalar alpha = 1;
  Scalar beta = 0;
  std::array<double, 4> rotation{};
  Reduction reduction = Reduction::none;
  Type accumulator = Type::none;
  Index batch_count = 1;
  const ballast_queue* queue = nullptr;
  // A backend fills these in from the queue, which alone carries them across the ABI.
  DeviceNumber alpha_times{};
  DeviceNumber beta_times{};
  Window window{};
  CallersName name{};
  Scalars given = Scalars::both;

  // Returns the precision in the routine's name, such as the s of isamax.
  [[nodiscard]] constexpr Type type() const { return a.type == Type::none ? c.type : a.type; }
  [[nodiscard]] constexpr bool writes_b() const { return operation == Operation::swap || operation == Operation::rot; }
  [[nodiscard]] constexpr bool has_window() const { return operation >= Operation::unfold; }
  [[nodiscard]] constexpr bool has_device_numbers() const { return alpha_times || beta_times; }
  [[nodiscard]] constexpr bool uses_device_memory() const {
    return a.memory != Memory::host || b.memory != Memory::host || c.memory != Memory::host || has_device_numbers();
  }
};

// Converts a Call to a ballast_call. The descriptor points into this object, so it is valid only while the object
// lives.
class AbiCall {
 public:
  // A backend of an older minor version gets structs of the size that it knows, unless the call needs more.
  explicit constexpr AbiCall(const Call& call, std::uint16_t abi_minor = BALLAST_ABI_MINOR)
      : a_(to_abi(call.a)),
        b_(to_abi(call.b)),
        c_(to_abi(call.c)),
        call_{.size = sizeof(ballast_call),
              .operation = static_cast<std::uint32_t>(call.operation),
              .flags = 0,
              .reduction = static_cast<std::uint32_t>(call.reduction),
              .accumulator = static_cast<std::uint32_t>(call.accumulator),
              .reserved = 0,
              .a = call.a.type == Type::none ? nullptr : &a_,
              .b = call.b.type == Type::none ? nullptr : &b_,
              .c = &c_,
              .queue = call.queue,
              .alpha = {call.alpha.real(), call.alpha.imag()},
              .beta = {call.beta.real(), call.beta.imag()},
              .rotation = {call.rotation[0], call.rotation[1], call.rotation[2], call.rotation[3]},
              .batch_count = call.batch_count,
              .window = nullptr},
        given_(call.given) {
    set_queue(call.queue);
    if (call.has_window()) call_.window = &(window_ = call.window);
    if (abi_minor >= 2) return;
    // An older backend may not look at a queue's size, but it must refuse a flag that it does not know.
    if (has_device_numbers(call_.queue)) call_.flags = ~0U;
    if (!call.has_window()) call_.size = offsetof(ballast_call, window);
    if (const ballast_queue* queue = call_.queue; queue != nullptr && queue->size == sizeof(ballast_queue)) {
      queue_ = *queue;
      queue_.size = offsetof(ballast_queue, alpha_times);
      call_.queue = &queue_;
    }
    if (abi_minor == 1) return;
    for (ballast_view* view : {&a_, &b_, &c_}) {
      if (view->batch_places == nullptr) view->size = offsetof(ballast_view, batch_places);
    }
  }
  AbiCall(const AbiCall&) = delete;
  AbiCall& operator=(const AbiCall&) = delete;

  constexpr void set_queue(const ballast_queue* queue) {
    call_.queue = queue;
    if (given_ == Scalars::both || !has_device_numbers(queue) || queue->size != sizeof(ballast_queue)) return;
    call_.queue = &(queue_ = *queue);
    queue_.beta_times = {};
    if (given_ == Scalars::none) queue_.alpha_times = {};
  }
  [[nodiscard]] constexpr const ballast_call* get() const { return &call_; }

 private:
  ballast_view a_;
  ballast_view b_;
  ballast_view c_;
  ballast_call call_;
  Scalars given_;
  // These are set only where the descriptor points to them.
  ballast_window window_;
  ballast_queue queue_;
};

}  // namespace ballast
