#include "backends/opencl/transfer/staged_call.hpp"

#include "backends/opencl/transfer/layout.hpp"
#include "support/call_facts.hpp"

namespace ballast::opencl {

StagedCall::StagedCall(const Call& call, BufferPool& pool, Sequence& sequence) : call_(call), sequence_(sequence) {
  const bool inputs = reads_inputs(call);
  stage(call_.a, inputs, false, pool);
  // A rank update multiplies one matrix by its own transpose.
  View twin = call.a.transposed();
  twin.conjugate = call.b.conjugate;
  if (call.b == twin) {
    call_.b = call_.a.transposed();
    call_.b.conjugate = twin.conjugate;
  } else {
    stage(call_.b, inputs || call.writes_b(), call.writes_b(), pool);
  }
  stage(call_.c, reads_output(call), true, pool);
}

StagedCall::~StagedCall() {
  // After a failure, transfers may still be using the staging memory.
  if (has_host_operands() && sequence_.last().get() != nullptr) clWaitForEvents(1, &sequence_.last().get());
}

void StagedCall::stage(View& view, bool is_read, bool is_written, BufferPool& pool) {
  if (view.type == Type::none || view.memory != Memory::host) return;
  if (!is_read && !is_written) {
    view.data = nullptr;
    return;
  }
  View staging = compact_layout(view, call_.batch_count);
  const Index bytes = compact_bytes(staging, call_.batch_count);
  BufferPool::Lease block = pool.take(bytes, sequence_.queue());
  sequence_.wait_for(block->last_use);
  auto memory = std::make_unique_for_overwrite<std::byte[]>(bytes);
  staging.data = memory.get();
  const Copy& copy =
      copies_.emplace_back(Copy{view, staging, bytes, is_read, is_written, std::move(memory), std::move(block)});
  view = staging;
  view.memory = Memory::opencl;
  view.data = copy.block->buffer.get();
}

void StagedCall::upload() {
  for (const Copy& copy : copies_) {
    if (!copy.is_read) continue;
    copy_stored(copy.host, copy.staging, call_.batch_count);
    transfers_.push_back(sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_write_buffer_async(copy.block->buffer, 0, copy.bytes, copy.staging.data, awaited);
    }));
  }
}

void StagedCall::download() {
  for (const Copy& copy : copies_) {
    if (!copy.is_written) continue;
    transfers_.push_back(sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_read_buffer_async(copy.block->buffer, 0, copy.bytes, copy.staging.data, awaited);
    }));
  }
}

void StagedCall::require_transferred() const {
  for (const compute::event& transfer : transfers_) require_success(std::min(transfer.status(), CL_SUCCESS));
}

void StagedCall::commit() const noexcept {
  for (const Copy& copy : copies_) {
    if (copy.is_written) copy_stored(copy.staging, copy.host, call_.batch_count);
  }
}

}  // namespace ballast::opencl
