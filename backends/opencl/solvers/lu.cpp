// getrf: Toledo's recursive LU with partial pivoting.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/prober.hpp"
#include "backends/opencl/solvers/device_primitives.hpp"

namespace ballast::opencl {
namespace {

class LuFactoring {
 public:
  LuFactoring(StageKernels& kernels, const View& a) : kernels_(kernels), a_(a) {}

  // Factors these columns from their diagonal down. Their rows are swapped across the whole matrix.
  void factor(Range cols) {
    if (cols.size() <= kernels_.blocks.strip) return factor_strip(cols);
    const Range left{cols.begin, cols.begin + round_up(cols.size() / 2, kernels_.blocks.strip)};
    const Range right{left.end, cols.end}, below{left.end, a_.rows};
    factor(left);
    // U12 = inverse(L11) A12, and A22 = A22 - L21 U12
    lapack::solve_left(on_, lapack::unit_lower_triangle(a_.block(left, left)), a_.block(left, right));
    lapack::multiply(on_, -1, a_.block(below, left), a_.block(left, right), 1, a_.block(below, right));
    factor(right);
  }

  [[nodiscard]] const View& pivots() const { return pivots_; }

 private:
  static constexpr Index election_bytes = 2 * KernelLimits::most_groups * 16 + KernelLimits::strip * 4;

  void factor_strip(Range cols) {
    const View rows = lapack::rows_of(a_, {cols.begin, a_.rows});
    const KernelView strip = in_kernel(lapack::columns_of(rows, cols));
    const View &election = election_, &positions = positions_;
    const auto [groups, share] = kernels_.share_out(rows.rows);
    for (Index j = -1; j < cols.size(); ++j) {
      kernels_.launch("solvers/lu.cl", a_.type, "eliminate_column", {groups},
                      {a_, strip, election, positions, pivots(), as_int(cols.begin), as_int(j), share});
    }
    kernels_.launch("solvers/lu.cl", a_.type, "swap_rows", {divide_up(a_.cols, KernelLimits::swapped_columns)},
                    {a_, in_kernel(rows), election, positions, as_int(cols.size())});
  }

  StageKernels& kernels_;
  DevicePrimitives& on_ = kernels_.on;
  View a_;
  lapack::Temporary election_ = on_.allocate_bytes(election_bytes);
  lapack::Temporary positions_ = on_.allocate_bytes(4 * a_.rows);
  lapack::Temporary pivots_ = on_.allocate(Type::int64, std::min(a_.rows, a_.cols), 1);
};

}  // namespace

lapack::Indices DevicePrimitives::factor_lu(const View& a) {
  LuFactoring factoring(kernels(Stage::lu, a.type), a);
  factoring.factor({0, std::min(a.rows, a.cols)});
  lapack::solve_left(*this, lapack::unit_lower_triangle(a), lapack::columns_of(a, {a.rows, a.cols}));
  lapack::Indices pivots = download(factoring.pivots());
  for (Index row = 0; const Index pivot : pivots) {
    if (!Range{row++, a.rows}.contains(pivot)) throw lapack::WrongResult(Status::failed, "a pivot is out of range");
  }
  return pivots;
}

}  // namespace ballast::opencl
