// getrf: Toledo's recursive LU with partial pivoting.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/prober.hpp"
#include "backends/opencl/solvers/panels.hpp"

namespace ballast::opencl {
namespace {

class LuFactoring {
 public:
  LuFactoring(StageKernels& kernels, const View& a) : kernels_(kernels), a_(a) {}

  // Factors these columns from their diagonal down. Their rows are swapped across the whole matrix.
  void factor(Range cols) {
    if (cols.size() <= panels_.strip_at(cols.begin)) return factor_strip(cols);
    const Blocks& blocks = kernels_.blocks;
    const Index grain = cols.size() > blocks.strip && blocks.strip > 0 ? blocks.strip : blocks.tall_strip;
    const Range left{cols.begin, cols.begin + round_up(cols.size() / 2, grain)};
    const Range right{left.end, cols.end}, below{left.end, a_.rows};
    factor(left);
    // U12 = inverse(L11) A12, and A22 = A22 - L21 U12
    lapack::solve_left(on_, lapack::unit_lower_triangle(a_.block(left, left)), a_.block(left, right));
    lapack::multiply(on_, -1, a_.block(below, left), a_.block(left, right), 1, a_.block(below, right));
    factor(right);
  }

  [[nodiscard]] const View& pivots() const { return pivots_; }

 private:
  static constexpr Index candidate_bytes = 16;

  void factor_strip(Range cols) {
    const int width = panels_.width_at(cols.begin);
    if (width == 0) {
      eliminate_each_column(cols);
      return swap_rows(cols, {0, a_.cols}, 0);
    }
    panels_.factor(cols);
    swap_rows(cols, {0, cols.begin}, 0);
    swap_rows(cols, cols, width);
    swap_rows(cols, {cols.end, a_.cols}, 0);
  }

  void eliminate_each_column(Range cols) {
    const KernelView strip = in_kernel(a_.block({cols.begin, a_.rows}, cols));
    const auto [groups, share] = kernels_.share_out(strip.rows);
    for (Index j = -1; j < cols.size(); ++j) {
      kernels_.launch({SolverSource::lu, "eliminate_column"}, a_.type, {groups},
                      {a_, strip, View(candidates_), View(positions_), pivots(), as_int(cols.begin), as_int(j), share});
    }
  }

  // Makes the swaps of `strip` in `cols`. If those are the strip's own, `panel_width` says which they still lack.
  void swap_rows(Range strip, Range cols, int panel_width) {
    const int width =
        panel_width > 0 ? std::min(panel_width, KernelLimits::swapped_columns) : KernelLimits::swapped_columns;
    kernels_.launch({SolverSource::lu, "swap_rows"}, a_.type, {divide_up(cols.size(), width)},
                    {a_, in_kernel(a_.block({strip.begin, a_.rows}, cols)), pivots(), as_int(strip.begin),
                     as_int(strip.size()), width, panel_width});
  }

  StageKernels& kernels_;
  DevicePrimitives& on_ = kernels_.on;
  View a_;
  lapack::Temporary candidates_ = on_.allocate_bytes(2 * KernelLimits::most_groups * candidate_bytes);
  lapack::Temporary positions_ = on_.allocate_bytes(4 * a_.rows);
  lapack::Temporary pivots_ = on_.allocate(Type::int64, std::min(a_.rows, a_.cols), 1);
  Panels panels_{kernels_, SolverSource::lu_panel, a_, pivots_};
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
