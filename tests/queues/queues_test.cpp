// Calls on the caller's own context, queue and buffers.
#include <gmock/gmock.h>

#include <boost/compute/user_event.hpp>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/device/problem.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

namespace compute = boost::compute;

constexpr opencl::CheckShape several_blocks{150, 70, 90};

compute::command_queue queue_in_new_context(cl_command_queue_properties properties = 0) {
  const compute::device device = selected_device();
  return {compute::context(device), device,
          properties & device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES)};
}

// A problem in sub-buffers that hold nothing yet: its data goes up on another queue, once `open_gate` allows it.
class GatedCall {
 public:
  GatedCall(const compute::command_queue& queue, const Call& model)
      : problem_(model, several_blocks),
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

  // Only the call's event orders this read.
  testing::AssertionResult is_solved() {
    done_.wait();
    const std::span<std::byte> bytes = problem_.operands().back().bytes();
    transfers_.enqueue_read_buffer(buffers_.back(), 0, bytes.size(), bytes.data());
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

class Queues : public testing::Test {
 protected:
  void expect_asynchronous(const compute::command_queue& queue, const Call& model) {
    // A driver may hold back a context's other queues, the self-check's too, behind an event that is not yet set.
    expect_solves(queue, model);
    GatedCall gated(queue, model);
    EXPECT_EQ(plugin.run(gated.call()), Status::done) << plugin.last_error();
    EXPECT_GT(gated.done().status(), CL_COMPLETE);
    gated.open_gate();
    EXPECT_TRUE(gated.is_solved());
  }

  void expect_solves(const compute::command_queue& queue, const Call& model) {
    GatedCall gated(queue, model);
    gated.open_gate();
    ASSERT_EQ(plugin.run(gated.call()), Status::done) << plugin.last_error();
    EXPECT_TRUE(gated.is_solved());
  }

  OpenedPlugin plugin{plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON}};
};

TEST_F(Queues, EveryFamilyWaitsForItsListAndItsEventCoversItOnAnOutOfOrderQueue) {
  const compute::command_queue queue = queue_in_new_context(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  std::vector<Call> models = level3_models(Type::float64);
  for (const tuning::Family family : tuning::all_families) {
    const std::vector<Call> samples = opencl::kernel_family(family).sample_calls(Type::float64);
    models.push_back(
        *std::ranges::find_if(samples, [](const Call& call) { return !call.writes_b() && call.batch_count == 1; }));
  }
  models.push_back(opencl::sample::listed(gemm_model(Type::float64)));
  for (const Call& model : models) expect_asynchronous(queue, model);
  EXPECT_EQ(plugin.calls_on("opencl"), 2 * std::ssize(models));
}

TEST_F(Queues, AWaitingCallDoesNotHoldUpAnotherQueueThatNeedsScratch) {
  const compute::command_queue first = queue_in_new_context();
  const compute::command_queue second(first.get_context(), first.get_device());
  const Call symm = level3_models(Type::float64).at(2);
  expect_solves(first, symm);
  GatedCall waiting(first, symm);
  EXPECT_EQ(plugin.run(waiting.call()), Status::done);
  expect_solves(second, symm);
  waiting.open_gate();
  EXPECT_TRUE(waiting.is_solved());
}

TEST_F(Queues, SeveralContextsWorkSideBySideAndDoNotMix) {
  const std::array queues{queue_in_new_context(), queue_in_new_context()};
  for (const int turn : {0, 1, 0, 1}) expect_solves(queues.at(turn), gemm_model(Type::float64));

  GatedCall mixed(queues[0], gemm_model(Type::float64));
  mixed.open_gate();
  const ballast_queue foreign{.size = sizeof(foreign), .queue = queues[1].get()};
  mixed.call().queue = &foreign;
  EXPECT_EQ(plugin.run(mixed.call()), Status::invalid);
  EXPECT_THAT(plugin.last_error(), testing::HasSubstr("another context"));
}

TEST_F(Queues, AViewPastItsBufferIsRefused) {
  const compute::command_queue queue = queue_in_new_context();
  GatedCall gated(queue, gemm_model(Type::float64));
  gated.open_gate();
  gated.call().b.offset += 100000;
  EXPECT_EQ(plugin.run(gated.call()), Status::invalid);
  EXPECT_THAT(plugin.last_error(), testing::HasSubstr("but its buffer holds"));
}

TEST_F(Queues, AListIsCheckedAgainstItsBufferAndNotNeededAfterTheCall) {
  const compute::command_queue queue = queue_in_new_context();
  const Call model = opencl::sample::listed(gemm_model(Type::float64));
  expect_solves(queue, model);
  GatedCall gated(queue, model);
  auto places = opencl::uneven_places;
  gated.call().c.batch_places = places.data();
  for (const auto& [place, cause] : {std::pair<Index, const char*>{2, "items 0 and 2 of the batch overlap"},
                                     {9, "but its buffer holds"},
                                     {INT64_MAX, "past any address"}}) {
    places.back() = place;
    EXPECT_EQ(plugin.run(gated.call()), Status::invalid);
    EXPECT_THAT(plugin.last_error(), testing::HasSubstr(cause));
  }
  places = opencl::uneven_places;
  EXPECT_EQ(plugin.run(gated.call()), Status::done);
  places.fill(0);
  gated.open_gate();
  EXPECT_TRUE(gated.is_solved());
}

TEST_F(Queues, PlacesMayBeNegativeOrPast32Bits) {
  const compute::command_queue queue = queue_in_new_context();
  GatedCall gated(queue, opencl::sample::listed(gemm_model(Type::float64)));
  const auto shifted = [](View& view, Index by) {
    auto places = opencl::uneven_places;
    for (Index& place : places) place += by;
    view.offset -= by * view.batch_stride;
    return places;
  };
  const auto of_a = shifted(gated.call().a, -1000), of_c = shifted(gated.call().c, (Index{1} << 33) - 1);
  gated.call().a.batch_places = of_a.data();
  gated.call().c.batch_places = of_c.data();
  EXPECT_EQ(plugin.run(gated.call()), Status::done) << plugin.last_error();
  gated.open_gate();
  EXPECT_TRUE(gated.is_solved());
}

TEST_F(Queues, AReleasedContextIsNotKeptAlive) {
  const auto before = fault::live_objects();
  expect_solves(queue_in_new_context(), level3_models(Type::float64).at(2));
  const auto holds_more = [&] {
    return std::ranges::any_of(fault::live_objects(), [&](const auto& kind) {
      return kind.second > (before.contains(kind.first) ? before.at(kind.first) : 0);
    });
  };
  for (int wait = 0; wait < 600 && holds_more(); ++wait) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_FALSE(holds_more());
}

}  // namespace
}  // namespace ballast::test
