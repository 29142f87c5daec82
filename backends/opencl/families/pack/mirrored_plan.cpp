#include "backends/opencl/families/pack/mirrored_plan.hpp"

#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

Call with_mirrored_on_left(const Call& call) { return is_mirrored(call.a) ? call : transposed(call); }

}  // namespace

// A half type would be rounded at each of the several additions to c.
bool can_multiply_by_blocks(const Call& call) {
  if (is_mirrored(call.a) == is_mirrored(call.b) || call.batch_count > 1 || is_half(call.type())) return false;
  const Call left = with_mirrored_on_left(call);
  return suits_gemm(left.a.block({0, 2}, {0, 2})) && suits_gemm(left.b) && suits_gemm(left.c) && left.a.rows > 1;
}

bool gains_by_blocks(const Call& call) {
  const View c = with_mirrored_on_left(call).c;
  return can_multiply_by_blocks(call) && c.rows * c.rows * bytes_of(c.type) >= Index{64} << 20 && c.cols <= 256;
}

void multiply_by_blocks(const Call& given, const PackParameters& parameters, PlanBuilder& builder) {
  constexpr Index leaves = 8;
  const Call call = with_mirrored_on_left(given);
  const View& a = call.a;
  const Index order = a.rows, leaf = round_up(divide_up(order, leaves), order > 1024 ? 128 : 4);
  // Adds `count` products, whose rows of b and c each lie `apart`.
  const auto add = [&](const View& blocks, Range from, Range to, Scalar beta, Index count, Index apart) {
    Call product{.a = blocks,
                 .b = call.b.block(from, {0, call.b.cols}),
                 .c = call.c.block(to, {0, call.c.cols}),
                 .alpha = call.alpha,
                 .beta = beta,
                 .batch_count = count};
    for (View* view : {&product.b, &product.c}) view->batch_stride = count > 1 ? apart * view->row_stride : 0;
    builder.add(product);
  };
  const auto repeated = [&](View block, Index count, Index apart) {
    block.batch_stride = count > 1 ? apart * (a.row_stride + a.col_stride) : 0;
    return block;
  };

  // Each loop takes all the whole blocks as one batch, and then the one that is cut short.
  for (Index begin = 0, count = 0; begin < order; begin += count * leaf) {
    count = std::max<Index>((order - begin) / leaf, 1);
    const Range rows{begin, std::min(begin + leaf, order)};
    const View expanded = builder.scratch(a.type, rows.size(), rows.size(), count);
    launch_copy({.operation = Operation::copy,
                 .a = repeated(a.diagonal_block(rows), count, leaf),
                 .c = expanded,
                 .batch_count = count},
                parameters, builder);
    add(expanded, rows, rows, call.beta, count, leaf);
  }
  for (Index half = leaf; half < order; half *= 2) {
    for (Index begin = 0, count = 0; begin + half < order; begin += count * 2 * half) {
      count = std::max<Index>((order - begin) / (2 * half), 1);
      Range rows{begin + half, std::min(begin + 2 * half, order)}, cols{begin, begin + half};
      if (a.upper) std::swap(rows, cols);
      const View stored = repeated(a.block(rows, cols), count, 2 * half);
      add(stored, cols, rows, 1, count, 2 * half);
      add(primed(stored, a), rows, cols, 1, count, 2 * half);
    }
  }
}

}  // namespace ballast::opencl
