#include "backends/opencl/transfer/caller_buffers.hpp"

#include <cstdlib>
#include <span>
#include <vector>

#include "support/call_facts.hpp"
#include "support/error.hpp"
#include "support/read_batch.hpp"

namespace ballast::opencl {
namespace {

void check_buffer(const View& view, std::string_view name, bool is_written, Index batch_count, cl_context context) {
  if (view.memory != Memory::opencl || view.empty()) return;
  const compute::buffer buffer(static_cast<cl_mem>(view.data));
  if (buffer.get_info<cl_context>(CL_MEM_CONTEXT) != context) {
    throw Error(Status::invalid, "{}: its buffer belongs to another context than the queue", name);
  }
  if ((buffer.get_memory_flags() & (is_written ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY)) != 0) {
    throw Error(Status::invalid, "{}: its buffer is {}-only", name, is_written ? "read" : "write");
  }
  const Range used = footprint(view, check_reach(view, name, batch_count, is_written ? Access::written : Access::read));
  const Index capacity = static_cast<Index>(buffer.size()) / bytes_of(view.type);
  if (used.begin < 0 || used.end > capacity) {
    throw Error(Status::invalid, "{} reaches from element {} to {}, but its buffer holds {}", name, used.begin,
                used.end - 1, capacity);
  }
}

// A device operand's footprint, in host memory.
class Fetched {
 public:
  Fetched(View& view, Index batch_count, bool is_read, Sequence& sequence) : batch_count_(batch_count) {
    if (view.memory != Memory::opencl) return;
    device_ = view;
    const Range used = footprint(view, batch_count);
    bytes_.resize(used.size() * bytes_of(view.type));
    view.memory = Memory::host;
    view.data = bytes_.data();
    view.offset -= used.begin;
    first_ = used.begin;
    if (!is_read || bytes_.empty()) return;
    sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_read_buffer(buffer(), first_ * bytes_of(view.type), bytes_.size(), bytes_.data(), awaited);
    });
  }

  // Column by column: what lies between the elements may be another command's to write.
  void write_back(Sequence& sequence) const {
    if (bytes_.empty()) return;
    const View oriented = runs_along_rows(device_) ? device_.transposed() : device_;
    for (Index item = 0; item < batch_count_; ++item) {
      for (Index j = 0; j < oriented.cols; ++j) write_column(oriented.batch_item(item), j, sequence);
    }
  }

 private:
  [[nodiscard]] compute::buffer buffer() const { return compute::buffer(static_cast<cl_mem>(device_.data)); }

  void write_column(const View& view, Index j, Sequence& sequence) const {
    const Range rows = view.stored_rows(j);
    const Index stride = view.packed() ? 1 : std::abs(view.row_stride);
    const Index start = std::min(view.position(rows.begin, j), view.position(rows.end - 1, j));
    const Index runs = stride > 1 ? rows.size() : 1;
    const Index length = stride == 1 ? rows.size() : 1;
    const Index size = bytes_of(view.type);
    for (Index position = start; position < start + runs * std::max<Index>(stride, 1);
         position += std::max<Index>(stride, 1)) {
      sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
        return queue.enqueue_write_buffer(buffer(), position * size, length * size, &bytes_[(position - first_) * size],
                                          awaited);
      });
    }
  }

  View device_;
  Index batch_count_;
  Index first_ = 0;
  std::vector<std::byte> bytes_;
};

}  // namespace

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
    if (reads_inputs(call)) check_buffer(call.a, "a", false, call.batch_count, context);
    if (reads_inputs(call) || call.writes_b()) check_buffer(call.b, "b", call.writes_b(), call.batch_count, context);
    check_buffer(call.c, "c", true, call.batch_count, context);
  } catch (const compute::opencl_error& error) {
    throw Error(Status::invalid, "the driver does not accept the call's queue, events or buffers: {}", error.what());
  }
}

void pass_done_event(const Call& call, Sequence& sequence) {
  if (call.queue == nullptr || call.queue->done_event == nullptr) return;
  compute::event event = sequence.outcome();
  *call.queue->done_event = std::exchange(event.get(), nullptr);
}

void run_through_host(const Call& call, const std::function<void(const Call&)>& run) {
  Sequence sequence(*call.queue);
  sequence.finish();
  Call on_host = call;
  on_host.queue = nullptr;
  const bool inputs = reads_inputs(call);
  const Fetched a(on_host.a, call.batch_count, inputs, sequence);
  const Fetched b(on_host.b, call.batch_count, inputs || call.writes_b(), sequence);
  const Fetched c(on_host.c, call.batch_count, reads_output(call), sequence);
  run(on_host);
  try {
    if (call.writes_b()) b.write_back(sequence);
    c.write_back(sequence);
    sequence.finish();
    pass_done_event(call, sequence);
  } catch (const std::exception& error) {
    throw Error(Status::output_lost, "the result cannot be written to the caller's buffer: {}", error.what());
  }
}

}  // namespace ballast::opencl
