#include "tests/lapack/rig/stored.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "core/types.hpp"
#include "core/view_facts.hpp"

namespace ballast::test {
namespace {

constexpr std::byte unread{0xff};  // These bytes make a NaN in any precision.

template <class Visitor>
void visit_element_type(Type type, const Visitor& visitor) {
  type == Type::int64 ? visitor(Index{}) : visit_type(type, visitor);
}

}  // namespace

Stored::Stored(Type type, Place place, Index rows, Index cols) {
  const bool by_rows = cols != 1 && (place == Place::host_by_rows || place == Place::buffers_by_rows);
  view_ = by_rows ? dense_view(type, Memory::host, nullptr, cols, rows, cols + 3).transposed()
                  : dense_view(type, Memory::host, nullptr, rows, cols, rows + 3);
  view_.offset = 5;
  bytes_.assign(((rows + 3) * (cols + 3) + view_.offset) * bytes_of(type), unread);
  view_.data = bytes_.data();
  if (place == Place::host || place == Place::host_by_rows) return;
  buffer_.emplace(callers_device().context, bytes_.size(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes_.data());
  view_.memory = Memory::opencl;
  view_.data = buffer_->get();
}

Stored::Stored(Type type, Place place, const Dense& values, Structure structure, Part part, bool unit_diagonal)
    : Stored(type, place, values.rows(), values.cols()) {
  view_.structure = structure == Structure::hermitian && !is_complex(type) ? Structure::symmetric : structure;
  view_.upper = part == Part::upper;
  view_.unit_diagonal = unit_diagonal;
  visit_element_type(type, [&]<class T>(T) {
    for_each_stored(view_, [&](Index i, Index j) {
      T element = scalar_as<T>(values(i, j));
      if constexpr (is_complex(type_of<T>)) {
        if (i == j && is_hermitian(view_)) element.imag(NAN);
      }
      if (holds(i, j)) std::memcpy(&bytes_[view_.position(i, j) * sizeof(T)], &element, sizeof(T));
    });
  });
  if (buffer_) callers_queue().enqueue_write_buffer(*buffer_, 0, bytes_.size(), bytes_.data()).wait();
}

bool Stored::holds(Index i, Index j) const {
  return view_.stored_rows(j).contains(i) && !(i == j && view_.unit_diagonal);
}

Dense Stored::read() {
  if (buffer_) callers_queue().enqueue_read_buffer(*buffer_, 0, bytes_.size(), bytes_.data());
  Dense values(view_.rows, view_.cols);
  std::vector<std::byte> rest = bytes_;
  visit_element_type(view_.type, [&]<class T>(T element) {
    for_each_stored(view_, [&](Index i, Index j) {
      values(i, j) = 1;
      if (!holds(i, j)) return;
      std::byte* const address = &rest[view_.position(i, j) * sizeof(T)];
      std::memcpy(&element, address, sizeof(T));
      values(i, j) = {static_cast<double>(std::real(element)), static_cast<double>(std::imag(element))};
      std::fill_n(address, sizeof(T), unread);
    });
  });
  EXPECT_EQ(std::ranges::count(rest, unread), std::ssize(rest)) << "memory outside the operand has changed";
  return values;
}

}  // namespace ballast::test
