#include "backends/opencl/driver/sequence.hpp"

#include <algorithm>
#include <span>

#include "core/error.hpp"

namespace ballast::opencl {

// A list of events is passed to the driver as a list of their handles.
static_assert(sizeof(compute::event) == sizeof(cl_event));

Sequence::Sequence(const ballast_queue& caller)
    : queue_(static_cast<cl_command_queue>(caller.queue)), out_of_order_(is_out_of_order(queue_)) {
  for (void* event : std::span(caller.wait_events, caller.wait_count))
    wait_for(compute::event(static_cast<cl_event>(event)));
}

void Sequence::wait_for(const compute::event& event) {
  if (event.get() != nullptr) awaited_.push_back(event);
}

void Sequence::launch(cl_kernel kernel, const Sizes& global, const Sizes& local, Tracking tracking) {
  // On an out-of-order queue, events are what keeps the commands in order.
  const bool needs_event = tracking == Tracking::by_event || out_of_order_;
  compute::event event;
  require_success(clEnqueueNDRangeKernel(queue_.get(), kernel, std::tuple_size_v<Sizes>, nullptr, global.data(),
                                         local.data(), static_cast<cl_uint>(awaited_.size()), awaited_handles(),
                                         needs_event ? &event.get() : nullptr));
  if (needs_event) {
    record(std::move(event));
  } else {
    awaited_.clear();
    has_untracked_tail_ = true;
  }
}

const compute::event& Sequence::record(compute::event event) {
  if (last_.get() != nullptr) earlier_.push_back(std::move(last_));
  last_ = std::move(event);
  has_untracked_tail_ = false;
  awaited_.clear();
  if (out_of_order_) awaited_.push_back(last_);
  return last_;
}

bool Sequence::follows(const compute::event& event, cl_command_queue queue) const {
  if (queue != queue_.get()) return false;
  return !out_of_order_ || std::find(awaited_.begin(), awaited_.end(), event) != awaited_.end() ||
         std::find(earlier_.rbegin(), earlier_.rend(), event) != earlier_.rend();
}

const compute::event& Sequence::end() {
  if (last_.get() != nullptr && !has_untracked_tail_ && awaited_.size() == (out_of_order_ ? 1U : 0U)) return last_;
  compute::event marker;
  require_success(clEnqueueMarkerWithWaitList(queue_.get(), static_cast<cl_uint>(awaited_.size()), awaited_handles(),
                                              &marker.get()));
  return record(std::move(marker));
}

const compute::event& Sequence::last_use() noexcept {
  if (has_untracked_tail_ && guarded([this] { end(); }) != BALLAST_DONE) clFinish(queue_.get());
  return last_;
}

const compute::event& Sequence::outcome() {
  if (out_of_order_ || earlier_.empty()) return end();
  for (const compute::event& event : earlier_) wait_for(event);
  wait_for(last_);
  return end();
}

const compute::event& Sequence::flush() {
  const compute::event& event = end();
  require_success(clFlush(queue_.get()));
  return event;
}

void Sequence::finish() {
  end().wait();
  require_no_failure();
}

void Sequence::require_no_failure() const {
  // Whether a failure reaches the commands that follow it is up to the driver.
  for (const compute::event& event : earlier_) require_success(std::min(event.status(), CL_SUCCESS));
  require_success(std::min(last_.status(), CL_SUCCESS));
}

void Sequence::settle() noexcept {
  if (last_use().get() != nullptr) clWaitForEvents(1, &last_.get());
}

void Sequence::bar_later_commands() noexcept {
  if (!out_of_order_ || last_.get() == nullptr) return;
  if (clEnqueueBarrierWithWaitList(queue_.get(), 1, &last_.get(), nullptr) != CL_SUCCESS) settle();
}

}  // namespace ballast::opencl
