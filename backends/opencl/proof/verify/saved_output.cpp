#include "backends/opencl/proof/verify/saved_output.hpp"

#include "backends/opencl/driver/buffer_copies.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {

SavedOutput::SavedOutput(const View& output, Index batch_count, BufferPool& pool, Sequence& sequence)
    : output_(output),
      batch_count_(batch_count),
      footprint_(footprint(output, batch_count)),
      copy_(pool.take(footprint_.size() * bytes_of(output.type), sequence)),
      sequence_(sequence) {
  sequence.wait_for(copy_->last_use);
  copy_range_out(output_, footprint_, copy_->buffer, sequence);
  copy_->last_use = saved_ = sequence.last();
}

void SavedOutput::require_saved() const {
  saved_.wait();
  require_success(std::min(saved_.status(), CL_SUCCESS));
}

void SavedOutput::restore() const {
  // This uses a new sequence, because the call's own would report its earlier failure again.
  sequence_.settle();
  Sequence restoring(sequence_.queue());
  try {
    copy_stored_back(output_, batch_count_, footprint_, copy_->buffer, restoring);
    restoring.finish();
  } catch (const std::exception&) {
    restoring.settle();
    throw;
  }
}

}  // namespace ballast::opencl
