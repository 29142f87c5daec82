#include "backends/opencl/families/common/general_product.hpp"

#include "backends/opencl/families/common/kernel_view.hpp"

namespace ballast::opencl {
namespace {

// A square arrangement of work-items reads whole memory sectors from both row-major and column-major matrices.
Index product_tile_rows(Index group_size) { return std::min<Index>(group_size, 16); }

}  // namespace

void launch_general_product(const Call& call, Index group_size, PlanBuilder& builder) {
  const Type type = call.type();
  const Index tile_rows = product_tile_rows(group_size);
  Program program({"view.cl", "matrix_vector/row_sums.cl", "matrix_vector/general.cl"}, type);
  builder.launch({program.define("group_size", group_size).define("tile_rows", tile_rows),
                  "general_product",
                  {divide_up(call.c.rows, tile_rows) * call.c.cols, 1, call.batch_count},
                  {group_size},
                  {Element(type, call.alpha), call.a, KernelView(call.a, builder), call.b, KernelView(call.b, builder),
                   Element(type, call.beta), call.c, KernelView(call.c, builder)}});
}

CheckShape general_product_shape(Index group_size) {
  // Rows are long enough that each work-item has more elements to load than it keeps in flight at once.
  const Index tile_rows = product_tile_rows(group_size), row_length = 8 * group_size / tile_rows + 2;
  return {.m = std::max(2 * tile_rows + 3, row_length + 2), .n = 3, .k = row_length, .band = row_length - 2};
}

Index general_product_local_bytes(Index group_size, Type type) {
  return 2 * (group_size + product_tile_rows(group_size)) * bytes_of(computed_type(type));
}

}  // namespace ballast::opencl
