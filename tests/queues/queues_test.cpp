// Calls on the caller's own context, queue and buffers.
#include <gmock/gmock.h>

#include <set>

#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/device/problem.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/queues/gated_call.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

class Queues : public testing::Test {
 protected:
  void expect_asynchronous(const compute::command_queue& queue, const Call& model) {
    // A driver may hold back a context's other queues, the self-check's too, behind an event that is not yet set.
    expect_solves(plugin, queue, model);
    GatedCall gated(queue, model);
    EXPECT_EQ(plugin.run(gated.call()), Status::done) << plugin.last_error();
    EXPECT_GT(gated.done().status(), CL_COMPLETE);
    gated.open_gate();
    EXPECT_TRUE(gated.is_solved());
  }

  OpenedPlugin plugin{plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON}};
};

TEST_F(Queues, EveryFamilyWaitsForItsListAndItsEventCoversItOnAnOutOfOrderQueue) {
  const QueueWithContext queue = queue_in_new_context(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  std::vector<Call> models = level3_models(Type::float64);
  for (const tuning::Family family : tuning::all_families) {
    const std::vector<Call> samples = opencl::kernel_family(family).sample_calls(Type::float64);
    models.push_back(
        *std::ranges::find_if(samples, [](const Call& call) { return !call.writes_b() && call.batch_count == 1; }));
  }
  models.push_back(opencl::sample::listed(gemm_model(Type::float64)));
  fault::take_violations();
  for (const Call& model : models) expect_asynchronous(queue, model);
  EXPECT_THAT(fault::take_violations(), testing::IsEmpty());
  EXPECT_EQ(plugin.calls_on("opencl"), 2 * std::ssize(models));
}

TEST_F(Queues, AWaitingCallDoesNotHoldUpAnotherQueueThatNeedsScratch) {
  const QueueWithContext first = queue_in_new_context();
  const compute::command_queue second(first.get_context(), first.get_device());
  const Call symm = level3_models(Type::float64).at(2);
  expect_solves(plugin, first, symm);
  GatedCall waiting(first, symm);
  EXPECT_EQ(plugin.run(waiting.call()), Status::done);
  expect_solves(plugin, second, symm);
  waiting.open_gate();
  EXPECT_TRUE(waiting.is_solved());
}

TEST_F(Queues, SeveralContextsWorkSideBySideAndDoNotMix) {
  const std::array queues{queue_in_new_context(), queue_in_new_context()};
  for (const int turn : {0, 1, 0, 1}) expect_solves(plugin, queues.at(turn), gemm_model(Type::float64));

  GatedCall mixed(queues[0], gemm_model(Type::float64));
  mixed.open_gate();
  const ballast_queue foreign{.size = sizeof(foreign), .queue = queues[1].get()};
  mixed.call().queue = &foreign;
  EXPECT_EQ(plugin.run(mixed.call()), Status::invalid);
  EXPECT_THAT(plugin.last_error(), testing::HasSubstr("another context"));
}

TEST_F(Queues, AViewPastItsBufferIsRefused) {
  const QueueWithContext queue = queue_in_new_context();
  GatedCall gated(queue, gemm_model(Type::float64));
  gated.open_gate();
  gated.call().b.offset += 100000;
  EXPECT_EQ(plugin.run(gated.call()), Status::invalid);
  EXPECT_THAT(plugin.last_error(), testing::HasSubstr("but its buffer holds"));
}

// Each buffer is larger than all before it, and drivers soon use a released handle again.
TEST_F(Queues, ABufferIsNotTakenForADestroyedOneThatHadItsHandle) {
  const QueueWithContext queue = queue_in_new_context();
  const fault::Injection unreported({{.function = "clSetMemObjectDestructorCallback", .code = CL_SUCCESS}});
  const ballast_queue on{.size = sizeof(on), .queue = queue.get()};
  std::set<cl_mem> handles;
  Index count = 0;
  for (bool is_new = true; is_new && count < 1000;) {
    const compute::buffer buffer(queue.get_context(), ++count * sizeof(double));
    is_new = handles.insert(buffer.get()).second;
    Call call{.operation = Operation::scal,
              .c = dense_view(Type::float64, Memory::opencl, buffer.get(), count, 1, count),
              .alpha = 2};
    call.queue = &on;
    ASSERT_EQ(plugin.run(call), Status::done) << plugin.last_error();
    clFinish(queue.get());
  }
  EXPECT_LT(count, 1000) << "no handle was used twice";
}

TEST_F(Queues, AListIsCheckedAgainstItsBufferAndNotNeededAfterTheCall) {
  const QueueWithContext queue = queue_in_new_context();
  const Call model = opencl::sample::listed(gemm_model(Type::float64));
  expect_solves(plugin, queue, model);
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
  const QueueWithContext queue = queue_in_new_context();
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

TEST_F(Queues, AListHasArrivedBeforeAnotherQueueReadsIt) {
  const QueueWithContext queue = queue_in_new_context();
  const Call model = opencl::sample::listed(gemm_model(Type::float64));
  expect_solves(plugin, queue, model);
  // The same items at other places, as the list's buffer still holds the last list.
  GatedCall gated(queue, model);
  gated.open_gate();
  auto places = opencl::uneven_places;
  for (Index& place : places) ++place;
  for (View* view : {&gated.call().a, &gated.call().b, &gated.call().c}) {
    if (view->batch_places == nullptr) continue;
    view->batch_places = places.data();
    view->offset -= view->batch_stride;
  }
  const fault::Injection early({{.effect = fault::Effect::return_early, .function = "clEnqueueWriteBuffer"}});
  ASSERT_EQ(plugin.run(gated.call()), Status::done);
  EXPECT_TRUE(gated.is_solved());
  EXPECT_EQ(early.strikes(), 1);
}

}  // namespace
}  // namespace ballast::test
