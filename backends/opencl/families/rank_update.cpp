#include <bit>

#include "backends/opencl/families/common/general_product.hpp"
#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/composite.hpp"

namespace ballast::opencl {
namespace {

struct RankUpdateParameters {
  int group_size;    // A work-group has this many work-items.
  int vector_bytes;  // One access on the wide path moves this many bytes.
  int unroll;        // A work-group updates this many columns.
  int row_steps;     // A work-item makes this many accesses in each column.

  static constexpr std::array<tuning::ParameterSpec, 4> specs{
      {{"group_size", 1, 1024, 64}, {"vector_bytes", 4, 64, 16}, {"unroll", 1, 16, 4}, {"row_steps", 1, 64, 1}}};
};

class RankUpdateFamily final : public StandardFamily {
 public:
  constexpr RankUpdateFamily() : StandardFamily(Family::rank_update, RankUpdateParameters::specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    const auto parameters = values.as<RankUpdateParameters>();
    if (may_stack(call)) return PathTraits{.split = call.c.rows >= 2048 && 16 * call.a.cols <= call.c.rows}.path();
    const bool large = is_outer_product(call) && call.c.rows * call.c.cols >= large_operand;
    return PathTraits{.wide = large && suits_wide_access(call.c, call.batch_count, parameters.vector_bytes, device)}
        .path();
  }

  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    const auto parameters = values.as<RankUpdateParameters>();
    const bool both_ways = call.operation == Operation::mul2;
    if (PathTraits::of(path).split) return add_stacked_product(call, builder);
    if (!is_outer_product(call))
      return both_ways ? add_two_products(call, builder) : launch_general_product(call, parameters.group_size, builder);
    const Type type = call.type();
    const Index width = chunk_width(parameters.vector_bytes, type, PathTraits::of(path).wide);
    const auto chunks = static_cast<std::uint64_t>(divide_up(call.c.rows, width));
    const Index lanes = std::min<Index>(static_cast<Index>(std::bit_ceil(chunks)), parameters.group_size);
    const Index tiles = divide_up(call.c.rows, tile_rows(parameters, width)) *
                        divide_up(call.c.cols, parameters.group_size / lanes * parameters.unroll);
    builder.launch({chunk_program("rank_update.cl", type, parameters, width, builder.device()),
                    "outer_product",
                    {tiles, 1, call.batch_count},
                    {parameters.group_size},
                    {as_flag(both_ways), static_cast<std::int32_t>(lanes), Element(type, call.alpha), call.a,
                     KernelView(call.a, builder), call.b, KernelView(both_ways ? call.b : call.b.transposed(), builder),
                     Element(type, call.beta), call.c, KernelView(call.c, builder)}});
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& /*values*/,
                                        const DeviceInfo& /*device*/) const override {
    return paths_within({.wide = is_outer_product(call) && has_solid_columns(call.c), .split = may_stack(call)});
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& /*device*/) const override {
    const auto parameters = values.as<RankUpdateParameters>();
    if (!is_outer_product(call)) return {general_product_shape(parameters.group_size)};
    const bool wide = PathTraits::of(path).wide;
    const Index width = chunk_width(parameters.vector_bytes, call.type(), wide), cols = parameters.unroll;
    // The first shape has short columns, so that they share work-groups.
    return {{.m = 2 * std::max(width, cols), .n = (parameters.group_size / 2 + 2) * cols, .aligned = true},
            {.m = tile_rows(parameters, width) + 2 * width + 1, .n = 2 * cols + 1, .aligned = wide}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    const View x = sample::vector(type), a = sample::matrix(type), lower = sample::lower(type, Structure::hermitian);
    const View packed = sample::lower(type, Structure::hermitian, Storage::packed_rows).transposed();
    std::vector<Call> calls{{.a = x, .b = sample::vector(type, sample::order, -2).transposed().conjugated(), .c = a},
                            {.a = x, .b = x.transposed(), .c = packed},
                            {.a = a, .b = a, .c = packed},
                            {.operation = Operation::mul2, .a = x, .b = x, .c = lower},
                            {.operation = Operation::mul2, .a = a, .b = a, .c = lower}};
    std::erase_if(calls, is_composite);
    return calls;
  }

 private:
  static bool is_outer_product(const Call& call) { return call.a.cols == 1 && call.a.dense() && call.b.dense(); }

  static bool may_stack(const Call& call) { return call.operation == Operation::mul2 && !is_outer_product(call); }

  static Index tile_rows(const RankUpdateParameters& parameters, Index width) {
    return parameters.group_size * width * parameters.row_steps;
  }

  static void add_two_products(const Call& call, PlanBuilder& builder) {
    const auto add = [&](Scalar alpha, const View& left, const View& right, Scalar beta) {
      builder.add({.a = left,
                   .b = primed(right, call.c),
                   .c = call.c,
                   .alpha = alpha,
                   .beta = beta,
                   .batch_count = call.batch_count});
    };
    add(call.alpha, call.a, call.b, call.beta);
    add(is_hermitian(call.c) ? std::conj(call.alpha) : call.alpha, call.b, call.a, 1);
  }

  // A B' + B A' is [A B] [B A]', which passes over C only once. Both factors are parts of one copy, [A B A].
  static void add_stacked_product(const Call& call, PlanBuilder& builder) {
    const Index k = call.a.cols;
    const View stack = builder.scratch(call.type(), call.a.rows, 3 * k, call.batch_count);
    const auto parts = [&](Index first, Index count) {
      return stack.block({0, stack.rows}, {first * k, (first + count) * k});
    };
    // A Hermitian update conjugates alpha in its second product, so there alpha goes into the copies of A.
    const bool scales_a = is_hermitian(call.c) && call.alpha.imag() != 0;
    for (const Index part : {0, 1, 2}) {
      const bool is_scaled = scales_a && part != 1;
      builder.add({.operation = is_scaled ? Operation::axpy : Operation::copy,
                   .a = part == 1 ? call.b : call.a,
                   .c = parts(part, 1),
                   .alpha = is_scaled ? call.alpha : 1,
                   .batch_count = call.batch_count});
    }
    builder.add({.a = parts(0, 2),
                 .b = primed(parts(1, 2), call.c),
                 .c = call.c,
                 .alpha = scales_a ? 1 : call.alpha,
                 .beta = call.beta,
                 .batch_count = call.batch_count});
  }

  [[nodiscard]] std::vector<Parameters> serial() const override {
    return {preset().with({{"group_size", 1}, {"row_steps", 16}})};
  }
  [[nodiscard]] Index local_bytes(const ParameterValues& values, Type type) const override {
    const auto parameters = values.as<RankUpdateParameters>();
    return general_product_local_bytes(parameters.group_size, type);
  }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    const View x = sample::vector(type, order);
    return {{.a = x, .b = x.transposed(), .c = sample::matrix(type, order, order), .beta = 1}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type /*type*/, bool for_cpu) const override {
    if (for_cpu) return {{"vector_bytes", {64, 32}}, {"unroll", {4, 2}}, {"row_steps", {16, 32}}};
    return {{"group_size", {128, 256, 64}}, {"unroll", {4, 8, 2}}, {"row_steps", {1, 2}}};
  }
};

}  // namespace

const KernelFamily& rank_update_family() {
  static constexpr RankUpdateFamily family;
  return family;
}

}  // namespace ballast::opencl
