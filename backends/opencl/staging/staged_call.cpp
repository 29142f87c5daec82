#include "backends/opencl/staging/staged_call.hpp"

#include "core/call_facts.hpp"
#include "core/layout.hpp"

namespace ballast::opencl {

StagedCall::StagedCall(const Call& call, Device& device, Sequence& sequence) : original_(call), sequence_(sequence) {
  const auto is_on_host = [](const View& view) { return view.type != Type::none && view.memory == Memory::host; };
  if (!is_on_host(call.a) && !is_on_host(call.b) && !is_on_host(call.c)) return;
  call_ = call;
  const bool inputs = reads_inputs(call);
  stage(call_->a, inputs, false, device);
  // A matrix that is multiplied by itself, or as in a rank update by its own transpose, is staged once.
  const auto conjugated_as_b = [&](View view) {
    view.conjugate = call.b.conjugate;
    return view;
  };
  if (call.b == conjugated_as_b(call.a.transposed())) {
    call_->b = conjugated_as_b(call_->a.transposed());
  } else if (call.b == conjugated_as_b(call.a)) {
    call_->b = conjugated_as_b(call_->a);
  } else {
    stage(call_->b, inputs || call.writes_b(), call.writes_b(), device);
  }
  stage(call_->c, reads_output(call), true, device);
}

StagedCall::~StagedCall() {
  // After a failure, transfers may still be using the staging memory.
  if (has_host_operands() && !is_committed_) sequence_.settle();
}

void StagedCall::stage(View& view, bool is_read, bool is_written, Device& device) {
  if (view.type == Type::none || view.memory != Memory::host) return;
  if (!is_read && !is_written) {
    view.data = nullptr;
    return;
  }
  if (!is_written && read_in_place(view, device)) return;
  const View layout = compact_layout(view, call_->batch_count);
  const Index bytes = compact_bytes(layout, call_->batch_count);
  copies_.push_back({view, layout, bytes, is_read, is_written, device.buffers.take(bytes, sequence_)});
  Copy& copy = copies_.back();
  // A small transfer, such as the result of a dot product, takes a GPU's driver much less time from pinned memory.
  if (bytes <= Device::page_bytes) {
    copy.staging.data = copy.page.emplace(device.lease_page())->address();
  } else {
    copy.memory = std::make_unique_for_overwrite<std::byte[]>(bytes);
    copy.staging.data = copy.memory.get();
  }
  view = copy.staging;
  view.memory = Memory::opencl;
  view.data = copy.block->buffer.get();
}

bool StagedCall::read_in_place(View& view, const Device& device) {
  // Below this size, a copy is cheaper than creating a buffer object.
  constexpr Index least_bytes = Index{128} << 10;
  const Index size = bytes_of(view.type);
  const Index stored = stored_elements(view) * call_->batch_count;
  // A caller with a queue may have buffers of its own over the same pages.
  if (!device.info.shares_host_memory || stored * size < least_bytes || call_->queue != nullptr) return false;

  const Index bytes = std::ssize(HostWindow::extent_of(view, call_->batch_count));
  // A GPU's driver pins or copies the whole range, and what lies between the columns is not ours.
  const bool is_solid = view.dense() && footprint(view, call_->batch_count).size() == stored;
  const bool may_touch_gaps = device.info.identity.kind != DeviceKind::cpu && !is_solid;
  if (bytes % size != 0 || bytes > device.info.max_allocation_bytes || may_touch_gaps) return false;
  view = read_in_place_.emplace_back(device.context, view, call_->batch_count).on_device();
  return true;
}

void StagedCall::upload() {
  for (const Copy& copy : copies_) {
    if (!copy.is_read) continue;
    copy_stored(copy.host, copy.staging, call_->batch_count);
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

void StagedCall::commit() noexcept {
  is_committed_ = true;
  for (const Copy& copy : copies_) {
    if (copy.is_written) copy_stored(copy.staging, copy.host, call_->batch_count);
  }
}

}  // namespace ballast::opencl
