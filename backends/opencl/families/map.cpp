#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {
namespace {

struct MapParameters {
  int group_size;    // A work-group has this many work-items.
  int vector_bytes;  // One access on the wide path moves this many bytes.
  int unroll;        // A work-item has this many accesses in flight.

  static constexpr std::array<tuning::ParameterSpec, 3> specs{
      {{"group_size", 1, 1024, 64}, {"vector_bytes", 4, 64, 16}, {"unroll", 1, 32, 2}}};
};

class MapFamily final : public StandardFamily {
 public:
  constexpr MapFamily() : StandardFamily(Family::map, MapParameters::specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    const auto parameters = values.as<MapParameters>();
    const bool wide = call.c.rows * call.c.cols >= large_operand && may_be_wide(call) &&
                      suits_wide_access(other(call), call.batch_count, parameters.vector_bytes, device) &&
                      suits_wide_access(factor(call), call.batch_count, parameters.vector_bytes, device) &&
                      suits_wide_access(call.c, call.batch_count, parameters.vector_bytes, device);
    return PathTraits{.wide = wide}.path();
  }

  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    const auto parameters = values.as<MapParameters>();
    const Type type = call.type();
    const View &x = other(call), &y = call.c;
    const bool in_order = updates_in_order(call), has_factor = call.operation == Operation::hadamard;
    const Index tiles = in_order ? 1 : divide_up(y.rows, tile(parameters, type, path));
    const Index width = chunk_width(parameters.vector_bytes, type, PathTraits::of(path).wide);
    const auto launch = [&]<class R>(R) {
      Launch planned{chunk_program("map.cl", type, values, width, builder.device()),
                     "map_tiles",
                     {tiles * y.cols, 1, call.batch_count},
                     {parameters.group_size},
                     {x, y, Job<R>{{x, builder}, {y, builder}, formula(call), as_flag(in_order), numbers<R>(call)}}};
      planned.program.define("has_factor", as_flag(has_factor));
      if (has_factor) planned.arguments.append(call.b, KernelView(call.b, builder));
      if (call.has_device_numbers()) pass_numbers(call, planned);
      builder.launch(planned);
    };
    needs_float64(type) ? launch(double{}) : launch(float{});
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& /*values*/,
                                        const DeviceInfo& /*device*/) const override {
    return paths_within({.wide = may_be_wide(call)});
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& /*device*/) const override {
    const auto parameters = values.as<MapParameters>();
    const bool square = call.c.structure != Structure::general || other(call).structure != Structure::general;
    if (square) return {{.m = parameters.group_size + 5}};
    const Index rows = tile(parameters, call.type(), path);
    const bool aligned = PathTraits::of(path).wide;
    return {{.m = 2 * rows + 5, .n = 3, .aligned = aligned}, {.m = rows, .n = 2, .aligned = true}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    using enum Operation;
    const View x = sample::vector(type), backward = sample::vector(type, sample::order, -2);
    return {{.operation = axpy, .a = x.conjugated(), .c = x},
            {.operation = axpy, .a = x, .c = sample::vector(type, sample::order, 0)},
            {.operation = axpy, .c = sample::lower(type, Structure::hermitian), .alpha = 0},
            {.operation = copy, .a = backward, .c = x},
            {.operation = swap, .b = x, .c = backward},
            {.operation = scal, .c = sample::matrix(type).block({1, sample::order}, {0, 2})},
            sample::listed({.operation = rot, .b = x, .c = x}),
            {.operation = axpy, .a = x, .c = x, .alpha_times = {computed_type(type)}},
            {.operation = hadamard, .a = x, .b = x.conjugated(), .c = x}};
  }

 private:
  // This must match the enum in kernels/map.cl.
  enum class Formula : std::int32_t { clear, scale_y, copy_x, scale_x, add_scaled, swap, rotate };

  // This must match Job in kernels/map.cl. Drivers set one large argument faster than several small ones.
  template <class R>
  struct Job {
    KernelView x, y;
    Formula formula;
    std::int32_t in_order;
    std::array<R, 4> numbers;
  };

  // This must match Numbers in kernels/map.cl.
  struct Numbers {
    std::array<Index, 2> offsets;       // These count reals.
    std::array<std::int32_t, 2> parts;  // This is 0 for no number, 1 for a real one, and 2 for a complex one.
  };

  static void pass_numbers(const Call& call, Launch& launch) {
    // The kernel's beta is what scales y.
    const bool scales = call.operation == Operation::scal;
    const DeviceNumber alpha = scales ? DeviceNumber() : call.alpha_times,
                       beta = scales ? call.alpha_times : call.beta_times;
    const auto parts = [](const DeviceNumber& number) { return !number ? 0 : is_complex(number.type) ? 2 : 1; };
    launch.program.define("has_numbers", 1);
    launch.arguments.append(
        view_of(alpha), view_of(beta),
        Numbers{{alpha.offset * parts(alpha), beta.offset * parts(beta)}, {parts(alpha), parts(beta)}});
  }

  // Returns the rotation matrix, or the real and imaginary parts of alpha and beta.
  template <class R>
  static std::array<R, 4> numbers(const Call& call) {
    const Scalar beta = call.operation == Operation::scal ? call.alpha : call.beta;
    const std::array scalars{call.alpha.real(), call.alpha.imag(), beta.real(), beta.imag()};
    const std::array<double, 4>& wide = call.operation == Operation::rot ? call.rotation : scalars;
    return {static_cast<R>(wide[0]), static_cast<R>(wide[1]), static_cast<R>(wide[2]), static_cast<R>(wide[3])};
  }

  static Formula formula(const Call& call) {
    switch (call.operation) {
      case Operation::copy: return Formula::copy_x;
      case Operation::swap: return Formula::swap;
      case Operation::scal: return Formula::scale_y;
      case Operation::rot: return Formula::rotate;
      default: break;
    }
    if (call.has_device_numbers()) return Formula::add_scaled;  // The kernel narrows this down.
    if (call.alpha == 0.0) return call.beta == 0.0 ? Formula::clear : Formula::scale_y;
    return call.beta == 0.0 ? Formula::scale_x : Formula::add_scaled;
  }

  // Returns the kernel's operand x, which is a or b. If the call has neither, c is a placeholder that is not read as x.
  static const View& other(const Call& call) {
    if (call.writes_b()) return call.b;
    return call.a.type == Type::none ? call.c : call.a;
  }

  static const View& factor(const Call& call) { return call.operation == Operation::hadamard ? call.b : call.c; }

  static bool may_be_wide(const Call& call) {
    return call.c.dense() && other(call).dense() && has_solid_columns(call.c) && has_solid_columns(other(call)) &&
           has_solid_columns(factor(call));
  }

  static Index tile(const MapParameters& parameters, Type type, Path path) {
    return parameters.group_size * parameters.unroll *
           chunk_width(parameters.vector_bytes, type, PathTraits::of(path).wide);
  }

  [[nodiscard]] std::vector<Parameters> serial() const override {
    return {preset().with({{"group_size", 1}, {"unroll", 16}})};
  }
  [[nodiscard]] Index local_bytes(const ParameterValues& /*values*/, Type /*type*/) const override { return 0; }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    const View x = sample::vector(type, order * order);
    return {{.operation = Operation::axpy, .a = x, .c = x, .alpha = 2, .beta = 1},
            {.operation = Operation::copy, .a = x, .c = x}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type /*type*/, bool for_cpu) const override {
    if (for_cpu) return {{"vector_bytes", {64, 32}}, {"unroll", {8, 16, 4}}};
    return {{"group_size", {128, 256, 512, 64}}, {"unroll", {2, 4, 1}}};
  }
};

}  // namespace

const KernelFamily& map_family() {
  static constexpr MapFamily family;
  return family;
}

}  // namespace ballast::opencl
