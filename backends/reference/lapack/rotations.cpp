#include "backends/reference/lapack/rotations.hpp"

#include <cmath>
#include <limits>

#include "core/error.hpp"

namespace ballast::reference {
namespace {

constexpr double unit_roundoff = std::numeric_limits<double>::epsilon() / 2;
// Anything smaller is negligible in a matrix whose norm is not extreme, and has a square that would underflow.
constexpr double negligible = 0x1p-480;
// A value takes two or three sweeps on average.
constexpr Index sweeps_per_value = 60;

// Turns (x, y) into (length, 0).
struct Givens {
  double length, c = 1, s = 0;

  Givens(double x, double y) : length(std::hypot(x, y)) {
    // A subnormal length has too few digits to divide by.
    if (length < negligible) x /= negligible, y /= negligible;
    if (const double scaled = std::hypot(x, y); scaled > 0) c = x / scaled, s = y / scaled;
  }

  void apply(double& x, double& y) const { y = c * y - s * std::exchange(x, c * x + s * y); }
};

// Returns the eigenvalue of the matrix (a b; b c) that is closer to c. This is Wilkinson's shift.
double shift_of(double a, double b, double c) {
  const double half = (a - c) / 2;
  return b == 0 ? c : c - b * (b / (half + std::copysign(std::hypot(half, b), half)));
}

// Calls `sweep` on the last block that has no negligible element beside its diagonal, until there is none.
template <class Sweep>
void iterate(Band& band, const Sweep& sweep) {
  auto& [d, e] = band;
  const auto splits_before = [&](Index i) {
    if (std::abs(e[i - 1]) <= unit_roundoff * (std::abs(d[i - 1]) + std::abs(d[i])) + negligible) e[i - 1] = 0;
    return e[i - 1] == 0;
  };
  Index sweeps_left = sweeps_per_value * std::ssize(d);
  for (Index last = std::ssize(d) - 1; last > 0;) {
    Index first = last;
    while (first > 0 && !splits_before(first)) --first;
    if (first == last) {
      --last;
    } else if (--sweeps_left < 0) {
      throw Error(Status::failed, "the QR iteration does not converge");
    } else {
      sweep(first, last);
    }
  }
}

template <class Before>
void sort_with_columns(std::vector<double>& values, const Before& before, Square& first, Square& second) {
  for (auto place = values.begin(); place != values.end(); ++place) {
    const auto best = std::min_element(place, values.end(), before);
    std::iter_swap(place, best);
    for (Square* square : {&first, &second}) square->swap(place - values.begin(), best - values.begin());
  }
}

// Clears e[column - 1], which is all that its column holds, by rotations from the right.
void clear_column(Band& band, Index first, Index column, Square& v) {
  auto& [d, e] = band;
  double stray = std::exchange(e[column - 1], 0);
  for (Index j = column - 1; j >= first; --j) {
    const Givens turn(d[j], stray);
    d[j] = turn.length;
    v.rotate(j, column, turn.c, turn.s);
    stray = 0;
    if (j > first) turn.apply(e[j - 1], stray);
  }
}

// Clears e[row], which is all that its row holds, by rotations from the left.
void clear_row(Band& band, Index row, Index last, Square& u) {
  auto& [d, e] = band;
  double stray = std::exchange(e[row], 0);
  for (Index i = row + 1; i <= last; ++i) {
    const Givens turn(d[i], stray);
    d[i] = turn.length;
    u.rotate(i, row, turn.c, turn.s);
    stray = 0;
    if (i < last) turn.apply(e[i], stray);
  }
}

// This is the step of Golub and Kahan: an implicit QR step on B' B.
void sweep_bidiagonal(Band& band, Index first, Index last, Square& u, Square& v) {
  auto& [d, e] = band;
  const double above = last - 1 > first ? e[last - 2] : 0;
  const double shift = shift_of(d[last - 1] * d[last - 1] + above * above, d[last - 1] * e[last - 1],
                                d[last] * d[last] + e[last - 1] * e[last - 1]);
  double lead = d[first] * d[first] - shift, stray = d[first] * e[first];
  for (Index i = first; i < last; ++i) {
    const Givens right(lead, stray);
    if (i > first) e[i - 1] = right.length;
    stray = 0;
    right.apply(d[i], e[i]);
    right.apply(stray, d[i + 1]);
    v.rotate(i, i + 1, right.c, right.s);

    const Givens left(d[i], stray);
    d[i] = left.length;
    stray = 0;
    left.apply(e[i], d[i + 1]);
    if (i + 1 < last) left.apply(stray, e[i + 1]);
    u.rotate(i, i + 1, left.c, left.s);
    lead = e[i];
  }
}

// The estimate is within a factor of the root of the block's order.
double estimate_least_value(const Band& band, Index first, Index last) {
  double running = std::abs(band.diagonal[first]), least = running;
  for (Index i = first; i < last; ++i) {
    running = std::abs(band.diagonal[i + 1]) * (running / (running + std::abs(band.beside[i])));
    least = std::min(least, running);
  }
  return least;
}

// This is the step of Demmel and Kahan. It subtracts nothing, so a tiny singular value keeps its digits.
void sweep_without_shift(Band& band, Index first, Index last, Square& u, Square& v) {
  auto& [d, e] = band;
  Givens right(1, 0), left(1, 0);
  for (Index i = first; i < last; ++i) {
    right = Givens(d[i] * right.c, e[i]);
    if (i > first) e[i - 1] = left.s * right.length;
    left = Givens(left.c * right.length, d[i + 1] * right.s);
    d[i] = left.length;
    v.rotate(i, i + 1, right.c, right.s);
    u.rotate(i, i + 1, left.c, left.s);
  }
  const double corner = d[last] * right.c;
  d[last] = corner * left.c;
  e[last - 1] = corner * left.s;
}

}  // namespace

Square::Square(Index order) : order_(order), elements_(order * order) {
  for (Index i = 0; i < order; ++i) elements_[i + i * order] = 1;
}

void Square::rotate(Index x, Index y, double c, double s) {
  for (Index i = 0; i < order_; ++i) {
    double &first = elements_[i + x * order_], &second = elements_[i + y * order_];
    second = c * second - s * std::exchange(first, c * first + s * second);
  }
}

void Square::negate(Index column) {
  for (Index i = 0; i < order_; ++i) elements_[i + column * order_] *= -1;
}

void Square::swap(Index x, Index y) {
  for (Index i = 0; i < order_; ++i) std::swap(elements_[i + x * order_], elements_[i + y * order_]);
}

void diagonalise_tridiagonal(Band& band, Square& z) {
  std::vector<double>&d = band.diagonal, &e = band.beside;
  iterate(band, [&](Index first, Index last) {
    double lead = d[first] - shift_of(d[last - 1], e[last - 1], d[last]), stray = e[first];
    for (Index i = first; i < last; ++i) {
      const Givens turn(lead, stray);
      if (i > first) e[i - 1] = turn.length;
      // Written as one amount that moves along the diagonal, the rotation keeps the trace.
      const double mixed = turn.s * (d[i + 1] - d[i]) + 2 * turn.c * e[i], moved = turn.s * mixed;
      d[i] += moved;
      d[i + 1] -= moved;
      lead = e[i] = turn.c * mixed - e[i];
      stray = 0;
      if (i + 1 < last) turn.apply(stray, e[i + 1]);
      z.rotate(i, i + 1, turn.c, turn.s);
    }
  });
  Square none(0);
  sort_with_columns(d, std::less(), z, none);
}

void diagonalise_bidiagonal(Band& band, Square& u, Square& v) {
  std::vector<double>&d = band.diagonal, &e = band.beside;
  if (e.size() == d.size()) clear_column(band, 0, std::ssize(d), v);
  Index unshifted_left = sweeps_per_value / 4 * std::ssize(d);
  iterate(band, [&](Index first, Index last) {
    double largest = std::abs(d[last]);
    for (Index i = first; i < last; ++i) largest = std::max({largest, std::abs(d[i]), std::abs(e[i])});
    // A shift would cost the least value half its digits or more. Sweeps without one may be slow, so they are rationed.
    const double least = estimate_least_value(band, first, last);
    if (least > negligible && least < 0x1p-26 * largest && --unshifted_left >= 0)
      return sweep_without_shift(band, first, last, u, v);
    // A zero on the diagonal would stall the sweeps, but it splits the block.
    for (Index i = last; i >= first; --i) {
      if (std::abs(d[i]) > unit_roundoff * largest) continue;
      d[i] = 0;
      return i == last ? clear_column(band, first, last, v) : clear_row(band, i, last, u);
    }
    sweep_bidiagonal(band, first, last, u, v);
  });
  for (Index i = 0; i < std::ssize(d); ++i) {
    if (d[i] < 0) u.negate(i);
    d[i] = std::abs(d[i]);
  }
  sort_with_columns(d, std::greater(), u, v);
}

}  // namespace ballast::reference
