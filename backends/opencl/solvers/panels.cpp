#include "backends/opencl/solvers/panels.hpp"

#include <bit>

namespace ballast::opencl {
namespace {

// kernels/solvers/panel.cl explains the fields.
struct PanelStep {
  Index offset, leading;
  std::int32_t read, written, first, rows, steps, padding;
};

SolverKernel panel_kernel(SolverSource source, int width) {
  constexpr std::array<std::string_view, 3> lu{"eliminate_panel_2", "eliminate_panel_4", "eliminate_panel_8"},
      qr{"reflect_panel_2", "reflect_panel_4", "reflect_panel_8"};
  return {source, (source == SolverSource::lu_panel ? lu : qr).at(std::countr_zero(static_cast<unsigned>(width)) - 1),
          width};
}

}  // namespace

Panels::Panels(StageKernels& kernels, SolverSource source, const View& a, const View& results)
    : kernels_(kernels),
      source_(source),
      a_(a),
      results_(results),
      copies_(kernels.on.allocate(a.type, 2 * kernels.limits.panel_rows(1), 1)) {}

int Panels::width_at(Index column) const {
  const KernelLimits& limits = kernels_.limits;
  for (int width = limits.widest_panel; kernels_.blocks.strip > 0 && width >= KernelLimits::narrowest_panel;
       width /= 2) {
    if (a_.rows - column <= limits.panel_rows(width)) return width;
  }
  return 0;
}

void Panels::factor(Range cols) {
  const int width = width_at(cols.begin);
  const SolverKernel kernel = panel_kernel(source_, width);
  PanelStep step{.leading = a_.col_stride, .read = as_int(copies_.rows / 2)};
  const auto launch = [&](Index first, Index steps, Index groups) {
    step.offset = a_.position(first, first);
    step.first = as_int(first);
    step.rows = as_int(a_.rows - first);
    step.steps = as_int(steps);
    kernels_.launch(kernel, a_.type, {groups}, {a_, View(copies_), results_, step});
    std::swap(step.read, step.written);
  };
  launch(cols.begin, 0, std::min<Index>(width, cols.size()));
  for (Index first = cols.begin; first < cols.end; first += width)
    launch(first, std::min<Index>(width, cols.end - first), cols.end - first);
}

}  // namespace ballast::opencl
