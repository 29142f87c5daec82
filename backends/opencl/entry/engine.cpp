#include "backends/opencl/entry/engine.hpp"

#include "backends/opencl/driver/time_limit.hpp"
#include "backends/opencl/families/gemm/integer_plan.hpp"
#include "backends/opencl/model/composite.hpp"
#include "backends/opencl/solvers/run_solver.hpp"
#include "backends/opencl/staging/fetched_call.hpp"
#include "backends/opencl/staging/relocated_call.hpp"
#include "backends/opencl/staging/staged_call.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

bool may_have_written_callers_buffers(const Stream& stream, const Call& call) {
  return std::ranges::any_of(stream.enqueued(), [&](const Step& step) {
    return step.launch.takes(call.c) || (call.writes_b() && step.launch.takes(call.b));
  });
}

void require_not_hung(const Device& device) {
  if (has_hung(device.handle.id()))
    throw Error(Status::failed, "{} has hung in a self-check", device.info.identity.name);
}

class CollectsTallies {
 public:
  explicit CollectsTallies(Engine& engine) : engine_(engine) {}
  CollectsTallies(const CollectsTallies&) = delete;
  CollectsTallies& operator=(const CollectsTallies&) = delete;
  ~CollectsTallies() { engine_.collect_tallies(); }

 private:
  Engine& engine_;
};

}  // namespace

std::shared_ptr<Engine> Engine::share(std::unique_ptr<Engine> engine) {
  return {engine.release(), [](Engine* unused) {
            if (!has_hung(unused->device_.handle.id())) delete unused;
          }};
}

void require_precision(const Call& call, const DeviceInfo& device) {
  if (device.computes_in(call.type()) && device.computes_in(call.accumulator)) return;
  if (call.operation == Operation::mul && !is_composite(call) && gemm::takes_integers(call, device) &&
      route(call).family == Family::gemm && !gemm::has_mirrored_factor(call))
    return;
  throw Error(Status::failed, "{} has no double precision (cl_khr_fp64)", device.identity.name);
}

void Engine::run(const Call& call, const OperandBuffers& buffers, bool& output_touched) {
  // The sums that verify a call need the device's own doubles.
  if (!device_.info.has_float64 && is_verified(call, settings_)) require_precision({.c = call.c}, device_.info);
  require_precision(call, device_.info);
  require_not_hung(device_);
  const CollectsTallies afterwards{*this};
  try {
    if (call.queue == nullptr) return run_on_host_memory(call, output_touched);
    // The verifier needs the scalars on the host, and a verified call waits in any case.
    if (call.has_device_numbers() && is_verified(call, settings_))
      return run(with_numbers_fetched(call), buffers, output_touched);
    for (bool done = false; !done;) {
      Sequence sequence(*call.queue);
      done = attempt(call, buffers, sequence, output_touched);
    }
  } catch (const compute::opencl_error& error) {
    device_.buffers.release_idle();
    throw Error(Status::failed, "the driver failed: {}", error.what());
  }
}

void Engine::prepare(const Call& call) {
  require_precision(call, device_.info);
  require_not_hung(device_);
  ladder_.prepare(on_buffers(call, Memory::opencl, {call.a.data, call.b.data, call.c.data}));
}

bool Engine::has_room_for(const LapackCall& call) const {
  MemoryNeed need = memory_need(call);
  const DeviceInfo& device = device_.info;
  if (device.may_use_integers(call.type())) need.total_bytes += static_cast<double>(device.integer_scratch_bytes);
  // The kernels count rows and columns in 32 bits.
  return std::max({call.a.rows, call.a.cols, call.b.rows, call.b.cols}) < Index{1} << 30 &&
         need.total_bytes <= static_cast<double>(device_.buffers.limit()) &&
         need.largest_bytes <= static_cast<double>(device_.buffers.largest_block());
}

void Engine::run(const LapackCall& call) {
  require_precision({.c = call.a}, device_.info);
  require_not_hung(device_);
  if (!has_room_for(call)) throw PoolFull();
  const CollectsTallies afterwards{*this};
  MemoryTurn turn(host_calls_);
  try {
    try {
      run_solver(workshop_, call);
    } catch (const PoolFull&) {
      turn.go_alone();
      run_solver(workshop_, call);
    }
  } catch (const compute::opencl_error& error) {
    device_.buffers.release_idle();
    throw Error(Status::failed, "the driver failed: {}", error.what());
  }
}

// A count that cannot be read is no reason to fail a call, nor to replace the message of one that has failed.
void Engine::collect_tallies() noexcept try {
  if (!device_.tallies.has_followed() || has_hung(device_.handle.id())) return;
  device_.tallies.collect(*device_.lease_queue(), [&](const IntegerWork& work) { host_.tell_of(work); });
} catch (const std::exception&) {
  return;
}

void Engine::release_idle() {
  if (has_hung(device_.handle.id())) return;
  collect_tallies();
  kits_.release_idle();
  conveyors_.release_idle();
  verifier_.release_idle();
  streams_.release_idle();
  device_.release_idle();
}

void Engine::run_on_host_memory(const Call& call, bool& output_touched) {
  MemoryTurn turn(host_calls_);
  if (suits_pipeline(call, device_)) return run_in_tiles(call, turn);
  auto queue = device_.lease_queue();
  const auto run_whole = [&] {
    for (bool done = false; !done;) {
      Sequence sequence(*queue);
      done = attempt(call, {}, sequence, output_touched);
    }
  };
  try {
    run_whole();
  } catch (const PoolFull&) {
    turn.go_alone();
    run_whole();
  }
}

void Engine::run_in_tiles(const Call& call, MemoryTurn& turn) {
  auto conveyor = conveyors_.take(device_, copying_threads_);
  run_pipelined(call, device_, *conveyor, turn, [this](const Call& step, Sequence& sequence) {
    for (bool touched = false; !attempt(step, {}, sequence, touched);) continue;
  });
}

// Tries the call once. Returns false after a kernel fault, so that the caller can retry on the ladder's next rung.
bool Engine::attempt(const Call& call, const OperandBuffers& buffers, Sequence& sequence, bool& output_touched) {
  auto stream = lease_stream();
  StagedCall staged(call, device_, sequence);
  RelocatedCall relocated(staged.on_device(), buffers, device_.buffers, sequence);
  const Plan& plan = stream->plan(relocated.call());
  while (relocated.adapt_to(plan, is_verified(call, settings_))) stream->plan(relocated.call());
  staged.upload();
  relocated.copy_in();
  auto verification = verifier_.begin(call, relocated.call(), sequence);
  const bool waits = staged.has_host_operands() || verification;
  // A launch needs no event only on a caller's queue, when nothing waits for it and no event is to be returned.
  const bool is_watched = waits || call.queue == nullptr || call.queue->done_event != nullptr;

  try {
    stream->enqueue(sequence, is_watched ? Tracking::by_event : Tracking::none);
    output_touched = output_touched || relocated.has_moved_output();
    relocated.copy_back();
    if (verification) verification->follow();
    if (waits) {
      staged.download();
      stream->wait(sequence);
    }
    stream->forget_launches();
    if (verification) verification->require_right(plan, ladder_);
    pass_done_event(call, sequence);
  } catch (const std::exception& error) {
    stream->forget_launches();
    output_touched = output_touched || may_have_written_callers_buffers(*stream, call);
    if (output_touched && !can_start_again(call)) {
      if (!(verification && verification->restore_output()))
        throw Error(Status::output_lost, "the call failed after it began to change its output: {}", error.what());
      output_touched = false;
    }
    // What was enqueued must not overwrite the result of the next attempt, or of the CPU.
    if (waits) sequence.settle();
    if (!waits && output_touched) sequence.bar_later_commands();
    if (dynamic_cast<const KernelFault*>(&error) == nullptr) throw;
    return false;
  }
  staged.commit();
  return true;
}

}  // namespace ballast::opencl
