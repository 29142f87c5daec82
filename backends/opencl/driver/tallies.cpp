#include "backends/opencl/driver/tallies.hpp"

namespace ballast::opencl {

Tallies::Tally Tallies::take(const compute::context& context) {
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    Tally tally = std::move(idle_.front());
    idle_.pop_front();
    return tally;
  }
  std::uint64_t zero = 0;
  return {compute::buffer(context, sizeof(zero), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &zero)};
}

void Tallies::follow(Tally tally) {
  const std::lock_guard lock(mutex_);
  followed_.push_back(std::move(tally));
  has_followed_ = true;
}

void Tallies::collect(compute::command_queue& queue, const std::function<void(const IntegerWork&)>& tell) {
  std::list<Tally> running, ended;
  {
    const std::lock_guard lock(mutex_);
    running.swap(followed_);
  }
  for (auto tally = running.begin(); tally != running.end();) {
    const cl_int status = tally->end.status();
    if (status < CL_COMPLETE) {
      tally = running.erase(tally);
    } else if (status > CL_COMPLETE) {
      ++tally;
    } else {
      const std::uint64_t before = tally->count;
      queue.enqueue_read_buffer(tally->buffer, 0, sizeof(tally->count), &tally->count);
      tally->work.recomputed = tally->count - before;
      tally->end = {};
      tell(tally->work);
      ended.splice(ended.end(), running, tally++);
    }
  }
  const std::lock_guard lock(mutex_);
  idle_.splice(idle_.end(), ended);
  followed_.splice(followed_.begin(), running);
  has_followed_ = !followed_.empty();
}

void Tallies::release_idle() {
  std::list<Tally> idle;
  const std::lock_guard lock(mutex_);
  idle.swap(idle_);
}

}  // namespace ballast::opencl
