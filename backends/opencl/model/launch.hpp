#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "backends/opencl/model/program.hpp"
#include "core/integers.hpp"
#include "core/types.hpp"

namespace ballast::opencl {

// One argument on its way into a list: a buffer, or a value laid out as the kernel declares it. It refers to a large
// value without copying it, so it must not outlive the expression that makes it.
class Argument {
 public:
  // Passes only the buffer of the view. Its offset and strides need arguments of their own.
  Argument(const View& view) : size_(sizeof(view.data)), is_buffer_(true) {
    std::memcpy(small_.data(), &view.data, sizeof(view.data));
  }

  template <class Value>
  requires(std::is_trivially_copyable_v<Value> && !std::is_same_v<Value, bool> && !std::is_pointer_v<Value>)
      Argument(const Value& value)
      : size_(sizeof(Value)) {
    static_assert(sizeof(Value) <= UINT8_MAX);
    if constexpr (sizeof(Value) <= sizeof(small_)) {
      std::memcpy(small_.data(), &value, sizeof(Value));
    } else {
      large_ = &value;
    }
  }

  // A scalar, converted to the kernel's type `element`.
  static Argument element(Type type, Scalar value) {
    return visit_type(computed_type(type), [&]<class T>(T) { return Argument(scalar_as<T>(value)); });
  }

 private:
  friend class Arguments;

  std::array<std::byte, 16> small_{};
  const void* large_ = nullptr;
  std::uint8_t size_;
  bool is_buffer_ = false;
};

// The arguments of one launch, packed without an allocation.
class Arguments {
 public:
  Arguments(std::initializer_list<Argument> arguments) { append(arguments); }

  void append(std::initializer_list<Argument> arguments) {
    for (const Argument& argument : arguments) {
      const std::size_t start = count_ == 0 ? 0 : slots_[count_ - 1].start + slots_[count_ - 1].size;
      if (start + argument.size_ + sizeof(argument.small_) > bytes_.size())
        throw Error(Status::failed, "a kernel has more than {} bytes of arguments", bytes_.size());
      slots_.at(count_++) = {static_cast<std::uint16_t>(start), argument.size_, argument.is_buffer_};
      if (argument.large_ != nullptr) {
        std::memcpy(&bytes_[start], argument.large_, argument.size_);
      } else {
        std::memcpy(&bytes_[start], argument.small_.data(), sizeof(argument.small_));
      }
    }
  }
  void pop_back() { --count_; }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::span<const std::byte> bytes(std::size_t index) const {
    return {&bytes_[slots_[index].start], slots_[index].size};
  }
  // Returns null for an argument that is a value.
  [[nodiscard]] void* buffer(std::size_t index) const {
    void* handle = nullptr;
    if (slots_[index].is_buffer) std::memcpy(&handle, &bytes_[slots_[index].start], sizeof(handle));
    return handle;
  }

 private:
  struct Slot {
    std::uint16_t start;
    std::uint8_t size;
    bool is_buffer;
  };

  std::size_t count_ = 0;
  std::array<Slot, 16> slots_;
  std::array<std::byte, 448> bytes_;
};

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
    for (std::size_t index = 0; view.memory == Memory::opencl && index < arguments.size(); ++index) {
      if (arguments.buffer(index) == view.data) return true;
    }
    return false;
  }
};

}  // namespace ballast::opencl
