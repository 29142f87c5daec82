#include "backends/opencl/families/block_solve/triangular_plan.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {
namespace {

class BlockSolveFamily final : public StandardFamily {
 public:
  constexpr BlockSolveFamily() : StandardFamily(Family::block_solve, BlockSolveParameters::specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    const bool cramped = lacks_room_to_sweep(call, values, device);
    const BlockSolveParameters parameters = parameters_on(call, PathTraits{.narrow = cramped}.path(), values);
    const bool narrow = may_narrow(call, parameters) && call.c.rows <= leaf_rows(call, parameters) / narrowing &&
                        call.c.cols >= large_operand / 4;
    return PathTraits{.split = may_split(call, parameters) && call.c.rows > leaf_rows(call, parameters),
                      .narrow = narrow || cramped}
        .path();
  }

  // The sizes alone decide whether the plan splits. check_shapes gives sizes that lead to each path.
  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    plan_triangular(call, parameters_on(call, path, values), builder);
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& values,
                                        const DeviceInfo& device) const override {
    const bool cramped = lacks_room_to_sweep(call, values, device);
    std::vector<Path> all{PathTraits{.narrow = cramped}.path()};
    const BlockSolveParameters parameters = parameters_on(call, all.front(), values);
    if (may_split(call, parameters)) all.push_back(PathTraits{.split = true, .narrow = cramped}.path());
    if (may_narrow(call, parameters)) all.push_back(PathTraits{.narrow = true}.path());
    return all;
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& /*device*/) const override {
    const BlockSolveParameters parameters = parameters_on(call, path, values);
    if (!may_split(call, parameters)) {
      const Index step = substitution_rows(parameters);
      return {{.m = 3 * step + 9, .n = 3, .band = 2 * step + 5}, {.m = 2 * step + 3, .n = 2, .band = 1}};
    }
    const Index leaf = leaf_rows(call, parameters), cols = leaf_columns(call.operation, parameters);
    if (!PathTraits::of(path).split) return {{.m = leaf - 1, .n = cols + 3}, {.m = leaf, .n = cols, .aligned = true}};
    // trmul batches its off-diagonal products only when there are at least four leaves.
    const Index leaves = call.operation == Operation::trmul ? 4 : 2;
    return {{.m = leaf + 3, .n = cols + 3}, {.m = leaves * leaf + 5, .n = 3}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    if (is_half(type)) return {};
    using enum Operation;
    const View lower = sample::lower(type, Structure::triangular), c = sample::matrix(type), x = sample::vector(type);
    View unit_upper = lower.transposed().conjugated();
    unit_upper.unit_diagonal = true;
    return {{.operation = trsolve, .a = lower, .c = c},
            {.operation = trsolve, .a = unit_upper, .c = c.transposed()},
            {.operation = trmul, .a = unit_upper, .c = c},
            {.operation = trmul, .a = lower, .c = c.transposed()},
            {.operation = trmul, .a = lower, .c = x},
            {.operation = trsolve, .a = unit_upper, .c = x},
            {.operation = trsolve, .a = lower, .c = x},
            {.operation = trsolve, .a = sample::lower(type, Structure::triangular, Storage::packed_columns), .c = x},
            {.operation = trsolve, .a = sample::lower(type, Structure::triangular, Storage::band), .c = x},
            {.operation = trsolve,
             .a = sample::lower(type, Structure::triangular, Storage::packed_columns).transposed(),
             .c = x}};
  }

 private:
  // A small triangle with many right sides gets leaves of so many times fewer rows, and as many times more columns.
  static constexpr int narrowing = 4;

  static bool may_narrow(const Call& call, const BlockSolveParameters& parameters) {
    return triangular_method(call, parameters) == TriangularMethod::blocks &&
           leaf_rows(call, parameters) >= narrowing * std::max(parameters.rows_per_item, 4);
  }

  // For one column, a narrow path has a work-group too small for sweeps. It serves a device without their local memory.
  static bool lacks_room_to_sweep(const Call& call, const ParameterValues& values, const DeviceInfo& device) {
    const auto parameters = values.as<BlockSolveParameters>();
    return triangular_method(call, parameters) == TriangularMethod::sweeps &&
           sweep_local_bytes(parameters, call.type()) > device.local_memory_bytes;
  }

  static BlockSolveParameters parameters_on(const Call& call, Path path, const ParameterValues& values) {
    auto parameters = values.as<BlockSolveParameters>();
    if (PathTraits::of(path).narrow && call.c.cols == 1) parameters.group_size = least_sweep_group / 2;
    if (PathTraits::of(path).narrow && call.c.cols > 1) parameters.block /= narrowing;
    return parameters;
  }

  static bool may_split(const Call& call, const BlockSolveParameters& parameters) {
    const TriangularMethod method = triangular_method(call, parameters);
    return call.c.rows > 1 && method != TriangularMethod::substitution && method != TriangularMethod::product;
  }

  [[nodiscard]] std::vector<Parameters> serial() const override {
    const auto leaf = [&](int rows, int cols) {
      return preset().with({{"group_size", 1}, {"block", rows}, {"rows_per_item", rows}, {"columns_per_item", cols}});
    };
    return {leaf(16, 8), leaf(4, 2), leaf(2, 1)};
  }

  [[nodiscard]] std::optional<std::string> contradiction(const ParameterValues& values) const override {
    const auto parameters = values.as<BlockSolveParameters>();
    const Index row_items = parameters.block / parameters.rows_per_item;
    if (row_items >= 1 && row_items <= parameters.group_size) return {};
    return "block / rows_per_item must be from 1 to group_size";
  }

  [[nodiscard]] Index local_bytes(const ParameterValues& values, Type type) const override {
    const auto parameters = values.as<BlockSolveParameters>();
    // trsolve needs more local memory than trmul, so it sets the bound.
    const Index block = parameters.block, step = substitution_rows(parameters);
    const Index for_blocks =
        block * (leaf_columns(Operation::trsolve, parameters) + 1) + parameters.rows_per_item * (block + 4) + 2 * block;
    const Index for_columns = parameters.group_size + step * (step + 3);
    return std::max(for_blocks, for_columns) * bytes_of(type);
  }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    if (is_half(type)) return {};
    // A level-3 operation keeps a device busy with smaller matrices.
    const Index rows = order / 4;
    const View a = sample::lower(type, Structure::triangular, Storage::full, rows),
               c = sample::matrix(type, rows, rows);
    return {{.operation = Operation::trsolve, .a = a, .c = c}, {.operation = Operation::trmul, .a = a, .c = c}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type type, bool for_cpu) const override {
    if (for_cpu) return {{"block", {32, 16}}, {"rows_per_item", {32, 16}}, {"columns_per_item", {16, 8}}};
    const bool roomy = type != Type::complex128;
    return {{"group_size", {256, 512, 128}},
            {"block", {roomy ? 128 : 64, roomy ? 64 : 32}},
            {"rows_per_item", {roomy ? 8 : 4, roomy ? 4 : 8}},
            {"columns_per_item", {2, 1}}};
  }
};

}  // namespace

const KernelFamily& block_solve_family() {
  static constexpr BlockSolveFamily family;
  return family;
}

}  // namespace ballast::opencl
