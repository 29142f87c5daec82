#include "backends/opencl/verify/saved_output.hpp"

#include "support/call_facts.hpp"

namespace ballast::opencl {

SavedOutput::SavedOutput(const View& output, Index batch_count, BufferPool& pool, Sequence& sequence)
    : output_(runs_along_rows(output) ? output.transposed() : output),
      batch_count_(batch_count),
      footprint_(footprint(output, batch_count)),
      target_(static_cast<cl_mem>(output.data)),
      copy_(pool.take(footprint_.size() * bytes_of(output.type), sequence.queue())),
      sequence_(sequence) {
  const Index size = bytes_of(output.type);
  sequence.wait_for(copy_->last_use);
  copy_->last_use = saved_ = sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_copy_buffer(target_, copy_->buffer, footprint_.begin * size, 0, footprint_.size() * size,
                                     awaited);
  });
}

void SavedOutput::restore() const {
  saved_.wait();
  require_success(std::min(saved_.status(), CL_SUCCESS));
  for (Index item = 0; item < batch_count_; ++item) {
    const View view = output_.batch_item(item);
    for (Index j = 0; j < view.cols; ++j) {
      const Range rows = view.stored_rows(j);
      const Index run = view.row_stride == 1 ? rows.size() : 1;
      for (Index i = rows.begin; i < rows.end; i += run) copy_back(view.position(i, j), run);
    }
  }
  sequence_.finish();
}

void SavedOutput::copy_back(Index position, Index count) const {
  const Index size = bytes_of(output_.type);
  copy_->last_use = sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_copy_buffer(copy_->buffer, target_, (position - footprint_.begin) * size, position * size,
                                     count * size, awaited);
  });
}

}  // namespace ballast::opencl
