#include "backends/opencl/entry/through_host.hpp"

#include <boost/compute/user_event.hpp>
#include <future>
#include <memory>
#include <optional>
#include <thread>

#include "backends/opencl/entry/late_work.hpp"
#include "backends/opencl/proof/verify/verifier.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "backends/opencl/staging/fetched_call.hpp"
#include "core/error.hpp"
#include "core/os/host_process.hpp"

namespace ballast::opencl {
namespace {

[[noreturn]] void lose_output(const std::exception& cause) {
  throw Error(Status::output_lost, "the result cannot be written to the caller's buffer: {}", cause.what());
}

void run_now(const Call& call, const HostLink& host) {
  FetchedCall fetched(call, FetchedCall::Writing::afterwards);
  Sequence sequence(*call.queue);
  try {
    fetched.fetch(sequence);
    sequence.finish();
  } catch (const std::exception&) {
    sequence.settle();
    throw;
  }
  host.run_on_cpu(std::array{fetched.on_host()});
  try {
    fetched.write_back(sequence);
    sequence.finish();
    pass_done_event(call, sequence);
  } catch (const std::exception& error) {
    sequence.settle();
    lose_output(error);
  }
}

// A late call is computed by the CPU after `run` has returned. All its commands are enqueued at once on the caller's
// queue, because some drivers stall a context's other queues behind a user event that is not yet set. The commands that
// write the output wait for a user event that is set when the CPU is done.
class LateCall : public std::enable_shared_from_this<LateCall> {
 public:
  LateCall(const Call& call, HostLink::Cpu cpu)
      : fetched_(call, FetchedCall::Writing::ahead),
        queue_(static_cast<cl_command_queue>(call.queue->queue)),
        fetching_(*call.queue),
        computed_(fetching_.queue().get_context()),
        cpu_(std::move(cpu)) {}

  // If this throws, nothing is under way and the output is untouched.
  Sequence& start(std::future<void> all_enqueued) {
    all_enqueued_ = std::move(all_enqueued);
    try {
      fetched_.fetch(fetching_);
      const compute::event& arrived = fetching_.end();
      Sequence& rest = rest_.emplace(fetching_);
      rest.wait_for(computed_);
      // Rusticl 22 refuses this until the map has run. The call can then still be done at once.
      fetched_.unmap(rest);
      run_when_ended(arrived, [self = shared_from_this()] { self->compute(); });
      return rest;
    } catch (const std::exception&) {
      clSetUserEventStatus(computed_.get(), CL_COMPLETE);
      (rest_ ? *rest_ : fetching_).settle();
      throw;
    }
  }

  void store(Sequence& rest) const { fetched_.store(rest); }

 private:
  void compute() {
    const bool is_done = guarded([&] {
                           fetching_.require_no_failure();
                           cpu_(fetched_.on_host());
                         }) == BALLAST_DONE;
    if (!is_done) {
      // PoCL never ends a command that is enqueued behind an event that has failed already.
      all_enqueued_.wait();
      // PoCL 3 calls back before it has told the waiting commands, and aborts if they fail and are freed in between.
      // OpenCL has no way to wait for that.
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    computed_.set_status(is_done ? CL_COMPLETE : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }

  FetchedCall fetched_;
  compute::command_queue queue_;  // The caller may release its own reference before the CPU is done.
  Sequence fetching_;
  // PoCL 3 aborts if a command fails and nobody holds its event, so these events are kept until the CPU is done.
  std::optional<Sequence> rest_;
  compute::user_event computed_;
  HostLink::Cpu cpu_;
  std::future<void> all_enqueued_;
};

// Returns false, with the output untouched, if the driver or the system cannot defer the call.
bool run_later(const Call& call, const HostLink& host) {
  std::promise<void> all_enqueued;  // Its destruction signals that all commands are enqueued.
  std::shared_ptr<LateCall> late;
  Sequence* rest = nullptr;
  try {
    late = std::make_shared<LateCall>(call, host.late_cpu());
    rest = &late->start(all_enqueued.get_future());
  } catch (const std::exception& error) {
    host.log().info("a call waits for the CPU, as it cannot be left to run later: {}", error.what());
    return false;
  }
  try {
    late->store(*rest);
    rest->flush();
    pass_done_event(call, *rest);
  } catch (const std::exception& error) {
    lose_output(error);
  }
  host.count_late_call(call.type());
  return true;
}

}  // namespace

CpuTiming cpu_timing_of(const Call& call, const Settings& settings) {
  return is_asynchronous(call) && !is_verified(call, settings) && !driver_is_gone() ? CpuTiming::later : CpuTiming::now;
}

void run_through_host(const Call& call, const HostLink& host) {
  if (cpu_timing_of(call, host.settings()) == CpuTiming::now || !run_later(call, host)) run_now(call, host);
}

}  // namespace ballast::opencl
