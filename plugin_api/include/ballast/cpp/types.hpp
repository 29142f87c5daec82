// This header defines the types of the routines' arguments.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "ballast/ballast.h"
#include "ballast/view.hpp"

namespace ballast {

enum class Layout : ballast_layout { row_major = BALLAST_ROW_MAJOR, column_major = BALLAST_COLUMN_MAJOR };
enum class Op : ballast_op {
  none = BALLAST_NO_TRANSPOSE,
  transpose = BALLAST_TRANSPOSE,
  conjugate_transpose = BALLAST_CONJUGATE_TRANSPOSE,
  conjugate = BALLAST_CONJUGATE,  // This conjugates without transposing.
};
enum class Uplo : ballast_uplo { upper = BALLAST_UPPER, lower = BALLAST_LOWER };
enum class Diag : ballast_diag { non_unit = BALLAST_NON_UNIT, unit = BALLAST_UNIT };
enum class Side : ballast_side { left = BALLAST_LEFT, right = BALLAST_RIGHT };
enum class Vectors : ballast_vectors {
  none = BALLAST_NO_VECTORS,
  thin = BALLAST_THIN_VECTORS,
  all = BALLAST_ALL_VECTORS
};
enum class Norm : ballast_norm { one = BALLAST_ONE_NORM, infinity = BALLAST_INFINITY_NORM };
enum class Selection : ballast_selection {
  all = BALLAST_ALL_EIGENVALUES,
  in_interval = BALLAST_EIGENVALUES_IN_INTERVAL,
  by_index = BALLAST_EIGENVALUES_BY_INDEX,
};

// Points to the first element of an operand, in host memory or in an OpenCL buffer. A host pointer converts implicitly.
template <class T>
class Array {
 public:
  constexpr Array(T* elements) : place_{const_cast<std::remove_const_t<T>*>(elements), 0, BALLAST_MEMORY_HOST} {}
  // Points `offset` elements into a cl_mem.
  constexpr Array(_cl_mem* buffer, Index offset) : place_{buffer, offset, BALLAST_MEMORY_OPENCL} {}
  explicit constexpr Array(ballast_array place) : place_(place) {}
  template <class Mutable>
  requires std::same_as<const Mutable, T>
  constexpr Array(Array<Mutable> other) : place_(other.place()) {}

  // Returns the array that starts `elements` further on, as a pointer does.
  constexpr Array operator+(Index elements) const {
    return Array(ballast_array{place_.data, place_.offset + elements, place_.memory});
  }
  constexpr Array operator-(Index elements) const { return *this + -elements; }

  [[nodiscard]] constexpr ballast_array place() const { return place_; }
  // Returns a pointer to the first element, or null if the array is not in host memory.
  [[nodiscard]] constexpr T* host() const {
    if (place_.memory != BALLAST_MEMORY_HOST || place_.data == nullptr) return nullptr;
    return static_cast<T*>(place_.data) + place_.offset;
  }

 private:
  ballast_array place_;
};

namespace detail {

template <class T>
T* pointer_to(T*);
template <class T>
T* pointer_to(Array<T>);

// Each routine deduces one operand's type A, a pointer or an Array, and its other parameters follow from that.
template <class A>
using Stored = std::remove_pointer_t<decltype(pointer_to(std::declval<A>()))>;
template <class A>
using Value = std::remove_const_t<Stored<A>>;
// Scalars and sums have this type, which is float for the half types.
template <class A>
using Number = Computed<Value<A>>;
template <class A>
using RealValue = Real<Value<A>>;
template <class A>
using Input = Array<const Value<A>>;
template <class A>
using Output = Array<Value<A>>;

// This is the type of a scalar that must be real if the matrix is Hermitian, so that it stays Hermitian.
template <Structure structure, class A>
using Factor = std::conditional_t<structure == Structure::hermitian, RealValue<A>, Number<A>>;

// clang-format off
template <class A>
concept ReadableOrHalf = std::floating_point<RealValue<A>> && type_of<Value<A>> != Type::none;
template <class A>
concept WritableOrHalf = ReadableOrHalf<A> && !std::is_const_v<Stored<A>>;
template <class A>
concept Writable = WritableOrHalf<A> && (!is_half(type_of<Value<A>>));
template <class A>
concept Readable = ReadableOrHalf<A> && (!is_half(type_of<Value<A>>));
// clang-format on

}  // namespace detail
}  // namespace ballast
