#include "backends/opencl/proof/verify/verifier.hpp"

#include <algorithm>
#include <atomic>
#include <random>

#include "core/call_facts.hpp"
#include "core/os/host_process.hpp"

namespace ballast::opencl {
namespace {

std::mt19937_64 fresh_generator() {
  static std::atomic<std::uint64_t> seed = std::random_device()();
  return std::mt19937_64(seed++);
}

// Returns the choices to blame for a wrong result, which does not show which family caused it. Every family that has a
// lower rung steps down. Only if none has is a family given up: the one that does the most arithmetic.
std::vector<Choice> suspects(const Plan& plan, const DeviceInfo& device) {
  std::vector<Choice> choices;
  for (const Step& step : plan.steps) {
    const Choice& choice = step.choice;
    if (*choice.parameters != choice.family->portable(choice.type, device)) choices.push_back(choice);
  }
  if (!choices.empty()) return choices;
  const auto gemm =
      std::ranges::find(plan.steps, Family::gemm, [](const Step& step) { return step.choice.family->id(); });
  return {gemm != plan.steps.end() ? gemm->choice : plan.steps.back().choice};
}

// Verifies `result` as the lower triangle of a 2 x 64 matrix of ones times its transpose.
template <class T>
Findings verify_known_product(Device& device, std::mt19937_64& random, std::array<T, 4> result) {
  constexpr Index depth = 64;
  std::vector<T> ones(2 * depth, T(1));
  const auto holding = [&](std::span<T> values) {
    return compute::buffer(device.context, values.size_bytes(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                           values.data());
  };
  const compute::buffer input = holding(ones), output = holding(result);
  const View a = dense_view(type_of<T>, Memory::opencl, input.get(), 2, depth, 2);
  View c = dense_view(type_of<T>, Memory::opencl, output.get(), 2, 2, 2);
  c.structure = Structure::symmetric;
  Sequence sequence(device.queue);
  Comparison comparison({.a = a, .b = a.transposed(), .c = c}, device, sequence, random);
  comparison.follow();
  return comparison.judge();
}

}  // namespace

// BLAS has band and packed storage on level 2 only.
bool is_verified(const Call& call, const Settings& settings) {
  return settings.verify && is_full_product_or_solve(call);
}

void Verification::follow() {
  const DefaultFloatingPoint mode;
  for (Comparison& item : items_) item.follow();
}

void Verification::require_right(const Plan& plan, Ladder& ladder) {
  const DefaultFloatingPoint mode;
  for (Comparison& item : items_) {
    const Findings findings = item.judge();
    if (findings.wrong > 0) {
      const KernelFault fault(Verdict::wrong,
                              fmt::format("in the verification of {}, {}", summary(call_), findings.first_wrong));
      for (const Choice& choice : suspects(plan, device_)) ladder.condemn(choice, fault);
      throw KernelFault(fault);
    }
    log_.write(findings.undecided > 0 ? LogLevel::info : LogLevel::trace,
               fmt::format("verified {}: {} probes are right, {} cannot be judged as their operands are not finite or "
                           "could overflow",
                           summary(call_), findings.right, findings.undecided));
  }
}

bool Verification::restore_output() const noexcept {
  return saved_ && guarded([&] { saved_->restore(); }) == BALLAST_DONE;
}

std::optional<Verification> Verifier::begin(const Call& call, const Call& on_device, Sequence& sequence) {
  if (!is_verified(call, settings_)) return std::nullopt;
  const DefaultFloatingPoint mode;
  proofs_.at(static_cast<std::size_t>(call.type())).run([&] { prove_itself(call.type()); });
  Verification verification(call, device_.info, log_, staging_.take(device_));
  std::pmr::memory_resource& staging = verification.staging_->afresh();
  std::mt19937_64 random = fresh_generator();
  // The pipeline's tiles have no queue and need no saved copy, since they are retried from host memory.
  if (call.queue != nullptr && call.c.memory == Memory::opencl && reads_output(call))
    verification.saved_.emplace(call.c, call.batch_count, device_.buffers, sequence);
  for (Index index = 0; index < call.batch_count; ++index) {
    Comparison& item =
        verification.items_.emplace_back(batch_item(on_device, index), device_, sequence, random, staging);
    if (call.batch_count > 1) item.release_probes();
  }
  // The output must not change unless it can be restored.
  if (verification.saved_) verification.saved_->require_saved();
  return verification;
}

// Tests the verifier on a right and a wrong product, since it is built by the same compiler as the kernels that it
// checks.
void Verifier::prove_itself(Type type) {
  const DriverScope scope;
  std::mt19937_64 random = fresh_generator();
  const bool works = visit_stored_type(type, [&]<class T>(T) {
    const Findings good = verify_known_product<T>(device_, random, {T(64), T(64), T(0), T(64)});
    const Findings bad = verify_known_product<T>(device_, random, {T(66), T(68), T(0), T(72)});
    return good.wrong + good.undecided == 0 && bad.right + bad.undecided == 0;
  });
  if (!works) throw Error(Status::failed, "results cannot be verified, as the verifier misjudges a known product");
  device_.programs.save(verifier_program(type));
}

}  // namespace ballast::opencl
