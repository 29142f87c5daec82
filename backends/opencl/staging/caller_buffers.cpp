#include "backends/opencl/staging/caller_buffers.hpp"

#include <span>

#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/read_batch.hpp"

namespace ballast::opencl {
namespace {

void check_buffer(const View& view, const BufferFacts& buffer, std::string_view name, bool is_read, bool is_written,
                  Index batch_count, cl_context context) {
  if (buffer.context == nullptr) return;
  if (buffer.context != context)
    throw Error(Status::invalid, "{}: its buffer belongs to another context than the queue", name);
  const cl_mem_flags flags = buffer.access;
  if (is_written && (flags & CL_MEM_READ_ONLY) != 0) throw Error(Status::invalid, "{}: its buffer is read-only", name);
  if (is_read && (flags & CL_MEM_WRITE_ONLY) != 0)
    throw Error(Status::invalid, "{}: its buffer is write-only, but the call reads it", name);
  // read_call has checked every view but those with a list of offsets.
  const Range places = view.batch_places == nullptr
                           ? Range{0, batch_count}
                           : check_reach(view, name, batch_count, is_written ? Access::written : Access::read);
  const Range used = footprint(view, places);
  const Index capacity = buffer.bytes / bytes_of(view.type);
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

BufferFacts facts_of(cl_mem handle) {
  constexpr cl_mem_flags of_kernels = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  constexpr cl_mem_flags of_host = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
  const compute::buffer buffer(handle);
  cl_mem_flags flags = buffer.get_memory_flags();
  // A sub-buffer inherits the access flags that it does not set itself, and a driver need not report those.
  if (auto* const parent = buffer.get_info<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT)) {
    const cl_mem_flags inherited = compute::buffer(parent).get_memory_flags();
    for (const cl_mem_flags group : {of_kernels, of_host}) flags |= (flags & group) == 0 ? inherited & group : 0;
  }
  return {.context = buffer.get_info<cl_context>(CL_MEM_CONTEXT),
          .bytes = static_cast<Index>(buffer.size()),
          .access = flags & (of_kernels | of_host),
          .host_address = reinterpret_cast<std::uintptr_t>(buffer.get_host_ptr())};
}

std::array<bool, 3> operands_in_buffers(const Call& call) {
  if (call.c.empty()) return {};
  const auto is_in_buffer = [](const View& view) { return view.memory == Memory::opencl && !view.empty(); };
  const bool inputs = reads_inputs(call);
  return {inputs && is_in_buffer(call.a), (inputs || call.writes_b()) && is_in_buffer(call.b), is_in_buffer(call.c)};
}

OperandBuffers facts_of_operands(const Call& call) {
  const std::array handles{call.a.data, call.b.data, call.c.data};
  const std::array is_used = operands_in_buffers(call);
  OperandBuffers buffers{};
  for (std::size_t slot = 0; slot < buffers.size(); ++slot) {
    if (is_used.at(slot)) buffers.at(slot) = facts_of(static_cast<cl_mem>(handles.at(slot)));
  }
  return buffers;
}

void check_caller_objects(const Call& call, cl_context context, const OperandBuffers& buffers) {
  for (void* event : std::span(call.queue->wait_events, call.queue->wait_count)) {
    if (event == nullptr ||
        compute::event(static_cast<cl_event>(event)).get_info<cl_context>(CL_EVENT_CONTEXT) != context) {
      throw Error(Status::invalid, "an event in the wait list is null, or belongs to another context than the queue");
    }
  }
  check_buffer(call.a, buffers[0], "a", true, false, call.batch_count, context);
  check_buffer(call.b, buffers[1], "b", true, call.writes_b(), call.batch_count, context);
  check_buffer(call.c, buffers[2], "c", reads_output(call), true, call.batch_count, context);
  for (const auto& [number, name] : {std::pair(call.alpha_times, "alpha_times"), {call.beta_times, "beta_times"}}) {
    if (number)
      check_buffer(view_of(number), facts_of(static_cast<cl_mem>(number.buffer)), name, true, false, 1, context);
  }
}

void pass_done_event(const Call& call, Sequence& sequence) {
  if (call.queue == nullptr || call.queue->done_event == nullptr) return;
  compute::event event = sequence.outcome();
  // A caller may poll the event, or have another queue wait for it, and neither of those flushes this queue.
  sequence.flush();
  *call.queue->done_event = std::exchange(event.get(), nullptr);
}

}  // namespace ballast::opencl
