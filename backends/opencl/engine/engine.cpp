#include "backends/opencl/engine/engine.hpp"

#include <algorithm>

#include "backends/opencl/device/leased_scratch.hpp"
#include "backends/opencl/transfer/caller_buffers.hpp"
#include "backends/opencl/transfer/staged_call.hpp"
#include "support/call_facts.hpp"

namespace ballast::opencl {
namespace {

bool may_write_callers_buffers(const Launch& launch, const Call& call) {
  const auto touches = [&](const View& view) {
    return view.memory == Memory::opencl && std::ranges::any_of(launch.arguments, [&](const Argument& argument) {
             return argument.buffer() == view.data;
           });
  };
  return touches(call.c) || (call.writes_b() && touches(call.b));
}

}  // namespace

void require_precision(const Call& call, const DeviceInfo& device) {
  if (device.has_float64 || !(needs_float64(call.type()) || needs_float64(call.accumulator))) return;
  throw Error(Status::failed, "{} has no double precision (cl_khr_fp64)", device.identity.name);
}

void Engine::run(const Call& call, bool& output_touched) {
  require_precision(call, device_.info);
  const auto held = lock();
  try {
    if (suits_pipeline(call, device_)) return run_in_tiles(call);
    for (bool done = false; !done;) {
      Sequence sequence = call.queue != nullptr ? Sequence(*call.queue) : Sequence(device_.queue);
      done = attempt(call, sequence, output_touched);
    }
  } catch (const compute::opencl_error& error) {
    device_.buffers.release_idle();
    throw Error(Status::failed, "the driver failed: {}", error.what());
  }
}

void Engine::run_in_tiles(const Call& call) {
  if (!conveyor_) conveyor_.emplace(device_);
  run_pipelined(call, device_, *conveyor_, [this](const Call& step, Sequence& sequence) {
    for (bool touched = false; !attempt(step, sequence, touched);) continue;
  });
}

// Returns false after a fault that the next rung may not have.
bool Engine::attempt(const Call& call, Sequence& sequence, bool& output_touched) {
  StagedCall staged(call, device_, sequence);
  const Plan plan = ladder_.plan(staged.on_device());
  const LeasedScratch scratch(plan, device_, sequence);
  staged.upload();
  auto verification = verifier_.begin(call, staged.on_device(), sequence);

  const Step* suspect = nullptr;
  try {
    std::vector<compute::event> events;
    for (const Step& step : plan.steps) {
      suspect = &step;
      events.push_back(device_.enqueue(plan, step, scratch.handles(), sequence));
      output_touched = output_touched || may_write_callers_buffers(step.launch, call);
    }
    if (verification) verification->follow();
    if (staged.has_host_operands() || verification) {
      staged.download();
      const cl_int waited = clWaitForEvents(1, &sequence.end().get());
      for (std::size_t index = 0; index < events.size(); ++index) {
        suspect = &plan.steps[index];
        require_ran(events[index], suspect->launch);
      }
      require_success(waited);
      sequence.finish();
    }
    suspect = nullptr;
    if (verification) verification->require_right(plan, ladder_);
    pass_done_event(call, sequence);
  } catch (const std::exception& error) {
    const auto* fault = dynamic_cast<const KernelFault*>(&error);
    if (fault != nullptr && suspect != nullptr) ladder_.condemn(suspect->choice, *fault);
    if (output_touched && !can_start_again(call)) {
      if (!(verification && verification->restore_output()))
        throw Error(Status::output_lost, "the call failed after it began to change its output: {}", error.what());
      output_touched = false;
    }
    // On an out-of-order queue, what was enqueued could otherwise overwrite the result of the next attempt.
    if (sequence.last().get() != nullptr) clWaitForEvents(1, &sequence.last().get());
    if (fault == nullptr) throw;
    return false;
  }
  staged.commit();
  return true;
}

}  // namespace ballast::opencl
