#include "tests/reference/dense_model.hpp"

#include <cmath>

#include <vector>

#include "core/types.hpp"

namespace ballast::test {
namespace {

bool in_triangle(const View& view, Index i, Index j) {
  return view.structure == Structure::general || (view.upper ? i <= j : i >= j);
}

Scalar element(const View& view, Index i, Index j) {
  const bool hermitian = view.structure == Structure::hermitian;
  if (i == j && view.unit_diagonal) return 1;
  if (!in_triangle(view, i, j) && view.structure != Structure::triangular) {
    return hermitian ? std::conj(element(view, j, i)) : element(view, j, i);
  }
  const auto place = place_of(view, i, j);
  const Scalar value = place ? load(view, *place) : 0;
  if (hermitian && i == j) return value.real();
  return view.conjugate ? std::conj(value) : value;
}

void assign(const View& view, Index i, Index j, Scalar value) {
  store(view, place_of(view, i, j).value(), view.structure == Structure::hermitian && i == j ? value.real() : value);
}

template <class Term>
Scalar sum_over(Index count, Term term) {
  Scalar sum = 0;
  for (Index l = 0; l < count; ++l) sum += term(l);
  return sum;
}

Scalar reduction_of(const View& a, Reduction reduction) {
  const auto size = [&](Index l) { return std::abs(element(a, l, 0).real()) + std::abs(element(a, l, 0).imag()); };
  if (reduction == Reduction::sum_of_magnitudes) return sum_over(a.rows, size);
  if (reduction == Reduction::euclidean_norm) {
    return std::sqrt(sum_over(a.rows, [&](Index l) { return std::norm(element(a, l, 0)); }).real());
  }
  if (reduction == Reduction::sum) return sum_over(a.rows, [&](Index l) { return element(a, l, 0); });
  const bool by_value = reduction == Reduction::index_of_max || reduction == Reduction::index_of_min;
  std::vector<double> keys(a.rows);
  for (Index l = 0; l < a.rows; ++l) keys[l] = by_value ? element(a, l, 0).real() : size(l);
  const bool largest = reduction == Reduction::index_of_max || reduction == Reduction::index_of_max_magnitude;
  return static_cast<double>(
      (largest ? std::max_element(keys.begin(), keys.end()) : std::min_element(keys.begin(), keys.end())) -
      keys.begin());
}

// The new c(i, j). Triangular operations rely on the order in which `run_item` visits the rows.
Scalar formula(const Call& call, Index i, Index j) {
  const auto &a = call.a, &b = call.b, &c = call.c;
  const auto old = [&] { return call.beta == 0.0 ? 0 : call.beta * element(c, i, j); };
  const auto prime = [&](Scalar x) { return c.structure == Structure::hermitian ? std::conj(x) : x; };
  const auto a_times = [&](const View& right) {
    return sum_over(a.cols, [&](Index l) { return element(a, i, l) * element(right, l, j); });
  };
  if (call.alpha == 0.0 && call.operation != Operation::scal) return old();
  switch (call.operation) {
    case Operation::copy: return element(a, i, j);
    case Operation::scal: return call.alpha * element(c, i, j);
    case Operation::hadamard: return call.alpha * element(a, i, j) * element(b, i, j) + old();
    case Operation::move:
    case Operation::axpy: return call.alpha * element(a, i, j) + old();
    case Operation::dot: return old() + sum_over(a.rows, [&](Index l) { return element(a, l, 0) * element(b, l, 0); });
    case Operation::reduce: return reduction_of(a, call.reduction);
    case Operation::mul: return call.alpha * a_times(b) + old();
    case Operation::mul2:
      return old() + sum_over(a.cols, [&](Index l) {
               return call.alpha * element(a, i, l) * prime(element(b, j, l)) +
                      prime(call.alpha) * element(b, i, l) * prime(element(a, j, l));
             });
    case Operation::trmul: return call.alpha * a_times(c);
    default: return element(c, i, j) + (call.alpha * element(c, i, j) - a_times(c)) / element(a, i, i);
  }
}

void run_item(const Call& call) {
  const auto &b = call.b, &c = call.c;
  const bool bottom_up = call.operation == (call.a.upper ? Operation::trsolve : Operation::trmul);
  const auto r = call.operation == Operation::swap ? std::array<double, 4>{0, 1, 1, 0} : call.rotation;
  for (Index j = 0; j < c.cols; ++j) {
    for (Index step = 0; step < c.rows; ++step) {
      const Index i = bottom_up ? c.rows - 1 - step : step;
      if (call.writes_b()) {
        const Scalar x = element(b, i, j), y = element(c, i, j);
        assign(b, i, j, r[0] * x + r[1] * y);
        assign(c, i, j, r[2] * x + r[3] * y);
      } else if (in_triangle(c, i, j)) {
        assign(c, i, j, formula(call, i, j));
      }
    }
  }
}

}  // namespace

std::optional<Index> place_of(const View& view, Index i, Index j) {
  const bool outside_band = view.storage == Storage::band && (i - j > view.lower_band || j - i > view.upper_band);
  if (!in_triangle(view, i, j) || outside_band) return std::nullopt;
  if (!view.packed()) return view.offset + i * view.row_stride + j * view.col_stride;
  const bool by_rows = view.storage == Storage::packed_rows;
  Index place = view.offset;
  for (Index rank = 0; rank < (by_rows ? i * view.rows + j : j * view.rows + i); ++rank) {
    const Index line = rank / view.rows, along = rank % view.rows;
    if (by_rows ? in_triangle(view, line, along) : in_triangle(view, along, line)) ++place;
  }
  return place;
}

Scalar load(const View& view, Index place) {
  if (view.type == Type::int64) return static_cast<double>(static_cast<Index*>(view.data)[place]);
  return visit_stored_type(view.type, [&]<class T>(T) { return Scalar(widened(static_cast<T*>(view.data)[place])); });
}

void store(const View& view, Index place, Scalar value) {
  if (view.type == Type::int64) {
    static_cast<Index*>(view.data)[place] = std::isnan(value.real()) ? -1 : static_cast<Index>(value.real());
  } else {
    visit_stored_type(view.type, [&]<class T>(T) { static_cast<T*>(view.data)[place] = scalar_as<T>(value); });
  }
}

void run_model(const Call& call) {
  Call item = call;
  for (Index index = 0; index < call.batch_count; ++index) {
    run_item(item);
    for (View* view : {&item.a, &item.b, &item.c}) view->offset += view->batch_stride;
  }
}

}  // namespace ballast::test
