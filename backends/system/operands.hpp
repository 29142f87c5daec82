// Views in the forms that Fortran's BLAS takes.
#pragma once

#include <optional>

#include "ballast/view.hpp"
#include "core/view_facts.hpp"

namespace ballast::system_blas {

struct Vector {
  void* data;  // the lowest address, whatever the sign of the increment
  Index increment;
};

struct Matrix {
  View stored;  // the view or its transpose: the one that lies column by column
  void* data;
  Index leading;
  char transpose;  // what turns the stored matrix into the view: 'N', 'T', 'C' or OpenBLAS's 'R'

  [[nodiscard]] char triangle() const { return stored.upper ? 'U' : 'L'; }
  [[nodiscard]] char diagonal() const { return stored.unit_diagonal ? 'U' : 'N'; }
  [[nodiscard]] Index band() const { return stored.upper ? stored.upper_band : stored.lower_band; }
};

// Whether it is a general column whose span a 32-bit index can cover.
bool is_column(const View& view);
// For a view that `is_column`. Conjugation is left to the caller.
Vector as_vector(const View& view);

// The view with no flag but 'N'.
std::optional<Matrix> as_plain(const View& view);
// The view with 'T', or with 'C' if it is conjugated.
std::optional<Matrix> as_transposed(const View& view);
// Either of those.
std::optional<Matrix> as_matrix(const View& view);
// A symmetric or Hermitian view, which equals its own transpose or adjoint, with 'N'.
std::optional<Matrix> as_mirrored(const View& view);

}  // namespace ballast::system_blas
