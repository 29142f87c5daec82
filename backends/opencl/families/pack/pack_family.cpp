#include "backends/opencl/families/common/general_product.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/families/pack/column_plan.hpp"
#include "backends/opencl/families/pack/copy_plan.hpp"
#include "backends/opencl/families/pack/move_plan.hpp"

namespace ballast::opencl {
namespace {

class PackFamily final : public StandardFamily {
 public:
  constexpr PackFamily() : StandardFamily(Family::pack, PackParameters::specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    const auto parameters = values.as<PackParameters>();
    if (goes_by_columns(call) || call.operation == Operation::mul) return {};
    return (call.operation == Operation::move ? choose_move : choose_copy)(call, parameters, device);
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& values,
                                        const DeviceInfo& device) const override {
    const auto parameters = values.as<PackParameters>();
    if (goes_by_columns(call) || call.operation == Operation::mul) return {Path{}};
    return (call.operation == Operation::move ? move_paths : copy_paths)(call, parameters, device);
  }

  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    const auto parameters = values.as<PackParameters>();
    if (goes_by_columns(call)) return launch_by_columns(call, parameters, builder);
    if (call.operation == Operation::move) return plan_move(call, parameters, path, builder);
    if (call.operation != Operation::mul) return launch_copy(call, parameters, builder, path);
    if (!expands_to_gemm(call)) return launch_general_product(call, parameters.group_size, builder);

    Call product = call;
    for (View* input : {&product.a, &product.b}) {
      if (suits_gemm(*input)) continue;
      const Index copies = stored_items(*input, call.batch_count);
      const View expanded = builder.scratch(input->type, input->rows, input->cols, copies);
      launch_copy(
          {.operation = Operation::copy, .a = std::exchange(*input, expanded), .c = expanded, .batch_count = copies},
          parameters, builder);
    }
    const View& c = call.c;
    if (c.row_stride == 1 && c.col_stride > 0) return builder.add(product);

    View result = builder.scratch(c.type, c.rows, c.cols, call.batch_count);
    result.structure = c.structure;
    result.upper = c.upper;
    const auto copy = [&](const View& from, const View& to) {
      launch_copy({.operation = Operation::copy, .a = from, .c = to, .batch_count = call.batch_count}, parameters,
                  builder);
    };
    if (reads_output(call)) copy(c, result);
    product.c = result;
    builder.add(product);
    copy(result, c);
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& /*device*/) const override {
    const auto parameters = values.as<PackParameters>();
    if (goes_by_columns(call)) return {column_check_shape(call, parameters)};
    if (call.operation == Operation::mul && !expands_to_gemm(call))
      return {general_product_shape(parameters.group_size)};
    const Index tile = parameters.tile;
    // These squares have an odd and an even number of tiles per side. The first also has a short last band.
    if (call.operation == Operation::move && needs_square(path))
      return {{4 * tile + 1, 4 * tile + 1}, {2 * tile, 2 * tile}};
    // On the skewed path, a column of whole tiles spills into one more tile, which the second shape tests.
    if (call.operation != Operation::move && path != Path{}) return {{2 * tile + 3, 2 * tile + 1}, {2 * tile, tile}};
    return {{.m = 2 * tile + 3, .n = 2 * tile + 1, .k = tile + 5, .band = tile + 1}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    const View a = sample::matrix(type), hermitian = sample::lower(type, Structure::hermitian);
    View strided = a;
    strided.row_stride = 2;
    strided.col_stride = 2 * a.rows;
    std::vector<Call> calls{{.operation = Operation::copy, .a = a.transposed().conjugated(), .c = a},
                            {.operation = Operation::copy,
                             .a = hermitian.transposed(),
                             .c = sample::lower(type, Structure::hermitian, Storage::packed_columns)},
                            {.operation = Operation::axpy, .a = a.transposed(), .c = a},
                            {.operation = Operation::move, .a = a.transposed().conjugated(), .c = a},
                            {.operation = Operation::move, .a = a, .c = a},
                            {.a = hermitian, .b = a, .c = a},
                            {.a = a, .b = hermitian.transposed(), .c = a},
                            {.a = a, .b = hermitian.transposed(), .c = strided},
                            {.a = a, .b = sample::lower(type, Structure::triangular), .c = a},
                            {.operation = Operation::unfold, .a = a, .c = a},
                            {.operation = Operation::fold, .a = a, .c = a}};
    if (is_half(type)) calls.push_back({.operation = Operation::copy, .a = a, .c = sample::matrix(Type::float32)});
    return calls;
  }

 private:
  // Returns whether the inputs may be expanded to dense matrices for gemm. The implicit zeros of a triangle or band
  // must not be multiplied by data, and a packed matrix would need more scratch memory than the operand itself takes.
  static bool expands_to_gemm(const Call& call) {
    const auto is_whole = [](const View& view) {
      return view.storage == Storage::full && view.structure != Structure::triangular;
    };
    return is_whole(call.a) && is_whole(call.b);
  }

  [[nodiscard]] std::vector<Parameters> serial() const override {
    return {preset().with({{"group_size", 1}}), preset().with({{"group_size", 1}, {"tile", 2}})};
  }

  [[nodiscard]] std::optional<std::string> contradiction(const ParameterValues& values) const override {
    const auto parameters = values.as<PackParameters>();
    if (parameters.group_size <= parameters.tile * parameters.tile) return {};
    return "group_size must not exceed the square of tile";
  }

  [[nodiscard]] Index local_bytes(const ParameterValues& values, Type type) const override {
    const auto parameters = values.as<PackParameters>();
    return std::max(copy_local_bytes(parameters, type), general_product_local_bytes(parameters.group_size, type));
  }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    const View a = sample::matrix(type, order, order);
    return {
        {.operation = Operation::copy, .a = a.transposed(), .c = a},
        {.operation = Operation::copy, .a = sample::lower(type, Structure::symmetric, Storage::full, order), .c = a}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type /*type*/, bool for_cpu) const override {
    if (for_cpu) return {{"tile", {16, 32, 8}}};
    return {{"group_size", {256, 128, 512, 64}}, {"tile", {32, 64, 16}}};
  }
};

}  // namespace

const KernelFamily& pack_family() {
  static constexpr PackFamily family;
  return family;
}

}  // namespace ballast::opencl
