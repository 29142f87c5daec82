#include "backends/opencl/model/route.hpp"

#include <algorithm>
#include <array>

#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

using tuning::Family;

Call without_inputs(const Call& call) {
  const Scalar beta = has_beta(call.operation) ? call.beta : 0;
  return {.operation = Operation::axpy,
          .c = call.c,
          .alpha = 0,
          .beta = beta,
          .batch_count = call.batch_count,
          .beta_times = call.beta_times};
}

// Treats matrices with no gaps between their columns as long vectors, which can use vector accesses more often.
void join_gapless_columns(Call& call) {
  const std::array views{&call.a, &call.b, &call.c};
  const auto is_gapless = [](const View* view) {
    return view->type == Type::none || (view->dense() && view->row_stride == 1 && view->col_stride == view->rows);
  };
  if (!std::ranges::all_of(views, is_gapless)) return;
  for (View* view : views) {
    view->rows *= view->cols;
    view->cols = std::min<Index>(view->cols, 1);
  }
}

bool suits_gemm_as_output(const View& c) { return c.row_stride == 1 && c.col_stride > 0; }

// Returns whether a symmetric or Hermitian factor has too few uses to repay an expanded copy. A small one would not
// repay the build of a kernel that reads it where it lies.
bool stays_unexpanded(const Call& call) {
  const Index order = call.a.cols, others = is_mirrored(call.a) ? call.c.cols : call.c.rows;
  return may_stay_unexpanded(call) && order >= 1024 && others <= 1024;
}

Family product_family(const Call& call) {
  const View& c = call.c;
  if (c.cols == 1 && c.structure == Structure::general) return Family::matrix_vector;
  if (call.a.cols == 1 || c.packed() || c.cols == 1) return Family::rank_update;
  const bool ready = suits_gemm(call.a) && suits_gemm(call.b) && suits_gemm_as_output(c);
  return ready || stays_unexpanded(call) ? Family::gemm : Family::pack;
}

Family family_of(const Call& call) {
  using enum Operation;
  switch (call.operation) {
    case dot:
    case reduce: return Family::reduce;
    case trmul:
    case trsolve: return Family::block_solve;
    case mul: return product_family(call);
    case mul2: return Family::rank_update;
    case convolve: return Family::gemm;
    case move:
    case unfold:
    case fold: return Family::pack;
    case copy: return call.c.cols > 1 || converts(call) ? Family::pack : Family::map;
    case axpy: return transposes_input(call) && !call.has_device_numbers() ? Family::pack : Family::map;
    default: return Family::map;
  }
}

}  // namespace

bool suits_gemm(const View& input) { return input.dense() && std::min(input.row_stride, input.col_stride) == 1; }

// A half type's matrix units may need a copy in any case.
bool may_stay_unexpanded(const Call& call) {
  if (call.operation != Operation::mul || is_mirrored(call.a) == is_mirrored(call.b) || call.batch_count > 1)
    return false;
  const View &matrix = is_mirrored(call.a) ? call.a : call.b, &other = is_mirrored(call.a) ? call.b : call.a;
  return !is_half(call.type()) && matrix.storage == Storage::full && suits_gemm(matrix.block({0, 1}, {0, 1})) &&
         suits_gemm(other) && call.c.dense() && suits_gemm_as_output(call.c);
}

RoutedCall route(const Call& call) {
  const bool scales_only = has_alpha(call.operation) && call.operation != Operation::scal && !reads_inputs(call);
  RoutedCall routed{Family::map, scales_only ? without_inputs(call) : call};
  const bool may_transpose =
      !is_reduction(call.operation) && !applies_triangle(routed.call.operation) && !call.has_window();
  if (may_transpose && runs_along_rows(call.c)) routed.call = transposed(routed.call);
  routed.family = family_of(routed.call);
  if (routed.family == Family::map && routed.call.operation != Operation::copy) join_gapless_columns(routed.call);
  return routed;
}

}  // namespace ballast::opencl
