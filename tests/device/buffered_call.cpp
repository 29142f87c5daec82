#include "tests/device/buffered_call.hpp"

#include "core/call_facts.hpp"

namespace ballast::test {

BufferedCall::BufferedCall(const Call& on_host)
    : call_(on_host),
      host_output_(on_host.c.data),
      queue_{.size = sizeof(queue_), .queue = callers_device().queue.get()} {
  call_.queue = &queue_;
  auto* buffer = buffers_.data();
  for (View* view : {&call_.c, &call_.a, &call_.b}) {
    if (view->type == Type::none) continue;
    const Range used = footprint(*view, call_.batch_count);
    *buffer = boost::compute::buffer(callers_device().context, (used.begin + used.end) * bytes_of(view->type),
                                     CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, view->data);
    view->memory = Memory::opencl;
    view->data = buffer++->get();
  }
}

void BufferedCall::upload_output() {
  callers_device().queue.enqueue_write_buffer(buffers_[0], 0, buffers_[0].size(), host_output_);
}

void BufferedCall::download_output() {
  callers_device().queue.enqueue_read_buffer(buffers_[0], 0, buffers_[0].size(), host_output_);
}

}  // namespace ballast::test
