// Intercepts transfers and waits, and makes them fail at once, fail through their event, or do nothing.
#include <algorithm>
#include <chrono>
#include <thread>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

cl_int failure_among(std::span<const cl_event> events) {
  const bool failed =
      std::ranges::any_of(events, [](cl_event event) { return object_at(event).failure != CL_SUCCESS; });
  return failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

// Wraps a driver function that takes the queue, then `arguments`, then the wait list and the event.
template <class Enqueue, class... Arguments>
cl_int enqueued(const char* function, const Command& command, Enqueue enqueue, Arguments... arguments) {
  return submit(command, strike({{function}}), [&] {
    return enqueue(command.queue, arguments..., command.wait_count, command.wait_list, command.event);
  });
}

// Delays a write. Its event and the queue's later commands still wait for it, as OpenCL requires.
cl_int write_late(const Command& command, cl_mem buffer, size_t offset, std::span<const std::byte> data) {
  cl_context context = nullptr;
  DRIVER(clGetMemObjectInfo)(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, nullptr);
  cl_event gate = DRIVER(clCreateUserEvent)(context, nullptr), written = nullptr;
  std::vector<cl_event> waits(command.wait_list, command.wait_list + command.wait_count);
  waits.push_back(gate);
  std::vector<std::byte> taken(data.begin(), data.end());
  const cl_int code = DRIVER(clEnqueueWriteBuffer)(command.queue, buffer, CL_FALSE, offset, taken.size(), taken.data(),
                                                   static_cast<cl_uint>(waits.size()), waits.data(), &written);
  if (code != CL_SUCCESS) return code;
  if (command.event != nullptr) DRIVER(clRetainEvent)(*command.event = written);
  std::thread([gate, written, taken = std::move(taken)] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    DRIVER(clSetUserEventStatus)(gate, CL_COMPLETE);
    DRIVER(clWaitForEvents)(1, &written);
    for (cl_event event : {gate, written}) DRIVER(clReleaseEvent)(event);
  }).detach();
  return code;
}

}  // namespace

cl_int submit(const Command& command, const std::optional<Rule>& rule, const std::function<cl_int()>& enqueue) {
  const auto is = [&](Effect effect) { return rule && rule->effect == effect; };
  // A command that blocks or has no event can report a failure only through its return code.
  const bool must_tell_now = command.blocking != CL_FALSE || command.event == nullptr;
  if (is(Effect::error) || (is(Effect::fail_later) && must_tell_now)) return rule->code;
  const cl_int code =
      is(Effect::do_nothing) || is(Effect::fail_later)
          ? DRIVER(clEnqueueMarkerWithWaitList)(command.queue, command.wait_count, command.wait_list, command.event)
          : enqueue();
  if (code != CL_SUCCESS) return code;
  // A failure spreads only through wait lists, which is the least that any driver does.
  const cl_int failure = is(Effect::fail_later) ? rule->code : failure_among({command.wait_list, command.wait_count});
  if (command.event != nullptr) adopt(*command.event, {.kind = "event", .failure = failure});
  note_command(command);
  return code;
}

extern "C" {

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                           void* to, cl_uint count, const cl_event* waits, cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event, blocking}, DRIVER(clEnqueueReadBuffer), buffer, blocking,
                  offset, size, to);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                            const void* from, cl_uint count, const cl_event* waits, cl_event* event) {
  const Command command{queue, count, waits, event, blocking};
  const auto rule = strike({{__func__}});
  return submit(command, rule, [&] {
    if (rule && rule->effect == Effect::return_early && blocking != CL_FALSE)
      return write_late(command, buffer, offset, {static_cast<const std::byte*>(from), size});
    return DRIVER(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, from, count, waits, event);
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                               const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                               size_t host_row, size_t host_slice, void* to, cl_uint count, const cl_event* waits,
                               cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event, blocking}, DRIVER(clEnqueueReadBufferRect), buffer, blocking,
                  origin, host_origin, region, row, slice, host_row, host_slice, to);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                                const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                                size_t host_row, size_t host_slice, const void* from, cl_uint count,
                                const cl_event* waits, cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event, blocking}, DRIVER(clEnqueueWriteBufferRect), buffer, blocking,
                  origin, host_origin, region, row, slice, host_row, host_slice, from);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event}, DRIVER(clEnqueueCopyBuffer), from, to, from_offset, to_offset,
                  size);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                               const size_t* to_origin, const size_t* region, size_t from_row, size_t from_slice,
                               size_t to_row, size_t to_slice, cl_uint count, const cl_event* waits, cl_event* event) {
  // Like NVIDIA's driver, this wants the whole pitch of the last row within the buffer.
  const auto overruns = [&](cl_mem buffer, const size_t* origin, size_t pitch) {
    size_t size = 0;
    DRIVER(clGetMemObjectInfo)(buffer, CL_MEM_SIZE, sizeof(size), &size, nullptr);
    return origin[0] + (origin[1] + region[1]) * pitch > size;
  };
  if (overruns(from, from_origin, from_row) || overruns(to, to_origin, to_row)) return CL_INVALID_VALUE;
  return enqueued(__func__, {queue, count, waits, event}, DRIVER(clEnqueueCopyBufferRect), from, to, from_origin,
                  to_origin, region, from_row, from_slice, to_row, to_slice);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event}, DRIVER(clEnqueueFillBuffer), buffer, pattern, pattern_size,
                  offset, size);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint count, const cl_event* waits, cl_event* event, cl_int* code) {
  cl_int result = injected_error(__func__);
  void* mapped = result != CL_SUCCESS ? nullptr
                                      : DRIVER(clEnqueueMapBuffer)(queue, buffer, blocking, flags, offset, size, count,
                                                                   waits, event, &result);
  if (result == CL_SUCCESS && event != nullptr) adopt(*event, {"event"});
  if (result == CL_SUCCESS) note_command({queue, count, waits, event, blocking});
  if (code != nullptr) *code = result;
  return mapped;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* mapped, cl_uint count,
                               const cl_event* waits, cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event}, DRIVER(clEnqueueUnmapMemObject), buffer, mapped);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
  return enqueued(__func__, {queue, count, waits, event}, DRIVER(clEnqueueMarkerWithWaitList));
}

cl_int clFlush(cl_command_queue queue) {
  note_flush(queue);
  const cl_int error = injected_error(__func__);
  return error != CL_SUCCESS ? error : DRIVER(clFlush)(queue);
}

// A wait that fails still waits, because on a really lost device the commands have ended and touch no more memory.
cl_int clFinish(cl_command_queue queue) {
  note_flush(queue);
  const cl_int code = DRIVER(clFinish)(queue), error = injected_error(__func__);
  return error != CL_SUCCESS ? error : code;
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  for (cl_event event : std::span(events, count)) note_flush(object_at(event).queue);
  const cl_int code = DRIVER(clWaitForEvents)(count, events);
  if (const cl_int error = injected_error(__func__)) return error;
  return code != CL_SUCCESS ? code : failure_among({events, count});
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t size, void* value, size_t* needed) {
  const cl_int code = DRIVER(clGetEventInfo)(event, what, size, value, needed);
  if (code != CL_SUCCESS || what != CL_EVENT_COMMAND_EXECUTION_STATUS || value == nullptr) return code;
  if (auto& status = *static_cast<cl_int*>(value); status == CL_COMPLETE) status = object_at(event).failure;
  return code;
}

}  // extern "C"

}  // namespace ballast::test::fault
