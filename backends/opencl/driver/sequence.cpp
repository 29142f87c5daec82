#include "backends/opencl/driver/sequence.hpp"

#include <algorithm>
#include <span>

namespace ballast::opencl {

Sequence::Sequence(const ballast_queue& caller)
    : queue_(static_cast<cl_command_queue>(caller.queue)),
      out_of_order_((queue_.get_properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
  for (void* event : std::span(caller.wait_events, caller.wait_count))
    wait_for(compute::event(static_cast<cl_event>(event)));
}

void Sequence::wait_for(const compute::event& event) {
  if (event.get() != nullptr) awaited_.insert(event);
}

bool Sequence::follows(const compute::event& event, cl_command_queue queue) const {
  if (queue != queue_.get()) return false;
  return !out_of_order_ || std::find(awaited_.begin(), awaited_.end(), event) != awaited_.end() ||
         std::find(earlier_.rbegin(), earlier_.rend(), event) != earlier_.rend();
}

const compute::event& Sequence::end() {
  if (last_.get() != nullptr && awaited_.size() == (out_of_order_ ? 1U : 0U)) return last_;
  return add(
      [](compute::command_queue& queue, const compute::wait_list& awaited) { return queue.enqueue_marker(awaited); });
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

void Sequence::settle() const noexcept {
  if (last_.get() != nullptr) clWaitForEvents(1, &last_.get());
}

void Sequence::bar_later_commands() const noexcept {
  if (!out_of_order_ || last_.get() == nullptr) return;
  if (clEnqueueBarrierWithWaitList(queue_.get(), 1, &last_.get(), nullptr) != CL_SUCCESS) settle();
}

}  // namespace ballast::opencl
