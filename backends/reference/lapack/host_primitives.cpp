#include "backends/reference/lapack/host_primitives.hpp"

#include <new>
#include <numeric>

#include "backends/lapack/work.hpp"
#include "backends/reference/matrix.hpp"
#include "backends/reference/reference.hpp"
#include "core/integers.hpp"
#include "core/lapack_facts.hpp"
#include "core/layout.hpp"
#include "core/parallel_copy.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

// A part of this many rows keeps its sums in the first-level cache. The parts do not depend on the number of threads,
// so neither do the results.
constexpr Index rows_in_part = 128;

// Computes some rows of m x and |m| |x|. It walks the matrix in the order of its storage, in loops that vectorise.
template <class T, lapack::Power power>
class RowSums {
 public:
  using Number = LongSum<T>;

  RowSums(Range rows, std::span<const Number> x, std::span<const double> weights)
      : rows_(rows), x_(x), weights_(weights) {}

  void set(const Matrix<T>& m, lapack::Sums& sums) {
    add_stored(m);
    if (m.mirrored()) add_stored(Matrix<T>(primed(m, m)));
    for (Index i = rows_.begin; i < rows_.end; ++i) {
      const Index place = i - rows_.begin;
      if (!m.dense()) add(m(i, i), x_[i], weights_[i], values_[place], magnitudes_[place]);
      sums.values[i] = values_[place];
      sums.magnitudes[i] = magnitudes_[place];
    }
  }

 private:
  static void add(Number element, Number factor, double weight, Number& value, double& size) {
    value += times(element, factor);
    const Number weighted = element * weight;
    size +=
        power == lapack::Power::first ? magnitude(weighted) : std::real(times(conjugate_if(true, weighted), weighted));
  }

  // The diagonal of a structured matrix is left out.
  void add_stored(const Matrix<T>& m) {
    if (runs_along_rows(m)) {
      const Matrix<T> lines(m.transposed());
      for (Index i = rows_.begin; i < rows_.end; ++i) add_row(i, lines.column(i), lines.ordinary_rows(i), m.conjugate);
      return;
    }
    for (Index j = 0; j < m.cols; ++j) {
      // Each column's run is on a page of its own, which the processor does not foresee.
      constexpr Index columns_ahead = 4;
      if (j + columns_ahead < m.cols) prefetch(m.column(j + columns_ahead), own_rows(m, j + columns_ahead));
      add_column(j, m.column(j), own_rows(m, j), m.conjugate);
    }
  }

  [[nodiscard]] Range own_rows(const Matrix<T>& m, Index j) const {
    const Range stored = m.ordinary_rows(j);
    return {std::max(stored.begin, rows_.begin), std::min(stored.end, rows_.end)};
  }

  static void prefetch(Column<T> column, Range rows) {
    constexpr Index line = 64 / sizeof(T);
    for (Index i = rows.begin; i < rows.end; i += line) __builtin_prefetch(&column[i]);
  }

  void add_column(Index j, Column<T> column, Range rows, bool conjugate) {
    const Number factor = x_[j];
    const double weight = weights_[j];
    const Index first = rows_.begin;
    for (Index i = rows.begin; i < rows.end; ++i)
      add(conjugate_if(conjugate, column[i]), factor, weight, values_[i - first], magnitudes_[i - first]);
  }

  void add_row(Index i, Column<T> row, Range cols, bool conjugate) {
    constexpr Index lanes = 32;
    std::array<Number, lanes> values{};
    std::array<double, lanes> magnitudes{};
    for (Index first = cols.begin; first < cols.end; first += lanes) {
      for (Index lane = 0, count = std::min(lanes, cols.end - first); lane < count; ++lane) {
        const Index j = first + lane;
        add(conjugate_if(conjugate, row[j]), x_[j], weights_[j], values[lane], magnitudes[lane]);
      }
    }
    values_[i - rows_.begin] += std::reduce(values.begin(), values.end());
    magnitudes_[i - rows_.begin] += std::reduce(magnitudes.begin(), magnitudes.end());
  }

  Range rows_;
  std::span<const Number> x_;
  std::span<const double> weights_;
  std::array<Number, rows_in_part> values_{};
  std::array<double, rows_in_part> magnitudes_{};
};

}  // namespace

lapack::Temporary HostPrimitives::allocate(Type type, Index rows, Index cols) {
  const Index leading = std::max<Index>(rows, 1);
  const std::shared_ptr<void> memory(::operator new(leading* cols* bytes_of(type)),
                                     [](void* address) { ::operator delete(address); });
  return {dense_view(type, Memory::host, memory.get(), rows, cols, leading), memory};
}

void HostPrimitives::transfer(const View& from, const View& to) {
  if (from.empty()) return;
  if (threads_ != nullptr) return copy_in_parallel(from, to, *threads_);
  copy_stored(from, to, 1);
}

void HostPrimitives::run(const Call& call) { reference::run(call); }

lapack::Sums HostPrimitives::multiply(const View& m, const lapack::Sums& x, lapack::Power power) {
  lapack::Sums sums{lapack::Vector(m.rows), lapack::Values(m.rows)};
  visit_type(m.type, [&]<class T>(T) {
    std::vector<LongSum<T>> factors(x.values.size());
    std::ranges::transform(x.values, factors.begin(), scalar_as<LongSum<T>>);
    const auto multiply_part = [&](Index part) {
      const Range rows{part * rows_in_part, std::min((part + 1) * rows_in_part, m.rows)};
      using enum lapack::Power;
      if (power == first) return RowSums<T, first>(rows, factors, x.magnitudes).set(Matrix<T>(m), sums);
      RowSums<T, second>(rows, factors, x.magnitudes).set(Matrix<T>(m), sums);
    };
    const Index parts = divide_up(m.rows, rows_in_part);
    if (threads_ != nullptr) return threads_->for_each(parts, std::cref(multiply_part));
    for (Index part = 0; part < parts; ++part) multiply_part(part);
  });
  return sums;
}

void HostPrimitives::gather_rows(const View& from, std::span<const Index> rows, const View& to) {
  visit_type(to.type, [&]<class T>(T) {
    const Matrix<T> source(from), target(to);
    for_each_stored(to, [&](Index i, Index j) { target.column(j)[i] = source.column(j)[rows[i]]; });
  });
}

void HostPrimitives::run_lapack(const LapackCall& call) {
  if (uses_device_memory(call))
    throw Error(Status::unsupported, "{}: this backend takes no device buffers", summary(call));
  lapack::Work work = lapack::stage(*this, call);
  lapack::solve(*this, call, work);
  lapack::deliver(*this, call, work, Memory::host);
}

}  // namespace ballast::reference
