#include "backends/opencl/model/route.hpp"

#include <algorithm>
#include <array>

#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

using tuning::Family;

Call without_inputs(const Call& call) {
  const Scalar beta = has_beta(call.operation) ? call.beta : 0;
  return {.operation = Operation::axpy, .c = call.c, .alpha = 0, .beta = beta, .batch_count = call.batch_count};
}

// Matrices whose columns follow one another without a gap are one long vector, which wide accesses suit more often.
RoutedCall on_map(Call call) {
  const std::array views{&call.a, &call.b, &call.c};
  const auto is_gapless = [](const View* view) {
    return view->type == Type::none || (view->dense() && view->row_stride == 1 && view->col_stride == view->rows);
  };
  if (std::ranges::all_of(views, is_gapless)) {
    for (View* view : views) {
      view->rows *= view->cols;
      view->cols = std::min<Index>(view->cols, 1);
    }
  }
  return {Family::map, call};
}

Family product_family(const Call& call) {
  const View& c = call.c;
  if (c.cols == 1 && c.structure == Structure::general) return Family::matrix_vector;
  if (call.a.cols == 1 || c.packed() || c.cols == 1) return Family::rank_update;
  const bool ready = suits_gemm(call.a) && suits_gemm(call.b) && c.row_stride == 1 && c.col_stride > 0;
  return ready ? Family::gemm : Family::pack;
}

}  // namespace

bool suits_gemm(const View& input) { return input.dense() && std::min(input.row_stride, input.col_stride) == 1; }

RoutedCall route(const Call& call) {
  using enum Operation;
  if (is_reduction(call.operation)) return {Family::reduce, call};
  const bool scales_only = has_alpha(call.operation) && call.operation != scal && !reads_inputs(call);
  Call routed = scales_only ? without_inputs(call) : call;
  if (applies_triangle(routed.operation)) return {Family::block_solve, routed};
  if (runs_along_rows(routed.c)) routed = transposed(routed);
  switch (routed.operation) {
    case mul: return {product_family(routed), routed};
    case mul2: return {Family::rank_update, routed};
    case move: return {Family::pack, routed};
    case copy: return {routed.c.cols > 1 ? Family::pack : Family::map, routed};
    case axpy: return transposes_input(routed) ? RoutedCall{Family::pack, routed} : on_map(routed);
    default: return on_map(routed);
  }
}

}  // namespace ballast::opencl
