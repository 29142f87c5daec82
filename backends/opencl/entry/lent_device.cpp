#include "backends/opencl/entry/lent_device.hpp"

#include "core/call_facts.hpp"
#include "core/os/host_process.hpp"

namespace ballast::opencl {
namespace {

BorrowedQueue usable(void* queue) {
  if (const auto reason = driver_is_gone()) throw Error(Status::failed, "{}", *reason);
  return BorrowedQueue(static_cast<cl_command_queue>(queue));
}

// Returns the queue, whose next command follows all of its earlier ones.
BorrowedQueue in_order(void* handle) {
  BorrowedQueue queue = usable(handle);
  if (is_out_of_order(queue)) require_success(clEnqueueBarrierWithWaitList(queue.get(), 0, nullptr, nullptr));
  return queue;
}

compute::buffer holding(void* handle, std::uint64_t offset, std::uint64_t bytes) {
  compute::buffer buffer(static_cast<cl_mem>(handle));
  if (const std::uint64_t size = buffer.size(); offset > size || bytes > size - offset)
    throw Error(Status::invalid, "a buffer of {} bytes does not have {} from byte {} on", size, bytes, offset);
  return buffer;
}

}  // namespace

void* LentDevice::open_queue() {
  const auto engine = engines_.own();
  const DriverScope scope;
  OwnQueue queue(engine->device().context, engine->device().handle);
  return std::exchange(queue.get(), nullptr);
}

void LentDevice::close_queue(void* queue) {
  if (!driver_is_gone()) require_success(clReleaseCommandQueue(static_cast<cl_command_queue>(queue)));
}

void LentDevice::finish(void* queue) { require_success(clFinish(usable(queue).get())); }

void* LentDevice::allocate(void* queue, std::uint64_t bytes) {
  BorrowedQueue on = usable(queue);
  const compute::device device = on.get_device();
  if (bytes > device.max_memory_alloc_size()) {
    throw Error(Status::failed, "a buffer on {} can have at most {} bytes, not {}", device.name(),
                device.max_memory_alloc_size(), bytes);
  }
  // OpenCL has no empty buffers.
  compute::buffer buffer(on.get_context(), std::max<std::uint64_t>(bytes, 1));
  const DriverScope scope;
  constexpr std::byte zero{};
  // The caller gets no event, and may use the buffer on another queue.
  on.enqueue_fill_buffer(buffer, &zero, sizeof(zero), 0, buffer.size()).wait();
  return std::exchange(buffer.get(), nullptr);
}

void LentDevice::release(void* buffer) {
  if (!driver_is_gone()) require_success(clReleaseMemObject(static_cast<cl_mem>(buffer)));
}

void LentDevice::write(void* queue, void* buffer, std::uint64_t offset, std::span<const std::byte> from) {
  BorrowedQueue on = in_order(queue);
  // A blocking write may return as soon as it has copied the host's data.
  on.enqueue_write_buffer(holding(buffer, offset, from.size()), offset, from.size(), from.data()).wait();
}

void LentDevice::read(void* queue, void* buffer, std::uint64_t offset, std::span<std::byte> to) {
  BorrowedQueue on = in_order(queue);
  on.enqueue_read_buffer(holding(buffer, offset, to.size()), offset, to.size(), to.data());
}

void LentDevice::prepare(const Call& call) {
  if (!has_supported_types(call))
    throw Error(Status::unsupported, "{}: this combination of types is not supported", summary(call));
  if (call.queue == nullptr) return engines_.own()->prepare(call);
  usable(call.queue->queue);
  engines_.callers(engines_.checked_objects_of({.queue = call.queue}))->prepare(call);
}

}  // namespace ballast::opencl
