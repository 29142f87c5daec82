// The tests judge results with this small matrix class, which shares no code with the solvers or their probes.
#pragma once

#include <functional>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

class Dense {
 public:
  Dense(Index rows, Index cols, const std::function<Scalar(Index, Index)>& element);
  Dense(Index rows, Index cols) : rows_(rows), cols_(cols), elements_(rows * cols) {}
  static Dense identity(Index order);

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  Scalar& operator()(Index i, Index j) { return elements_.at(i + j * rows_); }
  const Scalar& operator()(Index i, Index j) const { return elements_.at(i + j * rows_); }

  // Elements beyond the matrix are zero.
  [[nodiscard]] Dense block(Range of_rows, Range of_cols) const;
  [[nodiscard]] Dense resized(Index new_rows, Index new_cols) const { return block({0, new_rows}, {0, new_cols}); }
  [[nodiscard]] Dense transposed() const;
  [[nodiscard]] Dense adjoint() const;
  [[nodiscard]] Dense upper() const;
  [[nodiscard]] Dense lower() const { return transposed().upper().transposed(); }
  [[nodiscard]] Dense with_unit_diagonal() const;
  // Returns a square matrix with this column on its diagonal.
  [[nodiscard]] Dense as_diagonal() const;
  // Returns the largest sum of magnitudes in a column, or NaN if there is a NaN.
  [[nodiscard]] long double norm() const;

  bool operator==(const Dense&) const = default;
  friend Dense operator*(const Dense& a, const Dense& b);
  friend Dense operator*(Scalar factor, const Dense& a);
  friend Dense operator+(const Dense& a, const Dense& b);
  friend Dense operator-(const Dense& a, const Dense& b) { return a + -1.0 * b; }

 private:
  Index rows_;
  Index cols_;
  std::vector<Scalar> elements_;
};

// These are the kinds of matrix that solvers have failed on.
enum class Kind { random, zero, identity, low_rank, zero_column, graded, clustered, band, huge, tiny, small_integers };
inline constexpr std::array all_kinds{Kind::random,      Kind::zero,   Kind::identity,      Kind::low_rank,
                                      Kind::zero_column, Kind::graded, Kind::clustered,     Kind::band,
                                      Kind::huge,        Kind::tiny,   Kind::small_integers};

// The elements are seeded, and real if `type` is.
Dense matrix_of(Kind kind, Type type, Index rows, Index cols);
Dense hermitian_of(Kind kind, Type type, Index order);
Dense definite_of(Type type, Index order);

}  // namespace ballast::test
