// NumPy calls an array a stack of matrices: the last two axes are those of each matrix, and the others count them.
#pragma once

#include <cstdint>
#include <vector>

#include "ballast/view.hpp"

namespace ballast::python {

using Shape = std::vector<Index>;

// Says which elements of each matrix an operand has.
enum class Part : std::uint8_t { all, lower_hermitian, upper_hermitian, lower_triangle };

class Stack {
 public:
  // Makes an operand that is not given.
  Stack() = default;
  // `data` is a host address or a cl_mem. The offset and the strides count elements.
  Stack(Type type, Memory memory, std::uintptr_t data, Index offset, Shape shape, Shape strides, Part part);

  // Returns the matrix that is `place` elements after the first.
  [[nodiscard]] View matrix(Index place = 0) const;
  // Returns the place of each matrix, in C order, once the stack is broadcast to `shape`.
  [[nodiscard]] std::vector<Index> places(const Shape& shape) const;

 private:
  View first_;
  Shape shape_, strides_;  // These leave out the last two axes.
};

}  // namespace ballast::python
