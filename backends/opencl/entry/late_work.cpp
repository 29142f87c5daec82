#include "backends/opencl/entry/late_work.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <mutex>

#include "core/error.hpp"
#include "core/os/host_process.hpp"
#include "core/os/threads.hpp"

namespace ballast::opencl {
namespace {

// At exit, a job whose event does not complete within this time is assumed to wait for an event that nobody will set.
constexpr std::chrono::milliseconds patience_at_exit{200};

// Runs jobs on one background thread. The driver runs callbacks with its own locks held, so no code may call the driver
// while it holds the mutex.
class LateWorker {
 public:
  static LateWorker& of_process() {
    static auto* const worker = new LateWorker;
    return *worker;
  }

  void add(const compute::event& event, std::function<void()> work) {
    Jobs added(1);
    added.front() = {std::move(work), added.begin()};
    Job& job = added.front();
    move(job, added, waiting_);
    const cl_int code = clSetEventCallback(event.get(), CL_COMPLETE, on_end, &job);
    if (code != CL_SUCCESS) move(job, waiting_, added);
    require_success(code);
  }

 private:
  struct Job;
  using Jobs = std::list<Job>;
  struct Job {
    std::function<void()> work;
    Jobs::iterator place;
  };

  LateWorker() {
    background_thread([this] { serve(); }).detach();
    std::atexit([] {
      if (!threads_are_gone()) of_process().drain();
    });
  }

  static void CL_CALLBACK on_end(cl_event /*event*/, cl_int /*status*/, void* job) {
    LateWorker& worker = of_process();
    worker.move(*static_cast<Job*>(job), worker.waiting_, worker.ready_);
  }

  void move(Job& job, Jobs& from, Jobs& to) {
    const std::lock_guard lock(mutex_);
    to.splice(to.end(), from, job.place);
    changed_.notify_all();
  }

  [[noreturn]] void serve() {
    const DefaultFloatingPoint mode;
    std::unique_lock lock(mutex_);
    for (;;) {
      changed_.wait(lock, [&] { return !ready_.empty(); });
      Job& job = ready_.front();
      lock.unlock();
      guarded(job.work);
      if (!driver_is_gone()) job.work = nullptr;
      lock.lock();
      if (job.work) {
        abandoned_.splice(abandoned_.end(), ready_, job.place);
      } else {
        ready_.pop_front();
      }
      changed_.notify_all();
    }
  }

  // Finishes the jobs at exit. They use memory that the driver has mapped, so they must end before it is torn down.
  void drain() {
    std::unique_lock lock(mutex_);
    do {
      changed_.wait(lock, [&] { return ready_.empty(); });
    } while (!waiting_.empty() && changed_.wait_for(lock, patience_at_exit, [&] { return !ready_.empty(); }));
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  Jobs waiting_;
  Jobs ready_;      // The first of these is running.
  Jobs abandoned_;  // These ran during exit, when the driver's objects can no longer be released.
};

}  // namespace

void run_when_ended(const compute::event& event, std::function<void()> work) {
  LateWorker::of_process().add(event, std::move(work));
}

}  // namespace ballast::opencl
