#include "backends/opencl/entry/run_call.hpp"

#include "backends/opencl/entry/through_host.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "core/call_facts.hpp"
#include "core/os/host_process.hpp"

namespace ballast::opencl {
namespace {

void finish_empty(const Call& call) {
  if (call.queue == nullptr) return;
  Sequence sequence(*call.queue);
  pass_done_event(call, sequence);
}

void refuse_if_strict(const std::exception& cause, const HostLink& host) {
  if (host.settings().strict) throw Error(Status::refused, "{}; {}", cause.what(), host.cpu_remedy());
}

void tell_of_leaving(const Call& call, const std::string& reason, HostLink& host) {
  const CpuTiming timing = cpu_timing_of(call, host.settings());
  const Note note{.family = std::string(name_of(route(call).family)),
                  .precision = std::string(precision_name(call.type())),
                  .from = "opencl",
                  .to = host.cpu_name(timing),
                  .detail = reason};
  if (host.is_news(note.family + note.precision + reason)) host.note(note);
  if (host.is_news(reason)) host.log().warn("{}; {}", reason, host.cpu_remedy(timing));
}

// The CPU finishes the call even in strict mode, because stopping here would lose the host's output.
void finish_on_cpu(const Call& call, const Unfinished& failure, HostLink& host) {
  host.run_on_cpu(failure.rest());
  tell_of_leaving(call, failure.what(), host);
  if (host.settings().strict) throw Error(Status::finished_on_cpu, "{}; the CPU finished the call", failure.what());
}

void run_or_fall_back(const Call& call, const CallerObjects& objects, bool& output_touched, Engines& engines,
                      HostLink& host) {
  try {
    engines.run(call, objects, output_touched);
    return host.count_device_call();
  } catch (const LadderExhausted& error) {
    refuse_if_strict(error, host);
  } catch (const Unfinished& error) {
    return finish_on_cpu(call, error, host);
  } catch (const std::exception& error) {
    if (status_of(error) == Status::output_lost) throw;
    tell_of_leaving(call, error.what(), host);
    refuse_if_strict(error, host);
  }
  if (call.queue == nullptr) return host.run_on_cpu({&call, 1});
  run_through_host(call, host);
}

}  // namespace

void run_call(const Call& call, Engines& engines, HostLink& host) {
  if (!has_supported_types(call))
    throw Error(Status::unsupported, "{}: this combination of types is not supported", summary(call));
  if (call.queue != nullptr && was_forked())
    throw Error(Status::failed, "a queue cannot be used in a process that was forked after OpenCL started");
  const CallerObjects objects = call.queue != nullptr ? engines.checked_objects_of(call) : CallerObjects();
  if (call.c.empty()) return finish_empty(call);
  bool output_touched = false;
  try {
    run_or_fall_back(call, objects, output_touched, engines, host);
  } catch (const std::exception& error) {
    if (!output_touched || status_of(error) == Status::output_lost) throw;
    throw Error(Status::output_lost, "the output is partly written: {}", error.what());
  }
}

}  // namespace ballast::opencl
