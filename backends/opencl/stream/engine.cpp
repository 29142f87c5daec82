#include "backends/opencl/stream/engine.hpp"

#include "backends/opencl/driver/leased_scratch.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "backends/opencl/staging/relocated_call.hpp"
#include "backends/opencl/staging/staged_call.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

bool may_write_callers_buffers(const Launch& launch, const Call& call) {
  return launch.takes(call.c) || (call.writes_b() && launch.takes(call.b));
}

}  // namespace

void require_precision(const Call& call, const DeviceInfo& device) {
  if (device.has_float64 || !(needs_float64(call.type()) || needs_float64(call.accumulator))) return;
  throw Error(Status::failed, "{} has no double precision (cl_khr_fp64)", device.identity.name);
}

void Engine::run(const Call& call, bool& output_touched) {
  require_precision(call, device_.info);
  try {
    if (call.queue == nullptr) return run_on_host_memory(call, output_touched);
    run_whole(call, Sequence(*call.queue), output_touched);
  } catch (const compute::opencl_error& error) {
    device_.buffers.release_idle();
    throw Error(Status::failed, "the driver failed: {}", error.what());
  }
}

void Engine::release_idle() {
  conveyors_.release_idle();
  verifier_.release_idle();
  device_.buffers.release_idle();
  device_.spare_queues.release_idle();
}

void Engine::run_on_host_memory(const Call& call, bool& output_touched) {
  MemoryTurn turn(host_calls_);
  if (suits_pipeline(call, device_)) return run_in_tiles(call, turn);
  auto queue = device_.lease_queue();
  try {
    run_whole(call, Sequence(*queue), output_touched);
  } catch (const PoolFull&) {
    turn.go_alone();
    run_whole(call, Sequence(*queue), output_touched);
  }
}

void Engine::run_whole(const Call& call, const Sequence& start, bool& output_touched) {
  for (Sequence sequence = start; !attempt(call, sequence, output_touched);) sequence = start;
}

void Engine::run_in_tiles(const Call& call, MemoryTurn& turn) {
  auto conveyor = conveyors_.take(device_, team_);
  run_pipelined(call, device_, *conveyor, turn, [this](const Call& step, Sequence& sequence) {
    for (bool touched = false; !attempt(step, sequence, touched);) continue;
  });
}

// Returns false after a fault that the next rung may not have.
bool Engine::attempt(const Call& call, Sequence& sequence, bool& output_touched) {
  StagedCall staged(call, device_, sequence);
  RelocatedCall relocated(staged.on_device(), device_.buffers, sequence);
  Plan plan = ladder_.plan(relocated.call());
  while (relocated.adapt_to(plan, is_verified(call, settings_))) plan = ladder_.plan(relocated.call());
  const LeasedScratch scratch(plan, device_, sequence);
  staged.upload();
  relocated.copy_in();
  auto verification = verifier_.begin(call, relocated.call(), sequence);
  const bool waits = staged.has_host_operands() || verification;

  const Step* suspect = nullptr;
  try {
    std::vector<compute::event> events;
    for (const Step& step : plan.steps) {
      suspect = &step;
      events.push_back(device_.enqueue(plan, step, scratch.handles(), sequence));
      output_touched = output_touched || may_write_callers_buffers(step.launch, call);
    }
    output_touched = output_touched || relocated.has_moved_output();
    relocated.copy_back();
    if (verification) verification->follow();
    if (waits) {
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
    // What was enqueued must not overwrite the result of the next attempt, or of the CPU.
    if (waits) sequence.settle();
    if (!waits && output_touched) sequence.bar_later_commands();
    if (fault == nullptr) throw;
    return false;
  }
  staged.commit();
  return true;
}

}  // namespace ballast::opencl
