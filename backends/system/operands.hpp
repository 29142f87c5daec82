// These functions convert views to the arguments that the Fortran BLAS takes.
#pragma once

#include <optional>

#include "ballast/view.hpp"
#include "core/view_facts.hpp"

namespace ballast::system_blas {

struct Vector {
  void* data;  // This is the lowest address, whatever the sign of the increment.
  Index increment;
};

struct Matrix {
  View stored;  // This is the view or its transpose, whichever is column-major.
  void* data;
  Index leading;
  char transpose;  // This flag turns the stored matrix into the view: 'N', 'T', 'C' or OpenBLAS's 'R'.

  [[nodiscard]] char triangle() const { return stored.upper ? 'U' : 'L'; }
  [[nodiscard]] char diagonal() const { return stored.unit_diagonal ? 'U' : 'N'; }
  [[nodiscard]] Index band() const { return stored.upper ? stored.upper_band : stored.lower_band; }
};

// Returns whether the view is a general column whose span a 32-bit index can cover.
bool is_column(const View& view);
// The view must satisfy `is_column`. Conjugation is left to the caller.
Vector as_vector(const View& view);

// Expresses the view with the flag 'N', if possible.
std::optional<Matrix> as_plain(const View& view);
// Expresses the view with 'T', or with 'C' if it is conjugated.
std::optional<Matrix> as_transposed(const View& view);
// Tries `as_plain`, then `as_transposed`.
std::optional<Matrix> as_matrix(const View& view);
// Expresses a symmetric or Hermitian view with 'N', using the fact that it equals its own transpose or adjoint.
std::optional<Matrix> as_mirrored(const View& view);

}  // namespace ballast::system_blas
