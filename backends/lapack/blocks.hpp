// These functions name the parts of a matrix in full storage.
#pragma once

#include "core/view_facts.hpp"

namespace ballast::lapack {

constexpr View adjoint(const View& a) { return a.transposed().conjugated(); }
constexpr View rows_of(const View& a, Range rows) { return a.block(rows, {0, a.cols}); }
constexpr View columns_of(const View& a, Range cols) { return a.block({0, a.rows}, cols); }
constexpr View whole(const View& a) { return columns_of(a, {0, a.cols}); }
constexpr View leading_square(const View& a) { return whole(a).diagonal_block({0, std::min(a.rows, a.cols)}); }

constexpr View diagonal_of(const View& a) {
  View diagonal = a.block({0, std::min(a.rows, a.cols)}, {0, 1});
  diagonal.row_stride += a.col_stride;
  return diagonal;
}

// Returns the general matrix `square` with the structure and triangle of `model`.
constexpr View shaped_like(View square, const View& model) {
  square.structure = model.structure;
  square.upper = model.upper;
  square.unit_diagonal = model.unit_diagonal;
  return square;
}

// These return a triangle of the leading square.
constexpr View lower_triangle(const View& a) {
  return shaped_like(leading_square(a), {.structure = Structure::triangular});
}
constexpr View unit_lower_triangle(const View& a) {
  return shaped_like(leading_square(a), {.structure = Structure::triangular, .unit_diagonal = true});
}
constexpr View upper_triangle(const View& a) { return lower_triangle(a.transposed()).transposed(); }
constexpr View lower_hermitian(const View& a) {
  return shaped_like(leading_square(a),
                     {.structure = is_complex(a.type) ? Structure::hermitian : Structure::symmetric});
}

// Returns the stored triangle of a structured matrix as a triangular one.
constexpr View triangle_of(const View& a) { return a.upper ? upper_triangle(a) : lower_triangle(a); }

// Returns that triangle without its diagonal, which is a triangle of one order less.
constexpr View strict_triangle_of(const View& a) {
  const Range first{0, std::max<Index>(a.rows - 1, 0)}, last{1, first.end + 1};
  return a.upper ? upper_triangle(a.block(first, last)) : lower_triangle(a.block(last, first));
}

// Returns the elements that a routine may read or write.
constexpr View stored_part(const View& a) {
  if (a.structure == Structure::general) return a;
  return a.unit_diagonal ? strict_triangle_of(a) : triangle_of(a);
}

// Returns L, where `factor` holds either L or its adjoint.
constexpr View cholesky_lower(const View& factor) {
  return factor.upper ? adjoint(triangle_of(factor)) : triangle_of(factor);
}

// Returns the real parts of a matrix, which for a real one are the matrix itself.
constexpr View real_parts(View a) {
  if (!is_complex(a.type)) return a;
  a.type = real_type(a.type);
  for (Index* count : {&a.offset, &a.row_stride, &a.col_stride}) *count *= 2;
  return a;
}

}  // namespace ballast::lapack
