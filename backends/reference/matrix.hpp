// These types give access to the elements of a view in host memory.
#pragma once

#include <algorithm>

#include "backends/reference/arithmetic.hpp"
#include "ballast/view.hpp"
#include "core/view_facts.hpp"

namespace ballast::reference {

// Gives access to the stored elements of one column, indexed by row.
template <class T>
struct Column {
  T* data;
  Index offset;
  Index stride;

  T& operator[](Index i) const { return data[offset + i * stride]; }
};

template <class T>
class Matrix : public View {
 public:
  explicit Matrix(const View& view) : View(view) {}

  [[nodiscard]] bool hermitian() const { return is_hermitian(*this); }
  [[nodiscard]] bool mirrored() const { return is_mirrored(*this); }

  // The matrix must not be packed by rows, since its columns then have no constant stride. Transpose it first.
  [[nodiscard]] Column<T> column(Index j) const {
    return {static_cast<T*>(data), position(0, j), packed() ? 1 : row_stride};
  }

  // Returns the value of element (i, j), whether or not it is stored.
  T operator()(Index i, Index j) const {
    if (dense()) return conjugate_if(conjugate, stored(i, j));
    if (i == j && unit_diagonal) return 1;
    if (i == j && hermitian()) return std::real(stored(i, j));
    if (stored_rows(j).contains(i)) return conjugate_if(conjugate, stored(i, j));
    if (mirrored() && stored_rows(i).contains(j)) return conjugate_if(conjugate != hermitian(), stored(j, i));
    return 0;
  }

  void set(Index i, Index j, T value) const { stored(i, j) = i == j && hermitian() ? T(std::real(value)) : value; }

  // Returns the rows of column j that the structure allows to be non-zero. The zeros outside never enter a product.
  [[nodiscard]] Range nonzero_rows(Index j) const {
    const Range own = stored_rows(j);
    if (!mirrored()) return own;
    const Range mirror = transposed().stored_rows(j);
    return {std::min(own.begin, mirror.begin), std::max(own.end, mirror.end)};
  }

  // Returns the stored rows of column j, without the diagonal of a structured matrix.
  [[nodiscard]] Range ordinary_rows(Index j) const {
    const Range own = stored_rows(j);
    if (structure == Structure::general) return own;
    return upper ? Range{own.begin, j} : Range{j + 1, own.end};
  }

 private:
  [[nodiscard]] T& stored(Index i, Index j) const { return static_cast<T*>(data)[position(i, j)]; }
};

}  // namespace ballast::reference
