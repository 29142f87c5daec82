#include "backends/opencl/entry/run_lapack.hpp"

#include <list>

#include "backends/opencl/solvers/run_solver.hpp"
#include "backends/opencl/staging/fetched_call.hpp"
#include "backends/reference/lapack/host_primitives.hpp"
#include "core/lapack_facts.hpp"
#include "core/os/host_process.hpp"

namespace ballast::opencl {
namespace {

// The checks and copies of a caller's buffers take a BLAS call. This one uses a single operand as the routine does.
Call use_of(const LapackCall& call, std::size_t slot) {
  const View& operand = *call.operands()[slot];
  const View on_host{.type = operand.type, .rows = 1, .cols = 1};
  const OperandUse use = operand_use(call, slot);
  if (use == OperandUse::read) return {.operation = Operation::copy, .a = operand, .c = on_host, .queue = call.queue};
  return {.operation = use == OperandUse::both ? Operation::scal : Operation::copy, .c = operand, .queue = call.queue};
}

struct CallersSide {
  CallerObjects objects;
  // A kernel may need more alignment than a buffer over the host's memory has.
  bool is_misaligned = false;
};

CallersSide checked_side_of(const LapackCall& call, Engines& engines) {
  if (was_forked())
    throw Error(Status::failed, "a queue cannot be used in a process that was forked after OpenCL started");
  CallersSide side;
  for (std::size_t slot = 0; slot < LapackCall::operand_count; ++slot) {
    if (slot > 0 && call.operands()[slot]->memory != Memory::opencl) continue;
    try {
      side.objects = engines.checked_objects_of(use_of(call, slot));
    } catch (const Error& error) {
      // The message starts with the name that the operand has in the BLAS call.
      const std::string_view message = error.what();
      if (message.size() < 2 || (message[1] != ':' && message[1] != ' ')) throw;
      throw Error(error.status(), "{}{}", lapack_operand_names[slot], message.substr(1));
    }
    for (const BufferFacts& buffer : side.objects.buffers) side.is_misaligned |= buffer.host_address % 128 != 0;
  }
  return side;
}

// The solvers use a queue of their own, so they start once the caller's earlier work has ended.
void wait_for_caller(const ballast_queue& caller) {
  Sequence sequence(caller);
  const bool is_ordered = !is_out_of_order(sequence.queue());
  if (is_ordered || caller.wait_count > 0) sequence.finish();
}

// Calls `action` with copies of the call's device operands in host memory, and copies the outputs back.
template <class Action>
void on_host_copies(const LapackCall& call, const Action& action) {
  if (!uses_device_memory(call)) return action(call);
  const compute::command_queue callers(static_cast<cl_command_queue>(call.queue->queue));
  const OwnQueue queue(callers.get_context(), callers.get_device());
  Sequence sequence(queue);
  std::list<FetchedCall> fetched;
  LapackCall on_host = call;
  bool is_writing = false;
  try {
    for (std::size_t slot = 0; slot < LapackCall::operand_count; ++slot) {
      // An output is fetched too, as a routine may write only a part of it.
      Call use = use_of(call, slot);
      if (use.a.type == Type::none) use.operation = Operation::scal;
      fetched.emplace_back(use, FetchedCall::Writing::afterwards).fetch(sequence);
      const Call copy = fetched.back().on_host();
      *on_host.operands()[slot] = use.a.type == Type::none ? copy.c : copy.a;
    }
    sequence.finish();
    action(on_host);
    is_writing = true;
    for (const FetchedCall& operand : fetched) operand.write_back(sequence);
    sequence.finish();
  } catch (const std::exception& error) {
    sequence.settle();
    if (!is_writing) throw;
    throw Error(Status::output_lost, "the output is partly written: {}", error.what());
  }
}

void run_on_device(const LapackCall& call, const CallersSide& side, Engines& engines) {
  const std::shared_ptr<Engine> engine = call.queue != nullptr ? engines.callers(side.objects) : engines.own();
  if (!side.is_misaligned) return engine->run(call);
  on_host_copies(call, [&](const LapackCall& on_host) { engine->run(on_host); });
}

void run_on_reference(const LapackCall& call) {
  on_host_copies(call, [](const LapackCall& on_host) { reference::HostPrimitives().run_lapack(on_host); });
}

void run_or_fall_back(const LapackCall& call, const CallersSide& side, Engines& engines, HostLink& host) {
  Note note{
      .family = "call", .precision = std::string(precision_name(call.type())), .from = "opencl", .to = "reference"};
  try {
    run_on_device(call, side, engines);
    return host.count_device_call();
  } catch (const Unfit& unfit) {
    if (call.host_has_cpu) throw;
    note.detail = fmt::format("{}: {}", routine_name(call), unfit.what());
    if (host.is_news(note.detail)) host.note(note);
  } catch (const std::exception& error) {
    if (status_of(error) == Status::output_lost || status_of(error) == Status::invalid) throw;
    if (call.host_has_cpu) throw Error(Status::failed, "{}", error.what());
    if (host.settings().strict) throw Error(Status::refused, "{}; {}", error.what(), host.cpu_remedy());
    note.detail = fmt::format("{}: {}", routine_name(call), error.what());
    // A ladder reports its own end.
    if (dynamic_cast<const LadderExhausted*>(&error) == nullptr && host.is_news(note.detail)) {
      host.note(note);
      host.log().warn("{}; using the reference backend", note.detail);
    }
  }
  run_on_reference(call);
  if (call.ran_on_cpu != nullptr) *call.ran_on_cpu = 1;
  if (host.report() != nullptr) host.report()->calls("reference").add();
}

}  // namespace

bool fits_device(const LapackCall& call, Engines& engines) {
  bool fits = true;
  // Without a device, `run` gives the cause.
  if (call.queue == nullptr) guarded([&] { fits = engines.own()->has_room_for(call); });
  return fits;
}

void run_lapack_call(const LapackCall& call, Engines& engines, HostLink& host) {
  const CallersSide side = call.queue != nullptr ? checked_side_of(call, engines) : CallersSide();
  if (call.queue != nullptr) wait_for_caller(*call.queue);
  call.a.empty() ? run_on_reference(call) : run_or_fall_back(call, side, engines, host);
  if (call.queue == nullptr) return;
  try {
    Sequence sequence(*call.queue);
    pass_done_event({.queue = call.queue}, sequence);
  } catch (const std::exception& error) {
    throw Error(Status::output_lost, "the output is written, but there is no event for it: {}", error.what());
  }
}

}  // namespace ballast::opencl
