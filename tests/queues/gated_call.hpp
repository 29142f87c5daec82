#pragma once

#include <gtest/gtest.h>

#include <boost/compute/user_event.hpp>
#include <chrono>
#include <future>
#include <thread>

#include "tests/device/problem.hpp"

namespace ballast::test {

namespace compute = boost::compute;

inline constexpr opencl::CheckShape several_blocks{150, 70, 90};

// Intel's CPU runtime refuses a context that only a queue still holds.
struct QueueWithContext : compute::command_queue {
  compute::context context;
};

inline QueueWithContext queue_in_new_context(cl_command_queue_properties properties = 0) {
  const compute::device device = selected_device();
  const compute::context context(device);
  return {{context, device, properties & device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES)},
          context};
}

// A problem in sub-buffers that hold nothing yet: its data goes up on another queue, once `open_gate` allows it.
class GatedCall {
 public:
  GatedCall(const compute::command_queue& queue, const Call& model, const opencl::CheckShape& shape = several_blocks)
      : problem_(model, shape),
        call_(problem_.call()),
        transfers_(queue.get_context(), queue.get_device()),
        gate_(queue.get_context()) {
    constexpr std::size_t origin = 4096;
    const std::array views{&call_.a, &call_.b, &call_.c};
    for (std::size_t index = 0; index < views.size(); ++index) {
      const std::span<std::byte> bytes = problem_.operands().at(index).bytes();
      if (bytes.empty()) continue;
      buffers_.at(index) = parents_.emplace_back(queue.get_context(), origin + bytes.size())
                               .create_subbuffer(CL_MEM_READ_WRITE, origin, bytes.size());
      uploads_.insert(transfers_.enqueue_write_buffer_async(buffers_.at(index), 0, bytes.size(), bytes.data(), gate_));
      views.at(index)->memory = Memory::opencl;
      views.at(index)->data = buffers_.at(index).get();
    }
    transfers_.flush();
    where_ = {sizeof(where_), static_cast<std::uint32_t>(uploads_.size()), queue.get(),
              reinterpret_cast<void* const*>(uploads_.get_event_ptr()), reinterpret_cast<void**>(&done_.get())};
    call_.queue = &where_;
  }

  GatedCall(const GatedCall&) = delete;
  GatedCall& operator=(const GatedCall&) = delete;
  ~GatedCall() { clFinish(transfers_.get()); }

  [[nodiscard]] Call& call() { return call_; }
  [[nodiscard]] const compute::event& done() const { return done_; }
  void open_gate() { gate_.set_status(CL_COMPLETE); }

  // Leaves an operand in host memory, which makes the call synchronous.
  void keep_a_on_host() { call_.a = problem_.call().a; }

  // Only the call's event orders this read.
  testing::AssertionResult is_solved() {
    done_.wait();
    return is_solved_on(transfers_);
  }

  // Only the order of `queue` orders this read.
  testing::AssertionResult is_solved_on(compute::command_queue queue) {
    const std::span<std::byte> bytes = problem_.operands().back().bytes();
    queue.enqueue_read_buffer(buffers_.back(), 0, bytes.size(), bytes.data());
    return problem_.is_right();
  }

 private:
  Problem problem_;
  Call call_;
  compute::command_queue transfers_;
  compute::user_event gate_;
  std::vector<compute::buffer> parents_;
  std::array<compute::buffer, 3> buffers_;
  compute::wait_list uploads_;
  compute::event done_;
  ballast_queue where_{};
};

inline void expect_solves(const OpenedPlugin& plugin, const compute::command_queue& queue, const Call& model) {
  GatedCall gated(queue, model);
  gated.open_gate();
  ASSERT_EQ(plugin.run(gated.call()), Status::done) << plugin.last_error();
  EXPECT_TRUE(gated.is_solved());
}

// Long enough for any machine, as only a test that fails waits it out.
inline constexpr std::chrono::seconds patience{30};

template <class Condition>
bool comes_true(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return condition();
}

// Whether `action` ends without `release`, which comes afterwards either way.
template <class Action, class Release>
bool ends_before(const Action& action, const Release& release) {
  const auto running = std::async(std::launch::async, action);
  const bool has_ended = running.wait_for(patience) == std::future_status::ready;
  release();
  return has_ended;
}

}  // namespace ballast::test
