#pragma once

#include <vector>

#include "backends/opencl/stream/recent_plans.hpp"

namespace ballast::opencl {

// Enqueues calls on device buffers, using kernels that have passed the self-check. It validates no arguments, and waits
// for the device only to run a missing self-check. A BLAS routine adds one call, and a solver adds one for each step:
//
//   auto stream = engine.lease_stream();
//   for (const Call& step : steps) stream->add(step, sequence, Tracking::by_event);
//   stream->wait(sequence);
//
// Only one thread may use it at a time. It keeps its memory between calls, so a repeated call allocates nothing.
class Stream {
 public:
  Stream(Device& device, Ladder& ladder) : device_(device), ladder_(ladder), plans_(device, ladder) {}

  // Plans the call and enqueues it.
  void add(const Call& call, Sequence& sequence, Tracking tracking);

  // `plan` and `enqueue` are the two halves of `add`, for a caller that must inspect the plan first. The plan is valid
  // until the next one is made.
  const Plan& plan(const Call& call);
  // If the driver refuses a kernel, the ladder steps down and this throws a KernelFault.
  void enqueue(Sequence& sequence, Tracking tracking);
  // Returns the steps of the latest plan that have been enqueued, even if `enqueue` threw.
  [[nodiscard]] std::span<const Step> enqueued() const {
    return enqueued_ == 0 ? std::span<const Step>() : std::span(plan_->steps).first(enqueued_);
  }

  // Waits for the sequence. If a launch that was tracked by an event has failed, the ladder steps down and this throws
  // a KernelFault.
  void wait(Sequence& sequence);
  // Drops the events that `wait` would look at. Call it before the stream is given back without a wait.
  void forget_launches() { tracked_.clear(); }

 private:
  struct Tracked {
    compute::event event;
    std::string_view kernel;
    Choice choice;
  };

  void blame_failed_launch();
  void enqueue_steps(Sequence& sequence, Tracking tracking, std::span<const cl_mem> scratch);

  Device& device_;
  Ladder& ladder_;
  RecentPlans plans_;
  const ProvenPlan* plan_ = nullptr;
  std::size_t enqueued_ = 0;
  std::vector<Tracked> tracked_;
};

}  // namespace ballast::opencl
