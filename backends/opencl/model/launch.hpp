#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "backends/opencl/model/program.hpp"
#include "core/integers.hpp"
#include "core/types.hpp"

namespace ballast::opencl {

// One argument of a kernel: a buffer, or a value laid out as the kernel declares it.
class Argument {
 public:
  // Passes only the buffer of the view. Its offset and strides need arguments of their own.
  Argument(const View& view) : is_buffer_(true), size_(sizeof(view.data)) {
    std::memcpy(bytes_.data(), &view.data, size_);
  }

  template <class Value>
  requires(std::is_trivially_copyable_v<Value> && !std::is_same_v<Value, bool> && !std::is_pointer_v<Value>)
      Argument(const Value& value)
      : size_(sizeof(Value)) {
    static_assert(sizeof(Value) <= sizeof(bytes_));
    std::memcpy(bytes_.data(), &value, size_);
  }

  // A scalar, converted to the kernel's type `element`.
  static Argument element(Type type, Scalar value) {
    return visit_type(computed_type(type), [&]<class T>(T) { return Argument(scalar_as<T>(value)); });
  }

  [[nodiscard]] bool is_buffer() const { return is_buffer_; }
  [[nodiscard]] void* buffer() const {
    void* handle = nullptr;
    if (is_buffer_) std::memcpy(&handle, bytes_.data(), sizeof(handle));
    return handle;
  }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {bytes_.data(), size_}; }

 private:
  bool is_buffer_ = false;
  std::size_t size_;
  std::array<std::byte, 96> bytes_{};
};

using Arguments = boost::container::static_vector<Argument, 16>;

struct Extents {
  Index x = 1;
  Index y = 1;
  Index z = 1;

  bool operator==(const Extents&) const = default;
};

// One launch of a kernel, as plain data.
struct Launch {
  Program program;
  std::string_view kernel;  // The kernel's name, as a string literal.
  Extents groups;           // The number of work-groups. A launch of none is left out.
  Extents group_size;       // Keep it fixed for a program, because PoCL compiles a kernel again for each size.
  Arguments arguments;

  // Whether the buffer of a view on the device is among the arguments.
  [[nodiscard]] bool takes(const View& view) const {
    return view.memory == Memory::opencl && std::ranges::count(arguments, view.data, &Argument::buffer) > 0;
  }
};

}  // namespace ballast::opencl
