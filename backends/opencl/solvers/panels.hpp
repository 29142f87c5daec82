// LU and QR factor a strip by panels that fit a work-group's registers. kernels/solvers/panel.cl has the method.
#pragma once

#include "backends/opencl/solvers/device_primitives.hpp"

namespace ballast::opencl {

class Panels {
 public:
  // `source` is `lu_panel` or `qr_panel`, and `results` receives the pivots or tau.
  Panels(StageKernels& kernels, SolverSource source, const View& a, const View& results);

  // Returns the width of the panels for a strip that starts at this column, or 0 if it is too tall for any.
  [[nodiscard]] int width_at(Index column) const;
  // Returns how many columns a strip that starts there may have.
  [[nodiscard]] Index strip_at(Index column) const {
    return width_at(column) > 0 ? kernels_.blocks.strip : kernels_.blocks.tall_strip;
  }
  // Factors these columns from their diagonal down.
  void factor(Range cols);

 private:
  StageKernels& kernels_;
  SolverSource source_;
  View a_, results_;
  lapack::Temporary copies_;
};

}  // namespace ballast::opencl
