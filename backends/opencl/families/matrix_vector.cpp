#include "backends/opencl/families/common/general_product.hpp"
#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {
namespace {

// How the kernel for a large dense matrix shares it out.
struct DenseTiling {
  DenseTiling(const View& a, const Parameters& parameters, bool wide) : width(chunk_width(parameters, a.type, wide)) {
    const Index items = parameters["group_size"];
    if (runs_along_rows(a)) {
      file = "matrix_vector/along_rows.cl";
      rows = items / parameters["row_lanes"] * parameters["rows_per_item"];
      cols = parameters["row_lanes"] * width;
    } else {
      file = "matrix_vector/down_columns.cl";
      rows = parameters["column_lanes"] * width;
      cols = items / parameters["column_lanes"] * parameters["unroll"];
    }
  }

  std::string_view file;
  Index width;
  Index rows = 0;  // of one work-group
  Index cols = 0;  // of one turn of its loop
};

class MatrixVectorFamily final : public StandardFamily {
 public:
  constexpr MatrixVectorFamily() : StandardFamily(Family::matrix_vector, specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const Parameters& parameters,
                                 const DeviceInfo& device) const override {
    const View& a = call.a;
    const bool short_rows = runs_along_rows(a) && a.cols < 2 * parameters["row_lanes"];
    if (!is_dense(call) || a.rows * a.cols < large_operand || short_rows) return {};
    const bool wide = suits_wide_access(lines_of(a), call.batch_count, parameters, device);
    const DenseTiling tiling(a, parameters, wide);
    const bool split = a.cols >= 4 * tiling.cols && most_parts(call, tiling, parameters, device) > 1;
    return PathTraits{.large = true, .wide = wide, .split = split}.path();
  }

  void plan(const Call& call, const Parameters& parameters, Path path, PlanBuilder& builder) const override {
    const PathTraits traits = PathTraits::of(path);
    if (!traits.large) return launch_general_product(call, parameters, builder);
    const DenseTiling tiling(call.a, parameters, traits.wide);
    if (!traits.split) return launch_dense(call, parameters, tiling, call.a.cols, builder);

    const Index wanted = std::max<Index>(most_parts(call, tiling, parameters, builder.device()), 2);
    const Index stretch = round_up(divide_up(call.a.cols, wanted), 2 * tiling.cols);
    const Type type = call.type();
    const View parts =
        builder.scratch(computed_type(type), call.c.rows, divide_up(call.a.cols, stretch), call.batch_count);
    launch_dense({.a = call.a, .b = call.b, .c = parts, .batch_count = call.batch_count}, parameters, tiling, stretch,
                 builder);
    builder.launch({Program({"view.cl", "matrix_vector/add_parts.cl"}, type, parameters),
                    "add_parts",
                    {divide_up(parts.rows, parameters["group_size"]), 1, call.batch_count},
                    {parameters["group_size"]},
                    {Argument::element(type, call.alpha), parts, KernelView(parts, builder),
                     Argument::element(type, call.beta), call.c, KernelView(call.c, builder)}});
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const Parameters& /*parameters*/,
                                        const DeviceInfo& /*device*/) const override {
    if (!is_dense(call)) return {Path{}};
    auto all = paths_within({.large = true, .wide = has_solid_columns(lines_of(call.a)), .split = call.a.cols > 1});
    std::erase_if(all, [](Path path) { return path != Path{} && !PathTraits::of(path).large; });
    return all;
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const Parameters& parameters,
                                                     Path path) const override {
    const PathTraits traits = PathTraits::of(path);
    if (!traits.large) return {general_product_shape(parameters)};
    const DenseTiling tiling(call.a, parameters, traits.wide);
    const Index cols = tiling.cols * (traits.split ? 4 : 2);
    return {{.m = tiling.rows, .k = cols, .aligned = true},
            {.m = 2 * tiling.rows + 3, .k = cols + tiling.cols / 2 + 1, .aligned = traits.wide}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    const View a = sample::matrix(type), x = sample::vector(type), backward = sample::vector(type, sample::order, -2);
    View band = sample::lower(type, Structure::general, Storage::band);
    band.upper_band = 1;
    return {{.a = a, .b = x, .c = x},
            {.a = a.transposed().conjugated(), .b = backward, .c = backward},
            {.a = band, .b = x, .c = x},
            {.a = sample::lower(type, Structure::hermitian, Storage::packed_columns), .b = x, .c = x},
            {.a = sample::lower(type, Structure::triangular).transposed(), .b = x, .c = x}};
  }

 private:
  static constexpr std::array<tuning::ParameterSpec, 7> specs{{{"group_size", 1, 1024, 64},
                                                               {"vector_bytes", 4, 64, 16},
                                                               {"column_lanes", 1, 1024, 32},
                                                               {"unroll", 1, 16, 4},
                                                               {"row_lanes", 1, 1024, 64},
                                                               {"rows_per_item", 1, 16, 4},
                                                               {"groups_per_unit", 1, 64, 8}}};

  static bool is_dense(const Call& call) { return call.a.dense() && call.b.dense(); }
  static View lines_of(const View& a) { return runs_along_rows(a) ? a.transposed() : a; }

  // Enough to fill the device. One item adds up each row's parts, so they stay few.
  static Index most_parts(const Call& call, const DenseTiling& tiling, const Parameters& parameters,
                          const DeviceInfo& device) {
    const Index groups = divide_up(call.a.rows, tiling.rows) * call.batch_count;
    return std::min<Index>(device.compute_units * parameters["groups_per_unit"] / groups, 256);
  }

  static void launch_dense(const Call& call, const Parameters& parameters, const DenseTiling& tiling, Index stretch,
                           PlanBuilder& builder) {
    const Type type = call.type();
    builder.launch(
        {chunk_program(tiling.file, type, parameters, tiling.width, builder.device()).writing(call.c),
         "dense_product",
         {divide_up(call.c.rows, tiling.rows), call.c.cols, call.batch_count},
         {parameters["group_size"]},
         {stretch, Argument::element(type, call.alpha), call.a, KernelView(call.a, builder), call.b,
          KernelView(call.b, builder), Argument::element(type, call.beta), call.c, KernelView(call.c, builder)}});
  }

  [[nodiscard]] std::vector<Parameters> serial() const override {
    return {preset().with({{"group_size", 1}, {"column_lanes", 1}, {"row_lanes", 1}})};
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Parameters& parameters) const override {
    if (std::max(parameters["column_lanes"], parameters["row_lanes"]) <= parameters["group_size"]) return {};
    return "column_lanes and row_lanes must not exceed group_size";
  }

  [[nodiscard]] Index local_bytes(const Parameters& parameters, Type type) const override {
    const Index per_item = std::max<Index>(chunk_width(parameters, type, true), parameters["rows_per_item"]);
    return std::max(parameters["group_size"] * per_item * bytes_of(computed_type(type)),
                    general_product_local_bytes(parameters, type));
  }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    const View a = sample::matrix(type, order, order), x = sample::vector(type, order);
    return {{.a = a, .b = x, .c = x}, {.a = a.transposed(), .b = x, .c = x}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type /*type*/, bool for_cpu) const override {
    if (for_cpu) return {{"vector_bytes", {64, 32}}, {"unroll", {4, 8}}, {"rows_per_item", {4, 8}}};
    return {{"group_size", {256, 128}},    {"column_lanes", {32, 64, 128}}, {"unroll", {8, 4}},
            {"row_lanes", {256, 128, 64}}, {"rows_per_item", {4, 8}},       {"groups_per_unit", {4, 8, 2}}};
  }
};

}  // namespace

const KernelFamily& matrix_vector_family() {
  static constexpr MatrixVectorFamily family;
  return family;
}

}  // namespace ballast::opencl
