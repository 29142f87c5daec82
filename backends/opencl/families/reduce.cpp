#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {
namespace {

struct ReduceParameters {
  int group_size;       // A work-group has this many work-items.
  int vector_bytes;     // One access on the wide path moves this many bytes.
  int unroll;           // A work-item has this many accesses in flight.
  int groups_per_unit;  // This many work-groups keep one compute unit busy.

  static constexpr std::array<tuning::ParameterSpec, 4> specs{
      {{"group_size", 1, 1024, 64}, {"vector_bytes", 4, 64, 16}, {"unroll", 1, 16, 4}, {"groups_per_unit", 1, 64, 8}}};
};

class ReduceFamily final : public StandardFamily {
 public:
  constexpr ReduceFamily() : StandardFamily(Family::reduce, ReduceParameters::specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    const auto parameters = values.as<ReduceParameters>();
    const bool wide = call.a.rows >= large_operand &&
                      suits_wide_access(call.a, call.batch_count, parameters.vector_bytes, device) &&
                      suits_wide_access(second_input(call), call.batch_count, parameters.vector_bytes, device);
    // One work-group finishes a few tiles in less time than a second launch takes to start.
    const Index few = std::max(8 * tile(parameters, call.type(), wide), large_operand / 8);
    return PathTraits{.wide = wide, .split = call.a.rows > few && most_parts(call, parameters, device) > 1}.path();
  }

  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    const auto parameters = values.as<ReduceParameters>();
    const PathTraits traits = PathTraits::of(path);
    const Type type = call.type();
    const Index length = std::max<Index>(call.a.rows, 1);
    const Index wanted = traits.split ? std::max<Index>(most_parts(call, parameters, builder.device()), 2) : 1;
    // Only the self-check splits a vector shorter than two tiles. Its parts are not rounded up to whole tiles, so that
    // there are as many as for a long vector.
    const Index two_tiles = 2 * tile(parameters, type, traits.wide);
    const Index stretch = round_up(divide_up(length, wanted), length < two_tiles ? 1 : two_tiles);
    const Index parts = divide_up(length, stretch);

    // The result's buffer is passed as a placeholder for buffers that the kernel does not touch.
    const View partials =
        parts > 1 ? builder.scratch(Type::int64, partial_bytes / 8 * parts * call.batch_count) : call.c;
    const bool empty = call.a.empty();
    const View &x = call.a, &y = second_input(call);
    const bool in_double = call.accumulator == Type::float64;
    const Program program = chunk_program("reduce.cl", type, parameters,
                                          chunk_width(parameters.vector_bytes, type, traits.wide), builder.device())
                                .define("sums_in_double", as_flag(in_double));
    const auto launch = [&](Index groups, Index elements_each) {
      builder.launch(
          {program,
           "reduce",
           {groups, 1, call.batch_count},
           {parameters.group_size},
           {call.reduction, elements_each, static_cast<std::int32_t>(parts), empty ? call.c : x, KernelView(x, builder),
            empty ? call.c : y, KernelView(y, builder), partials, Element(in_double ? Type::float64 : type, call.beta),
            call.c, KernelView(call.c, builder), as_flag(call.c.type != type)}});
    };
    launch(parts, stretch);
    if (parts > 1) launch(1, 0);
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& /*values*/,
                                        const DeviceInfo& /*device*/) const override {
    return paths_within(
        {.wide = has_solid_columns(call.a) && has_solid_columns(second_input(call)), .split = call.a.rows > 1});
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& /*device*/) const override {
    const auto parameters = values.as<ReduceParameters>();
    const PathTraits traits = PathTraits::of(path);
    const Index whole = tile(parameters, call.type(), traits.wide) * (traits.split ? 4 : 2);
    const Index tail = parameters.group_size + 3;
    return {{.m = whole + tail, .aligned = traits.wide},
            {.m = tail, .aligned = traits.wide},
            {.m = whole, .aligned = true}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    const View x = sample::vector(type), result = sample::vector(type, 1),
               norm = sample::vector(real_type(computed_type(type)), 1);
    std::vector<Call> calls{
        {.operation = Operation::dot, .a = x.conjugated(), .b = x, .c = result},
        {.operation = Operation::dot, .a = x, .b = sample::vector(type, sample::order, -2), .c = result}};
    using enum Reduction;
    for (const Reduction reduction : {sum_of_magnitudes, euclidean_norm, index_of_max_magnitude, sum,
                                      index_of_min_magnitude, index_of_max, index_of_min}) {
      if (is_complex(type) && (reduction == index_of_max || reduction == index_of_min)) continue;
      const View c = gives_index(reduction) ? sample::vector(Type::int64, 1) : reduction == sum ? result : norm;
      calls.push_back({.operation = Operation::reduce, .a = x, .c = c, .reduction = reduction});
    }
    return calls;
  }

 private:
  // This is an upper bound on the size of a Partial in kernels/reduce.cl.
  static constexpr Index partial_bytes = 32;

  static const View& second_input(const Call& call) { return call.operation == Operation::dot ? call.b : call.a; }

  static Index tile(const ReduceParameters& parameters, Type type, bool wide) {
    return parameters.group_size * parameters.unroll * chunk_width(parameters.vector_bytes, type, wide);
  }

  static Index most_parts(const Call& call, const ReduceParameters& parameters, const DeviceInfo& device) {
    return device.compute_units * parameters.groups_per_unit / call.batch_count;
  }

  [[nodiscard]] std::vector<Parameters> serial() const override { return {preset().with({{"group_size", 1}})}; }
  [[nodiscard]] Index local_bytes(const ParameterValues& values, Type /*type*/) const override {
    const auto parameters = values.as<ReduceParameters>();
    return parameters.group_size * partial_bytes;
  }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    const View x = sample::vector(type, order * order);
    return {{.operation = Operation::dot, .a = x, .b = x, .c = sample::vector(computed_type(type), 1)},
            {.operation = Operation::reduce,
             .a = x,
             .c = sample::vector(real_type(computed_type(type)), 1),
             .reduction = Reduction::euclidean_norm}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type /*type*/, bool for_cpu) const override {
    if (for_cpu) return {{"vector_bytes", {64, 32}}, {"unroll", {2, 1, 4}}};
    return {{"group_size", {256, 128, 512}}, {"unroll", {4, 2, 8}}, {"groups_per_unit", {4, 8, 16, 2}}};
  }
};

}  // namespace

const KernelFamily& reduce_family() {
  static constexpr ReduceFamily family;
  return family;
}

}  // namespace ballast::opencl
