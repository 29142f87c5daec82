#include "backends/reference/lapack/host_primitives.hpp"

#include <new>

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
constexpr Index rows_in_part = 256;

// Sets some rows of `sums`. It walks the matrix in the order of its storage.
template <class T, lapack::Power power>
void multiply_rows(const Matrix<T>& m, Range rows, const lapack::Sums& x, lapack::Sums& sums) {
  using Number = LongSum<T>;
  std::array<Number, rows_in_part> values{};
  std::array<double, rows_in_part> magnitudes{};
  const auto add = [&](Index i, Index j, Number element) {
    values[i - rows.begin] += times(element, scalar_as<Number>(x.values[j]));
    const Number weighted = element * x.magnitudes[j];
    magnitudes[i - rows.begin] += power == lapack::Power::first ? magnitude(weighted)
                                                                : std::real(weighted) * std::real(weighted) +
                                                                      std::imag(weighted) * std::imag(weighted);
  };
  // `part` is general or strictly triangular in effect, as the diagonal of a structured matrix is added apart.
  const auto add_stored = [&](const Matrix<T>& part) {
    if (runs_along_rows(part)) {
      const Matrix<T> lines(part.transposed());
      for (Index i = rows.begin; i < rows.end; ++i) {
        const Range cols = lines.ordinary_rows(i);
        const Column<T> line = lines.column(i);
        for (Index j = cols.begin; j < cols.end; ++j) add(i, j, conjugate_if(part.conjugate, line[j]));
      }
      return;
    }
    for (Index j = 0; j < part.cols; ++j) {
      const Range own = part.ordinary_rows(j);
      const Column<T> column = part.column(j);
      for (Index i = std::max(own.begin, rows.begin); i < std::min(own.end, rows.end); ++i)
        add(i, j, conjugate_if(part.conjugate, column[i]));
    }
  };
  add_stored(m);
  if (m.mirrored()) add_stored(Matrix<T>(primed(m, m)));
  for (Index i = rows.begin; i < rows.end; ++i) {
    if (!m.dense()) add(i, i, m(i, i));
    sums.values[i] = values[i - rows.begin];
    sums.magnitudes[i] = magnitudes[i - rows.begin];
  }
}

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
    const auto multiply_part = [&](Index part) {
      const Range rows{part * rows_in_part, std::min((part + 1) * rows_in_part, m.rows)};
      (power == lapack::Power::first ? multiply_rows<T, lapack::Power::first>
                                     : multiply_rows<T, lapack::Power::second>)(Matrix<T>(m), rows, x, sums);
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
