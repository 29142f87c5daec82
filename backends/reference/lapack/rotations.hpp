// The QR iteration for real tridiagonal and bidiagonal matrices, in double precision. Their norm must not be extreme.
#pragma once

#include <vector>

#include "ballast/view.hpp"

namespace ballast::reference {

// `beside` is next to the diagonal: on both sides of a tridiagonal matrix, and above it in a bidiagonal one.
struct Band {
  std::vector<double> diagonal;
  std::vector<double> beside;
};

// Holds a column-major matrix that starts as the identity. With order 0, it ignores what is done to it.
class Square {
 public:
  explicit Square(Index order);

  [[nodiscard]] Index order() const { return order_; }
  double operator()(Index i, Index j) const { return elements_[i + j * order_]; }

  // Sets columns x and y to c x + s y and c y - s x.
  void rotate(Index x, Index y, double c, double s);
  void negate(Index column);
  void swap(Index x, Index y);

 private:
  Index order_;
  std::vector<double> elements_;
};

// Leaves the eigenvalues on the diagonal in ascending order, and the eigenvectors in z.
void diagonalise_tridiagonal(Band& band, Square& z);

// Leaves the singular values on the diagonal in descending order. If `beside` is as long as the diagonal, the matrix
// has one more column than rows, and the last column of v spans its null space.
void diagonalise_bidiagonal(Band& band, Square& u, Square& v);

}  // namespace ballast::reference
