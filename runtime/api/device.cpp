// This file implements the C API's queues and buffers on top of libballast's own device extension.
#include "core/abi_struct.hpp"
#include "core/device_table.hpp"
#include "runtime/api/runner.hpp"

using ballast::device_table, ballast::api::or_default;

namespace {

void* queue_in(const ballast_queue* queue) { return queue != nullptr ? queue->queue : nullptr; }

}  // namespace

ballast_status ballast_open_queue(ballast_handle* handle, ballast_queue* queue) {
  const ballast_status valid = ballast::guarded([&] { ballast::require_abi_struct(queue, "queue"); });
  return valid == BALLAST_DONE ? device_table.open_queue(or_default(handle), &queue->queue) : valid;
}

void ballast_close_queue(ballast_handle* handle, ballast_queue* queue) {
  if (queue != nullptr) device_table.close_queue(or_default(handle), std::exchange(queue->queue, nullptr));
}

ballast_status ballast_finish(ballast_handle* handle, const ballast_queue* queue) {
  return device_table.finish(or_default(handle), queue_in(queue));
}

ballast_status ballast_allocate(ballast_handle* handle, const ballast_queue* queue, uint64_t bytes, _cl_mem** buffer) {
  void* made = nullptr;
  const ballast_status status =
      device_table.allocate(or_default(handle), queue_in(queue), bytes, buffer != nullptr ? &made : nullptr);
  if (buffer != nullptr) *buffer = static_cast<_cl_mem*>(made);
  return status;
}

void ballast_release(ballast_handle* handle, _cl_mem* buffer) { device_table.release(or_default(handle), buffer); }

ballast_status ballast_write(ballast_handle* handle, const ballast_queue* queue, _cl_mem* buffer, uint64_t offset,
                             uint64_t bytes, const void* from) {
  return device_table.write(or_default(handle), queue_in(queue), buffer, offset, bytes, from);
}

ballast_status ballast_read(ballast_handle* handle, const ballast_queue* queue, _cl_mem* buffer, uint64_t offset,
                            uint64_t bytes, void* to) {
  return device_table.read(or_default(handle), queue_in(queue), buffer, offset, bytes, to);
}
