#include "backends/opencl/stream/stream.hpp"

#include <boost/container/small_vector.hpp>

#include "backends/opencl/driver/launch.hpp"

namespace ballast::opencl {
namespace {

// Leases a plan's scratch buffers. The pool may reuse them once the commands enqueued so far have finished.
class LeasedScratch {
 public:
  LeasedScratch(Device& device, Sequence& sequence) : device_(device), sequence_(sequence) {}
  LeasedScratch(const LeasedScratch&) = delete;
  LeasedScratch& operator=(const LeasedScratch&) = delete;
  ~LeasedScratch() {
    for (const BufferPool::Lease& block : blocks_) block->used_until(sequence_.last_use());
  }

  void add(const Scratch& slot) {
    blocks_.push_back(slot.contents.empty() ? device_.buffers.take(slot.bytes, sequence_) : filled(slot));
    handles_.push_back(blocks_.back()->buffer.get());
  }

  void add(const compute::buffer& own) { handles_.push_back(own.get()); }

  [[nodiscard]] std::span<const cl_mem> handles() const { return {handles_.data(), handles_.size()}; }

 private:
  // Returns a buffer that holds the slot's contents. The write blocks, which is faster than an asynchronous one, and
  // uses our own queue, because the caller's may be stalled. A blocking write may return as soon as it has copied the
  // host data, so we also wait for its event.
  BufferPool::Lease filled(const Scratch& slot) {
    auto own_queue = device_.lease_queue();
    Sequence filling(*own_queue);
    BufferPool::Lease block = device_.buffers.take(slot.bytes, filling);
    filling.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_write_buffer(block->buffer, 0, slot.bytes, slot.contents.data(), awaited);
    });
    filling.finish();
    block->queue = sequence_.queue().get();
    return block;
  }

  Device& device_;
  Sequence& sequence_;
  boost::container::small_vector<BufferPool::Lease, 4> blocks_;
  boost::container::small_vector<cl_mem, 4> handles_;
};

IntegerWork integer_work_of(const Plan& plan) {
  IntegerWork work{.products = 1};
  for (const Step& step : plan.steps) {
    if (step.launch.tallied_elements != 0) work.type = step.choice.type;
    work.elements += step.launch.tallied_elements;
  }
  return work;
}

}  // namespace

void Stream::add(const Call& call, Sequence& sequence, Tracking tracking) {
  plan(call);
  enqueue(sequence, tracking);
}

const Plan& Stream::plan(const Call& call) {
  enqueued_ = 0;
  plan_ = &plans_.plan_for(call);
  return *plan_;
}

void Stream::enqueue(Sequence& sequence, Tracking tracking) {
  LeasedScratch scratch(device_, sequence);
  std::optional<Tallies::Tally> tally;
  for (std::size_t slot = 0; slot < plan_->scratch.size(); ++slot) {
    slot == plan_->tally ? scratch.add(tally.emplace(device_.tallies.take(device_.context)).buffer)
                         : scratch.add(plan_->scratch[slot]);
  }
  try {
    enqueue_steps(sequence, tracking, scratch.handles());
  } catch (const KernelFault& fault) {
    ladder_.condemn(plan_->steps[enqueued_].choice, fault);
    throw;
  }
  if (tally) device_.tallies.follow({std::move(tally->buffer), tally->count, integer_work_of(*plan_), sequence.last()});
}

void Stream::enqueue_steps(Sequence& sequence, Tracking tracking, std::span<const cl_mem> scratch) {
  if (tracking == Tracking::by_event) tracked_.reserve(std::bit_ceil(tracked_.size() + plan_->steps.size()));
  for (enqueued_ = 0; enqueued_ < plan_->steps.size(); ++enqueued_) {
    const Step& step = plan_->steps[enqueued_];
    // The pool learns from the last launch's event when the scratch buffers are free.
    const bool frees_scratch = !scratch.empty() && &step == &plan_->steps.back();
    std::optional<Programs::KernelLease>& kernel = plan_->kernels[enqueued_]->object;
    if (!kernel) kernel.emplace(device_.programs.kernel(step.launch.program, step.launch.kernel));
    opencl::enqueue(step.launch, **kernel, scratch, sequence, frees_scratch ? Tracking::by_event : tracking);
    if (tracking == Tracking::by_event) tracked_.push_back({sequence.last(), step.launch.kernel, step.choice});
  }
}

void Stream::wait(Sequence& sequence) {
  try {
    sequence.finish();
  } catch (const compute::opencl_error&) {
    blame_failed_launch();
    throw;
  }
  forget_launches();
}

void Stream::blame_failed_launch() {
  for (const Tracked& launch : std::exchange(tracked_, {})) {
    try {
      require_ran(launch.event, launch.kernel);
    } catch (const KernelFault& fault) {
      ladder_.condemn(launch.choice, fault);
      throw;
    }
  }
}

}  // namespace ballast::opencl
