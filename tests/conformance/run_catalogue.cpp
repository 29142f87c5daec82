// Launches the catalogue's plans for Oclgrind to watch. No buffer has a byte to spare, and inputs are read-only.
// Usage: run_catalogue FAMILY|verifier PRECISION generic|shipped kernels|cases [BYTES THAT EACH OUTPUT LACKS]
// With `kernels`, each kernel of the family is launched once, on a ragged case, and no other family's.
#include <algorithm>
#include <cstdio>

#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/cases/rounds.hpp"
#include "backends/opencl/proof/self_check.hpp"
#include "backends/opencl/proof/verify/comparison.hpp"
#include "core/call_facts.hpp"
#include "tests/conformance/catalogue.hpp"

namespace ballast::test {
namespace {

using namespace opencl;

class TightCall {
 public:
  TightCall(const Call& layout, Device& device, Index missing_bytes) : call(layout), device_(device) {
    const Round round = integer_rounds(call).front();
    place(call.a, round.a, CL_MEM_READ_ONLY, 0);
    place(call.b, round.b, call.writes_b() ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY, 0);
    place(call.c, round.c, CL_MEM_READ_WRITE, missing_bytes);
    for (DeviceNumber* number : {&call.alpha_times, &call.beta_times}) {
      if (!*number) continue;
      std::vector<std::byte> ordinary(bytes_of(number->type), guard_byte);
      number->buffer =
          buffers_
              .emplace_back(device_.context, ordinary.size(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, ordinary.data())
              .get();
      number->offset = 0;
    }
  }

  void launch(const Plan& plan) {
    std::vector<cl_mem> scratch;
    for (const Scratch& slot : plan.scratch) {
      const compute::buffer& buffer = buffers_.emplace_back(device_.context, slot.bytes);
      if (!slot.contents.empty()) device_.queue.enqueue_write_buffer(buffer, 0, slot.bytes, slot.contents.data());
      scratch.push_back(buffer.get());
    }
    Sequence sequence(device_.queue);
    for (const Step& step : plan.steps) device_.enqueue_unproven(step.launch, scratch, sequence);
    sequence.finish();
  }

  Call call;

 private:
  void place(View& view, const Fill& fill, cl_mem_flags access, Index missing_bytes) {
    if (view.type == Type::none || view.empty()) return;
    Operand operand(view, call.batch_count, Role::input, fill);
    const Range used = footprint(view, call.batch_count);
    const Index size = bytes_of(view.type);
    buffers_.emplace_back(device_.context, used.size() * size - missing_bytes, access | CL_MEM_COPY_HOST_PTR,
                          &operand.bytes()[used.begin * size]);
    view.data = buffers_.back().get();
    view.offset -= used.begin;
  }

  Device& device_;
  std::vector<compute::buffer> buffers_;
};

Index run_verifier(Device& device, Type type) {
  std::mt19937_64 random;
  Index calls = 0;
  for (const Family family : {Family::gemm, Family::block_solve}) {
    for (const Call& sample : kernel_family(family).sample_calls(type)) {
      if (sample.a.storage != Storage::full) continue;
      const TightCall tight(resized(sample, {.m = 3, .n = 2, .k = 37}), device, 0);
      Sequence sequence(device.queue);
      Comparison comparison(tight.call, device, sequence, random);
      comparison.follow();
      comparison.judge();
      ++calls;
    }
  }
  return calls;
}

Index run_setup(Device& device, const Setup& setup, bool every_case, Index missing_bytes) {
  KernelSet launched;
  Index calls = 0;
  std::vector<Case> cases = cases_of(setup);
  // The simulator is slow, so the large tiles of one vendor's gemm meet the smallest ragged case that launches them.
  const bool spare = setup.family->id() == Family::gemm && !setup.is_generic;
  const auto rank = [&](const Case& one) { return std::pair(!one.is_ragged, spare ? flop_count(one.call) : 0); };
  std::stable_sort(cases.begin(), cases.end(),
                   [&](const Case& one, const Case& other) { return rank(one) < rank(other); });
  for (const Case& one : cases) {
    TightCall tight(one.call, device, missing_bytes);
    Plan plan = plan_case(setup, tight.call, one.path);
    if (!every_case) {
      std::erase_if(plan.steps, [&](const Step& step) {
        return step.choice.family != setup.family || !launched.emplace(step.launch.program, step.launch.kernel).second;
      });
    }
    if (plan.steps.empty()) continue;
    tight.launch(plan);
    ++calls;
  }
  return calls;
}

void run_catalogue(const std::vector<std::string>& arguments) {
  const Settings settings;
  const FoundDevice found = find_devices(settings).front();
  Device device(compute::context(found.device), found, settings);
  const Type type = precision_named(arguments.at(1)).value();
  Index calls = 0;
  if (const auto family = tuning::family_named(arguments.at(0))) {
    for (const Setup& setup : shipped_setups(*family, type)) {
      if (!setup.is_generic && arguments.at(2) == "generic") continue;
      calls += run_setup(device, setup, arguments.at(3) == "cases", arguments.size() > 4 ? std::stol(arguments[4]) : 0);
    }
  } else {
    calls = run_verifier(device, type);
  }
  fmt::print("{} calls on {}\n", calls, found.info.identity.name);
}

}  // namespace
}  // namespace ballast::test

int main(int argc, char** argv) {
  const ballast_status status = ballast::guarded([&] { ballast::test::run_catalogue({argv + 1, argv + argc}); });
  std::fputs(ballast::last_error(), stderr);
  return status;
}
