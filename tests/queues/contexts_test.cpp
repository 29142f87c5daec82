// How long an engine lasts in a caller's context.
#include <gmock/gmock.h>
#include <malloc.h>

#include "backends/opencl/families/common/sample_views.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/queues/gated_call.hpp"

namespace ballast::test {
namespace {

class Contexts : public testing::Test {
 protected:
  Index more_than_before(const std::string& kind) { return fault::live_objects()[kind] - before[kind]; }

  bool holds_nothing() {
    return std::ranges::all_of(fault::live_objects(),
                               [&](const auto& kind) { return kind.second <= before[kind.first]; });
  }

  OpenedPlugin plugin{plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON}};
  std::map<std::string, std::int64_t> before = fault::live_objects();
  const Call symm = level3_models(Type::float64).at(2);
  const View x = opencl::sample::vector(Type::float64);
  const Call axpy{.operation = Operation::axpy, .a = x, .c = x};
};

TEST_F(Contexts, AReleasedOneIsNotKeptAlive) {
  expect_solves(plugin, queue_in_new_context(), symm);
  EXPECT_TRUE(comes_true([&] { return holds_nothing(); }));
}

TEST_F(Contexts, OneWithNoBuffersOrQueuesKeepsItsKernelsUntilItIsReleased) {
  {
    const compute::context context(selected_device());
    const auto step = [&] { expect_solves(plugin, {context, context.get_device()}, symm); };
    step();
    // Its scratch goes when the engine has looked at the context.
    EXPECT_TRUE(comes_true([&] { return more_than_before("buffer") == 0; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const fault::Injection watch({});
    step();
    EXPECT_THAT(watch.records(), testing::Not(testing::Contains(testing::Property(&fault::Record::is_build, true))));
    EXPECT_THAT(watch.records(), testing::Contains(testing::Property(&fault::Record::is_launch, true)));
  }
  EXPECT_TRUE(comes_true([&] { return holds_nothing(); }));
}

using LongContexts = Contexts;

TEST_F(LongContexts, OnlySoManyIdleOnesKeepTheirKernels) {
  std::vector<QueueWithContext> queues;
  expect_solves(plugin, queues.emplace_back(queue_in_new_context()), axpy);
  const Index programs_of_one = more_than_before("program");
  while (queues.size() < 40) expect_solves(plugin, queues.emplace_back(queue_in_new_context()), axpy);
  EXPECT_TRUE(comes_true([&] { return more_than_before("program") == 32 * programs_of_one; }));
}

TEST_F(LongContexts, MemoryIsFlatOverMany) {
  const auto heap_after = [&](int contexts) {
    for (int count = 0; count < contexts; ++count) expect_solves(plugin, queue_in_new_context(), axpy);
    EXPECT_TRUE(comes_true([&] { return holds_nothing(); }));
    return static_cast<Index>(mallinfo2().uordblks + mallinfo2().hblkhd);
  };
  const Index warm = heap_after(150);
  EXPECT_LT(heap_after(300) - warm, 1 << 20);
}

}  // namespace
}  // namespace ballast::test
