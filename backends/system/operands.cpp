#include "backends/system/operands.hpp"

#include <limits>

#include "core/call_facts.hpp"

namespace ballast::system_blas {
namespace {

// Libraries index vectors and packed matrices with their own integer type, which may have 32 bits.
bool has_short_span(const View& view) { return footprint(view).size() <= std::numeric_limits<std::int32_t>::max(); }

std::optional<Matrix> by_columns(const View& view, char transpose) {
  Matrix matrix{view, host_address(view, view.offset - view.upper_band), 1, transpose};
  if (view.packed()) {
    return view.storage == Storage::packed_columns && has_short_span(view) ? std::optional(matrix) : std::nullopt;
  }
  const bool band = view.storage == Storage::band;
  const Index least = band ? view.lower_band + view.upper_band + 1 : std::max<Index>(view.rows, 1);
  matrix.leading = view.cols > 1 ? view.col_stride + (band ? 1 : 0) : least;
  const bool contiguous = view.row_stride == 1 || (view.rows <= 1 && !band);
  return contiguous && matrix.leading >= least ? std::optional(matrix) : std::nullopt;
}

}  // namespace

bool is_column(const View& view) { return view.dense() && view.cols == 1 && has_short_span(view); }

Vector as_vector(const View& view) {
  return {host_address(view, footprint(view).begin), view.rows > 1 ? view.row_stride : 1};
}

std::optional<Matrix> as_plain(const View& view) { return view.conjugate ? std::nullopt : by_columns(view, 'N'); }

std::optional<Matrix> as_transposed(const View& view) {
  return by_columns(view.transposed(), view.conjugate ? 'C' : 'T');
}

std::optional<Matrix> as_matrix(const View& view) {
  const auto plain = as_plain(view);
  return plain ? plain : as_transposed(view);
}

std::optional<Matrix> as_mirrored(const View& view) {
  const auto plain = as_plain(view);
  return plain ? plain : as_plain(primed(view, view));
}

}  // namespace ballast::system_blas
