#include "tests/ladder/witness.hpp"

#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/self_check.hpp"
#include "tests/faults/rig/subjects.hpp"

namespace ballast::test {
namespace {

using namespace opencl;

// Plans with another family, and mutates the plan. The self-check asks nothing else of it but its shapes.
// It cannot pass on a batch's list of places.
class MutantFamily final : public KernelFamily {
 public:
  MutantFamily(const Choice& original, const PlanMutation& mutation, Chooser others)
      : original_(original), mutation_(mutation), others_(std::move(others)) {}

  void plan(const Call& call, const ParameterValues& /*values*/, Path /*path*/, PlanBuilder& builder) const override {
    Call changed = call;
    mutation_.of_call(changed);
    const Plan plan = make_plan(changed, original_, builder.device(), others_);
    std::vector<Launch> launches;
    // The outer plan adds the last argument again.
    for (const Step& step : plan.steps) launches.emplace_back(step.launch).arguments.pop_back();
    // Both plans number their scratch buffers from zero.
    for (const Scratch& slot : plan.scratch) builder.scratch(Type::float32, slot.bytes / 4);
    mutation_.of_launches(launches);
    for (const Launch& launch : launches) builder.launch(launch);
  }

  std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                       const DeviceInfo& device) const override {
    return original_.family->check_shapes(call, values, path, device);
  }

  Family id() const override { return original_.family->id(); }
  std::span<const tuning::VariantSpec> variants() const override { return {}; }
  Parameters portable(Type, const DeviceInfo&) const override { return {}; }
  std::optional<std::string> misfit(const Parameters&, Type, const DeviceInfo&) const override { return {}; }
  std::vector<Call> sample_calls(Type) const override { return {}; }
  std::vector<Call> workload(Type, ShapeClass, const DeviceInfo&) const override { return {}; }
  std::vector<Parameters> candidates(Type, ShapeClass, const DeviceInfo&) const override { return {}; }

 private:
  Choice original_;
  const PlanMutation& mutation_;
  Chooser others_;
};

Call form_in(Family family, Type type = Type::float64) { return subject_of(family).form(type); }

}  // namespace

Verdict self_check_of(const Witness& witness, const std::optional<PlanMutation>& mutation) {
  Device device(callers_queue().get_context(), describe(selected_device()), read_settings(nullptr));
  const Chooser others = [&](const RoutedCall& routed) {
    return choose(kernel_family(routed.family), subject_of(routed.family).tuned, routed.call, device.info);
  };
  const RoutedCall routed = route(resized(witness.form, witness.shape));
  const Parameters& parameters =
      witness.parameters.variant.empty() ? subject_of(routed.family).tuned : witness.parameters;
  Choice choice = choose(kernel_family(routed.family), parameters, routed.call, device.info);
  std::optional<MutantFamily> mutant;
  if (mutation) choice.family = &mutant.emplace(choice, *mutation, others);
  try {
    self_check(device, routed.call, choice, others);
  } catch (const KernelFault& fault) {
    if (fault.verdict() != Verdict::wrong) ADD_FAILURE() << fault.what();
    return fault.verdict();
  }
  return Verdict::passed;
}

namespace witness {

constexpr Type z = Type::complex128;

Witness axpy(Type type, Index length) { return {form_in(Family::map, type), {.m = length, .aligned = true}}; }

Witness conjugated_axpy() {
  Witness witness = axpy(z);
  witness.form.a.conjugate = true;
  return witness;
}

Witness rot() {
  const View x = sample::vector(Type::float64);
  return {{.operation = Operation::rot, .b = x, .c = x}};
}

Witness dot(Type type, Index length) { return {form_in(Family::reduce, type), {.m = length, .aligned = true}}; }

Witness reduction(Reduction reduction, Index length, Type type) {
  const View result = sample::vector(gives_index(reduction) ? Type::int64 : real_type(type), 1);
  return {{.operation = Operation::reduce, .a = sample::vector(type), .c = result, .reduction = reduction},
          {.m = length}};
}

Witness gemv(Index order) { return {form_in(Family::matrix_vector), {.m = order, .k = order, .aligned = true}}; }

Witness transposed_gemv(Index order) {
  Witness witness = gemv(order);
  witness.form.a = witness.form.a.transposed();
  return witness;
}

Witness long_gemv() { return {form_in(Family::matrix_vector), {.m = 3, .k = 100'001}}; }

Witness structured_mv(Type type, Structure structure, Storage storage) {
  Witness witness{form_in(Family::matrix_vector, type)};
  witness.form.a = sample::lower(type, structure, storage);
  return witness;
}

Witness ger() { return {form_in(Family::rank_update)}; }

Witness her2(Index depth) {
  const View x = sample::matrix(z, sample::order, depth);
  return {{Operation::mul2, x, x, sample::lower(z, Structure::hermitian)}};
}

Witness trsm(Index order, Type type) { return {form_in(Family::block_solve, type), {order, 11}}; }

Witness unit_trsm() {
  Witness witness = trsm();
  witness.form.a.unit_diagonal = true;
  return witness;
}

Witness trmm(Index order) {
  Witness witness = trsm(order);
  witness.form.operation = Operation::trmul;
  return witness;
}

Witness trsv() {
  Witness witness = trsm(13);
  witness.form.c = sample::vector(Type::float64);
  return witness;
}

Witness transpose(Index order) { return {form_in(Family::pack), {order, order}}; }

Witness transpose_in_place() {
  const View square = sample::matrix(Type::float64);
  return {{.operation = Operation::move, .a = square.transposed(), .c = square}, {37, 37}};
}

Witness hadamard() {
  const View x = sample::vector(Type::float64);
  return {{Operation::hadamard, x, x, x}};
}

Witness listed_gemm() { return {sample::listed(gemm().form)}; }

Witness hemm() {
  Witness witness = gemm(z);
  witness.form.a = sample::lower(z, Structure::hermitian);
  return witness;
}

Witness hemm_in_place() { return {hemm().form, {.m = 2048, .n = 8}}; }

Witness gemm(Type type, CheckShape shape) { return {form_in(Family::gemm, type), shape}; }
Witness long_gemm() { return gemm(Type::float64, {9, 7, 9001}); }
Witness aligned_gemm() { return gemm(Type::float64, {1152, 1152, 8, 0, true}); }

Witness conjugated_gemm() {
  Witness witness = gemm(z);
  witness.form.a = witness.form.a.transposed().conjugated();
  return witness;
}

Witness batched_gemm() {
  Witness witness = gemm();
  witness.form.batch_count = 3;
  for (View* view : {&witness.form.a, &witness.form.b, &witness.form.c}) view->batch_stride = 1;
  return witness;
}

Witness triangle_gemm(Type type) {
  Witness witness = gemm(type);
  witness.form.c = sample::lower(type, Structure::hermitian);
  return witness;
}

Witness on_cpu_variant(Witness witness) {
  const auto variants = gemm_family().variants();
  witness.parameters = presets(*std::ranges::find(variants, "cpu", &tuning::VariantSpec::name))
                           .with({{"tile_m", 32}, {"tile_k", 16}, {"register_n", 2}, {"vector_bytes", 32}});
  return witness;
}

}  // namespace witness
}  // namespace ballast::test
