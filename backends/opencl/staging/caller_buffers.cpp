#include "backends/opencl/staging/caller_buffers.hpp"

#include <span>

#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/read_batch.hpp"

namespace ballast::opencl {
namespace {

void check_buffer(const View& view, std::string_view name, bool is_read, bool is_written, Index batch_count,
                  cl_context context) {
  if (!is_in_buffer(view) || !(is_read || is_written)) return;
  const compute::buffer buffer(static_cast<cl_mem>(view.data));
  if (buffer.get_info<cl_context>(CL_MEM_CONTEXT) != context) {
    throw Error(Status::invalid, "{}: its buffer belongs to another context than the queue", name);
  }
  const cl_mem_flags flags = access_flags(view);
  if (is_written && (flags & CL_MEM_READ_ONLY) != 0) throw Error(Status::invalid, "{}: its buffer is read-only", name);
  if (is_read && (flags & CL_MEM_WRITE_ONLY) != 0)
    throw Error(Status::invalid, "{}: its buffer is write-only, but the call reads it", name);
  const Range used = footprint(view, check_reach(view, name, batch_count, is_written ? Access::written : Access::read));
  const Index capacity = static_cast<Index>(buffer.size()) / bytes_of(view.type);
  if (used.begin < 0 || used.end > capacity) {
    throw Error(Status::invalid, "{} reaches from element {} to {}, but its buffer holds {}", name, used.begin,
                used.end - 1, capacity);
  }
}

}  // namespace

bool is_asynchronous(const Call& call) {
  const auto is_on_host = [](const View& view) { return view.type != Type::none && view.memory == Memory::host; };
  const bool inputs = reads_inputs(call);
  return call.queue != nullptr && !(inputs && is_on_host(call.a)) &&
         !((inputs || call.writes_b()) && is_on_host(call.b)) && !is_on_host(call.c);
}

cl_mem_flags access_flags(const View& view) {
  constexpr cl_mem_flags of_kernels = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  constexpr cl_mem_flags of_host = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
  const compute::buffer buffer(static_cast<cl_mem>(view.data));
  cl_mem_flags flags = buffer.get_memory_flags();
  // A sub-buffer inherits what its own flags leave open, and a driver need not report that.
  if (auto* const parent = buffer.get_info<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT)) {
    const cl_mem_flags inherited = compute::buffer(parent).get_memory_flags();
    for (const cl_mem_flags group : {of_kernels, of_host}) flags |= (flags & group) == 0 ? inherited & group : 0;
  }
  return flags & (of_kernels | of_host);
}

void check_caller_objects(const Call& call) {
  try {
    const compute::command_queue queue(static_cast<cl_command_queue>(call.queue->queue));
    auto* const context = queue.get_info<cl_context>(CL_QUEUE_CONTEXT);
    for (void* event : std::span(call.queue->wait_events, call.queue->wait_count)) {
      if (event == nullptr ||
          compute::event(static_cast<cl_event>(event)).get_info<cl_context>(CL_EVENT_CONTEXT) != context) {
        throw Error(Status::invalid, "an event in the wait list is null, or belongs to another context than the queue");
      }
    }
    if (call.c.empty()) return;
    const bool inputs = reads_inputs(call);
    check_buffer(call.a, "a", inputs, false, call.batch_count, context);
    check_buffer(call.b, "b", inputs || call.writes_b(), call.writes_b(), call.batch_count, context);
    check_buffer(call.c, "c", reads_output(call), true, call.batch_count, context);
  } catch (const compute::opencl_error& error) {
    throw Error(Status::invalid, "the driver does not accept the call's queue, events or buffers: {}", error.what());
  }
}

void pass_done_event(const Call& call, Sequence& sequence) {
  if (call.queue == nullptr || call.queue->done_event == nullptr) return;
  compute::event event = sequence.outcome();
  *call.queue->done_event = std::exchange(event.get(), nullptr);
}

}  // namespace ballast::opencl
