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

// Holds a scalar argument, converted to the kernel's type `element`.
class Element {
 public:
  Element(Type type, Scalar value) {
    visit_type(computed_type(type), [&]<class T>(T) {
      const T converted = scalar_as<T>(value);
      std::memcpy(bytes_.data(), &converted, sizeof(T));
      size_ = sizeof(T);
    });
  }

 private:
  friend class Arguments;

  std::array<std::byte, sizeof(Scalar)> bytes_{};
  std::size_t size_ = 0;
};

// Packs the arguments of one launch without allocating. An argument is a View (only its buffer is passed), an Element,
// or a value that is laid out as the kernel declares it.
class Arguments {
 public:
  template <class First, class Second, class... Rest>
  Arguments(const First& first, const Second& second, const Rest&... rest) {
    append(first, second, rest...);
  }

  template <class... Values>
  void append(const Values&... values) {
    (add(values), ...);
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
    std::uint16_t size;
    bool is_buffer;
  };

  void add(const View& view) { add(&view.data, sizeof(view.data), sizeof(view.data), true); }
  void add(const Element& scalar) { add(scalar.bytes_.data(), sizeof(scalar.bytes_), scalar.size_, false); }
  template <class Value>
  void add(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value> && !std::is_same_v<Value, bool> && !std::is_pointer_v<Value>);
    add(&value, sizeof(Value), sizeof(Value), false);
  }

  // `copied` is a constant at each use, so the copy is a few instructions.
  [[gnu::always_inline]] void add(const void* value, std::size_t copied, std::size_t size, bool is_buffer) {
    if (count_ == slots_.size() || used_ + copied > bytes_.size()) refuse_more();
    slots_[count_++] = {static_cast<std::uint16_t>(used_), static_cast<std::uint16_t>(size), is_buffer};
    std::memcpy(&bytes_[used_], value, copied);
    used_ += size;
  }

  [[noreturn]] static void refuse_more() { throw Error(Status::failed, "a kernel has too many arguments"); }

  std::size_t count_ = 0;
  std::size_t used_ = 0;
  std::array<Slot, 16> slots_;
  std::array<std::byte, 448> bytes_;
};

struct Extents {
  Index x = 1;
  Index y = 1;
  Index z = 1;

  bool operator==(const Extents&) const = default;
};

// Describes one kernel launch as plain data.
struct Launch {
  Program program;
  std::string_view kernel;  // The name must be a string literal.
  Extents groups;           // This counts work-groups, not work-items. A launch with none is skipped.
  Extents group_size;       // Keep it fixed for a program, because PoCL compiles a kernel again for each size.
  Arguments arguments;
  // If this is not 0, the kernel finishes so many elements of an integer product, and adds those that it recomputes to
  // the plan's tally, which becomes one more argument.
  Index tallied_elements = 0;

  // Returns whether `view` is on the device and its buffer is one of the arguments.
  [[nodiscard]] bool takes(const View& view) const {
    for (std::size_t index = 0; view.memory == Memory::opencl && index < arguments.size(); ++index) {
      if (arguments.buffer(index) == view.data) return true;
    }
    return false;
  }
};

}  // namespace ballast::opencl
