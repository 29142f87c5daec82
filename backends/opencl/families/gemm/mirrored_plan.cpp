#include "backends/opencl/families/gemm/mirrored_plan.hpp"

#include "backends/opencl/families/gemm/launches.hpp"
#include "backends/opencl/model/plan.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl::gemm {
namespace {

// Returns a view with the size of `matrix`, of which only the squares of this side on the diagonal may be read.
View expanded_diagonal(const View& matrix, Index side, PlanBuilder& builder) {
  const Index order = matrix.rows;
  View diagonal = builder.scratch(matrix.type, side * (side + 1), divide_up(order, side));
  diagonal.rows = diagonal.cols = order;
  diagonal.col_stride = side;
  // The whole squares are one batch, and the last may be cut short.
  for (Index begin = 0, count = 0; begin < order; begin += count * side) {
    count = std::max<Index>((order - begin) / side, 1);
    const auto squares = [&](const View& view) {
      View first = view.diagonal_block({begin, std::min(begin + side, order)});
      first.batch_stride = count > 1 ? side * (view.row_stride + view.col_stride) : 0;
      return first;
    };
    builder.add({.operation = Operation::copy, .a = squares(matrix), .c = squares(diagonal), .batch_count = count});
  }
  return diagonal;
}

}  // namespace

void add_mirrored_launches(const Call& call, const Config& config, Way way, PlanBuilder& builder) {
  if (way.realigned) return add_launches(with_dense_factors(call, builder), config, way, builder);
  const bool is_b = is_mirrored(call.b);
  const View& matrix = is_b ? call.b : call.a;
  Grid grid = make_mirrored_grid(call, config, way, builder.device());
  // The slice that holds a tile's square of the diagonal has three products: before that square, after it, and on it.
  const Index count = grid.slices + 2;
  const View products = builder.scratch(call.type(), call.c.rows, call.c.cols, count);
  const auto launch = [&](const View& factor, Terms terms, Index first_product) {
    const Call part{.a = is_b ? call.a : factor, .b = is_b ? factor : call.b, .c = products.batch_item(first_product)};
    launch_tiles(part, config, grid, way, builder, {terms, is_b});
  };
  const View stored = matrix.block({0, matrix.rows}, {0, matrix.cols}), image = primed(stored, matrix);
  const bool is_stored_before = matrix.upper == is_b;
  // These two go first, so that the device is busy while the small launches are enqueued.
  launch(is_stored_before ? stored : image, Terms::before_diagonal, 0);
  launch(is_stored_before ? image : stored, Terms::after_diagonal, 1);
  grid.slices = 1;
  launch(expanded_diagonal(matrix, is_b ? grid.tile_n : grid.tile_m, builder), Terms::on_diagonal, count - 1);
  add_slices(call, products, count, builder);
}

Call with_dense_factors(Call call, PlanBuilder& builder) {
  for (View* factor : {&call.a, &call.b}) {
    if (!is_mirrored(*factor)) continue;
    const View expanded = builder.scratch(factor->type, factor->rows, factor->cols);
    builder.add({.operation = Operation::copy, .a = std::exchange(*factor, expanded), .c = expanded});
  }
  return call;
}

}  // namespace ballast::opencl::gemm
