#include "backends/opencl/transfer/staged_call.hpp"

#include "support/call_facts.hpp"
#include "support/layout.hpp"

namespace ballast::opencl {

StagedCall::StagedCall(const Call& call, Device& device, Sequence& sequence) : call_(call), sequence_(sequence) {
  const bool inputs = reads_inputs(call);
  stage(call_.a, inputs, false, device);
  // A rank update multiplies one matrix by its own transpose.
  View twin = call.a.transposed();
  twin.conjugate = call.b.conjugate;
  if (call.b == twin) {
    call_.b = call_.a.transposed();
    call_.b.conjugate = twin.conjugate;
  } else {
    stage(call_.b, inputs || call.writes_b(), call.writes_b(), device);
  }
  stage(call_.c, reads_output(call), true, device);
}

StagedCall::~StagedCall() {
  // After a failure, transfers may still be using the staging memory.
  if (has_host_operands() && sequence_.last().get() != nullptr) clWaitForEvents(1, &sequence_.last().get());
}

void StagedCall::stage(View& view, bool is_read, bool is_written, Device& device) {
  if (view.type == Type::none || view.memory != Memory::host) return;
  if (!is_read && !is_written) {
    view.data = nullptr;
    return;
  }
  if (!is_written && read_in_place(view, device)) return;
  View staging = compact_layout(view, call_.batch_count);
  const Index bytes = compact_bytes(staging, call_.batch_count);
  BufferPool::Lease block = device.buffers.take(bytes, sequence_.queue());
  sequence_.wait_for(block->last_use);
  auto memory = std::make_unique_for_overwrite<std::byte[]>(bytes);
  staging.data = memory.get();
  const Copy& copy =
      copies_.emplace_back(Copy{view, staging, bytes, is_read, is_written, std::move(memory), std::move(block)});
  view = staging;
  view.memory = Memory::opencl;
  view.data = copy.block->buffer.get();
}

bool StagedCall::read_in_place(View& view, const Device& device) {
  // A copy of less is cheaper than a buffer object.
  constexpr Index least_bytes = Index{128} << 10;
  // Kernels count on buffers that start aligned, and the start of a page can be read if any of it can.
  constexpr Index page_bytes = 4096;
  const Index size = bytes_of(view.type);
  const Index stored = stored_elements(view) * call_.batch_count;
  if (!device.info.shares_host_memory || stored * size < least_bytes) return false;

  const Range used = footprint(view, call_.batch_count);
  std::byte* first = host_address(view, used.begin);
  const auto lead = static_cast<Index>(reinterpret_cast<std::uintptr_t>(first) % page_bytes);
  const Index bytes = lead + used.size() * size;
  // A GPU's driver pins or copies the whole range, and what lies between the columns is not ours.
  const bool may_touch_gaps = device.info.identity.kind != DeviceKind::cpu && !(view.dense() && used.size() == stored);
  if (lead % size != 0 || bytes > device.info.max_allocation_bytes || may_touch_gaps) return false;

  view.data =
      read_in_place_.emplace_back(device.context, bytes, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, first - lead).get();
  view.memory = Memory::opencl;
  view.offset += lead / size - used.begin;
  return true;
}

void StagedCall::upload() {
  for (const Copy& copy : copies_) {
    if (!copy.is_read) continue;
    copy_stored(copy.host, copy.staging, call_.batch_count);
    sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_write_buffer_async(copy.block->buffer, 0, copy.bytes, copy.staging.data, awaited);
    });
  }
}

void StagedCall::download() {
  for (const Copy& copy : copies_) {
    if (!copy.is_written) continue;
    sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_read_buffer_async(copy.block->buffer, 0, copy.bytes, copy.staging.data, awaited);
    });
  }
}

void StagedCall::commit() const noexcept {
  for (const Copy& copy : copies_) {
    if (copy.is_written) copy_stored(copy.staging, copy.host, call_.batch_count);
  }
}

}  // namespace ballast::opencl
