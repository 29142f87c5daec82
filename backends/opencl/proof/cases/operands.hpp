// The self-check's host operands are filled and padded so that any stray read or write shows.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::opencl {

// This byte pads outputs. It forms ordinary numbers, which unlike NaN change when a kernel updates them.
inline constexpr std::byte guard_byte{0x40};
// This byte pads inputs and fills what must not be read. It forms a NaN in every type.
inline constexpr std::byte nan_byte{0xff};

enum class Role { input, output };

// Returns the value of element (i, j). A real operand takes its real part.
using Fill = std::function<Scalar(Index i, Index j)>;

// Owns the memory of a view that starts at position 0, with as much padding after the view as there is before it.
class Operand {
 public:
  Operand() = default;
  // Without a `fill`, the elements are NaN. So are a unit diagonal and a Hermitian diagonal's imaginary parts.
  Operand(const View& layout, Index batch_count, Role role, const Fill& fill);

  [[nodiscard]] View view();
  [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

  // Describes the first place where `actual`, padding included, differs from this operand by more than `tolerance`
  // units in the last place of its largest element.
  [[nodiscard]] std::optional<std::string> difference(std::span<const std::byte> actual, double tolerance) const;

 private:
  [[nodiscard]] std::string name_position(Index position) const;

  View layout_;
  Index batch_count_ = 1;
  std::vector<std::byte> bytes_;
};

}  // namespace ballast::opencl
