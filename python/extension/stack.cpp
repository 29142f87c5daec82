#include "stack.hpp"

#include <stdexcept>

namespace ballast::python {
namespace {

Structure structure_of(Part part) {
  if (part == Part::all) return Structure::general;
  return part == Part::lower_triangle ? Structure::triangular : Structure::hermitian;
}

}  // namespace

Stack::Stack(Type type, Memory memory, std::uintptr_t data, Index offset, Shape shape, Shape strides, Part part)
    : shape_(std::move(shape)), strides_(std::move(strides)) {
  if (shape_.size() < 2 || strides_.size() != shape_.size())
    throw std::invalid_argument("a stack needs at least two axes, and a stride for each");
  const std::size_t row = shape_.size() - 2, col = row + 1;
  // NumPy gives an axis of length 1 any stride, which would hide the layout.
  const auto stride = [&](std::size_t axis) { return shape_[axis] > 1 ? strides_[axis] : 1; };
  first_ = {.type = type,
            .memory = memory,
            .data = reinterpret_cast<void*>(data),
            .offset = offset,
            .rows = shape_[row],
            .cols = shape_[col],
            .row_stride = stride(row),
            .col_stride = stride(col),
            .structure = structure_of(part),
            .upper = part == Part::upper_hermitian};
  shape_.resize(row);
  strides_.resize(row);
}

View Stack::matrix(Index place) const {
  View view = first_;
  view.offset += place;
  return view;
}

std::vector<Index> Stack::places(const Shape& shape) const {
  if (shape_.size() > shape.size()) throw std::invalid_argument("a stack has more axes than the call");
  const std::size_t added_axes = shape.size() - shape_.size();
  std::vector<Index> places{0};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const bool is_repeated = axis < added_axes || shape_[axis - added_axes] == 1;
    if (!is_repeated && shape_[axis - added_axes] != shape[axis])
      throw std::invalid_argument("a stack cannot be broadcast to the shape of the call");
    const Index stride = is_repeated ? 0 : strides_[axis - added_axes];
    std::vector<Index> finer;
    finer.reserve(places.size() * shape[axis]);
    for (const Index place : places) {
      for (Index step = 0; step < shape[axis]; ++step) finer.push_back(place + step * stride);
    }
    places = std::move(finer);
  }
  return places;
}

}  // namespace ballast::python
