// A View describes a matrix operand without owning it: where its elements lie, and what structure it has. It is the C++
// counterpart of ballast_view, and plugin.h gives the meaning of each field.
#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "ballast/half.hpp"
#include "ballast/plugin.h"

namespace ballast {

using Index = std::int64_t;

enum class Type : std::uint32_t {
  none = 0,
  float32 = BALLAST_FLOAT32,
  float64 = BALLAST_FLOAT64,
  complex64 = BALLAST_COMPLEX64,
  complex128 = BALLAST_COMPLEX128,
  float16 = BALLAST_FLOAT16,
  bfloat16 = BALLAST_BFLOAT16,
  int64 = BALLAST_INT64,
};
enum class Memory : std::uint32_t { host = BALLAST_MEMORY_HOST, opencl = BALLAST_MEMORY_OPENCL };
enum class Storage : std::uint32_t {
  full = BALLAST_STORAGE_FULL,
  band = BALLAST_STORAGE_BAND,
  packed_columns = BALLAST_STORAGE_PACKED_COLUMNS,
  packed_rows = BALLAST_STORAGE_PACKED_ROWS,
};
enum class Structure : std::uint32_t {
  general = BALLAST_GENERAL,
  symmetric = BALLAST_SYMMETRIC,
  hermitian = BALLAST_HERMITIAN,
  triangular = BALLAST_TRIANGULAR,
};

template <class T>
inline constexpr Type type_of = Type::none;
template <>
inline constexpr Type type_of<float> = Type::float32;
template <>
inline constexpr Type type_of<double> = Type::float64;
template <>
inline constexpr Type type_of<std::complex<float>> = Type::complex64;
template <>
inline constexpr Type type_of<std::complex<double>> = Type::complex128;
template <>
inline constexpr Type type_of<Float16> = Type::float16;
template <>
inline constexpr Type type_of<BFloat16> = Type::bfloat16;
template <>
inline constexpr Type type_of<std::int64_t> = Type::int64;

constexpr bool is_complex(Type type) { return type == Type::complex64 || type == Type::complex128; }

constexpr bool is_half(Type type) { return type == Type::float16 || type == Type::bfloat16; }

// Returns the type in which arithmetic is done and scalars are given.
constexpr Type computed_type(Type type) { return is_half(type) ? Type::float32 : type; }
template <class T>
using Computed = std::conditional_t<is_half(type_of<T>), float, T>;

template <class T>
using Real = decltype(std::real(Computed<T>{}));

constexpr Type real_type(Type type) {
  if (!is_complex(type)) return type;
  return type == Type::complex64 ? Type::float32 : Type::float64;
}

constexpr Index bytes_of(Type type) {
  switch (type) {
    case Type::none: return 0;
    case Type::float16:
    case Type::bfloat16: return 2;
    case Type::float32: return 4;
    case Type::complex128: return 16;
    default: return 8;
  }
}

// Holds the indices from `begin` up to, but not including, `end`.
struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] constexpr Index size() const { return std::max<Index>(end - begin, 0); }
  [[nodiscard]] constexpr bool contains(Index i) const { return begin <= i && i < end; }
};

// Holds the caller's name for a routine or an argument, for messages. It never makes two calls differ.
struct CallersName {
  const char* text = nullptr;

  constexpr bool operator==(const CallersName& /*other*/) const { return true; }
};

struct View {
  Type type = Type::none;
  Memory memory = Memory::host;
  void* data = nullptr;
  Index offset = 0;
  Index rows = 0;
  Index cols = 0;
  Index row_stride = 0;
  Index col_stride = 0;
  Index batch_stride = 0;
  Storage storage = Storage::full;
  Index lower_band = 0;
  Index upper_band = 0;
  Structure structure = Structure::general;
  bool upper = false;
  bool unit_diagonal = false;
  bool conjugate = false;
  const Index* batch_places = nullptr;
  CallersName name{};

  constexpr bool operator==(const View&) const = default;

  [[nodiscard]] constexpr bool empty() const { return rows == 0 || cols == 0; }
  [[nodiscard]] constexpr bool packed() const {
    return storage == Storage::packed_columns || storage == Storage::packed_rows;
  }
  // Returns whether this is a general matrix in full storage, so that every element is stored.
  [[nodiscard]] constexpr bool dense() const { return storage == Storage::full && structure == Structure::general; }

  // Returns the position of stored element (i, j), counted in elements from `data`.
  [[nodiscard]] constexpr Index position(Index i, Index j) const {
    if (!packed()) return offset + i * row_stride + j * col_stride;
    if (storage == Storage::packed_rows) std::swap(i, j);
    const bool lines_grow = upper == (storage == Storage::packed_columns);
    return offset + i + (lines_grow ? j * (j + 1) : j * (2 * rows - j - 1)) / 2;
  }

  // Returns the rows of column j that are stored. They include the diagonal even if it is a unit diagonal.
  [[nodiscard]] constexpr Range stored_rows(Index j) const {
    Range range{0, rows};
    if (structure != Structure::general) range = upper ? Range{0, j + 1} : Range{j, rows};
    if (storage != Storage::band) return range;
    return {std::max(range.begin, j - upper_band), std::min(range.end, j + std::min(lower_band, rows) + 1)};
  }

  [[nodiscard]] constexpr View transposed() const {
    View view = *this;
    std::swap(view.rows, view.cols);
    std::swap(view.row_stride, view.col_stride);
    std::swap(view.lower_band, view.upper_band);
    view.upper = structure != Structure::general && !upper;
    if (packed()) view.storage = storage == Storage::packed_rows ? Storage::packed_columns : Storage::packed_rows;
    return view;
  }

  [[nodiscard]] constexpr View conjugated() const {
    View view = *this;
    view.conjugate = is_complex(type) && !conjugate;
    return view;
  }

  // Returns a submatrix as a general matrix. The view must be in full storage.
  [[nodiscard]] constexpr View block(Range row_range, Range col_range) const {
    View view = *this;
    view.offset = position(row_range.begin, col_range.begin);
    view.rows = row_range.size();
    view.cols = col_range.size();
    view.structure = Structure::general;
    view.upper = view.unit_diagonal = false;
    return view;
  }

  // Returns a square block on the diagonal, with the same structure. The view must be in full or band storage.
  [[nodiscard]] constexpr View diagonal_block(Range range) const {
    View view = *this;
    view.offset = position(range.begin, range.begin);
    view.rows = view.cols = range.size();
    return view;
  }

  [[nodiscard]] constexpr View batch_item(Index item) const {
    View view = *this;
    view.offset += (batch_places != nullptr ? batch_places[item] : item) * batch_stride;
    view.batch_places = nullptr;
    return view;
  }

  // Returns the part of a batch that starts at `item`.
  [[nodiscard]] constexpr View batch_from(Index item) const {
    if (batch_places == nullptr) return batch_item(item);
    View view = *this;
    view.batch_places += item;
    return view;
  }
};

constexpr ballast_view to_abi(const View& view) {
  const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0U; };
  return {.size = sizeof(ballast_view),
          .type = static_cast<std::uint32_t>(view.type),
          .memory = static_cast<std::uint32_t>(view.memory),
          .storage = static_cast<std::uint32_t>(view.storage),
          .structure = static_cast<std::uint32_t>(view.structure),
          .flags = flag(view.conjugate, BALLAST_VIEW_CONJUGATE) | flag(view.upper, BALLAST_VIEW_UPPER) |
                   flag(view.unit_diagonal, BALLAST_VIEW_UNIT_DIAGONAL),
          .data = view.data,
          .offset = view.offset,
          .rows = view.rows,
          .cols = view.cols,
          .row_stride = view.row_stride,
          .col_stride = view.col_stride,
          .lower_band = view.lower_band,
          .upper_band = view.upper_band,
          .batch_stride = view.batch_stride,
          .batch_places = view.batch_places};
}

}  // namespace ballast
