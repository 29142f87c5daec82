// A Stream driven as a solver drives it: many calls of changing size on device buffers, and one wait.
#include <gmock/gmock.h>

#include <numeric>

#include "backends/opencl/entry/engine.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "core/view_facts.hpp"
#include "tests/device/callers_device.hpp"
#include "tests/fault_layer/fault_layer.hpp"

namespace ballast::test {
namespace {

using opencl::Tracking;

class Streams : public testing::Test {
 protected:
  static constexpr Index length = 40;

  // Each step adds an element to all that follow it, so from ones the last element becomes 2^(length - 1).
  void add_steps(Tracking tracking) {
    const View x = dense_view(Type::float32, Memory::opencl, buffer.get(), length, 1, length);
    for (Index step = 0; step + 1 < length; ++step) {
      View pivot = x.block({step, length - 1}, {0, 1});
      pivot.row_stride = 0;
      stream->add({.operation = Operation::axpy, .a = pivot, .c = x.block({step + 1, length}, {0, 1}), .beta = 1},
                  sequence, tracking);
    }
  }

  float last() {
    callers_queue().enqueue_read_buffer(buffer, 0, length * sizeof(float), values.data());
    return values.back();
  }

  opencl::HostLink host{read_settings(nullptr)};
  std::unique_ptr<tuning::Database> database = opencl::open_database(host.settings());
  opencl::Engine engine{callers_device().context, opencl::describe(selected_device()), *database, host};
  opencl::Spares<opencl::Stream>::Lease stream = engine.lease_stream();
  opencl::Sequence sequence{callers_queue()};
  std::vector<float> values = std::vector<float>(length, 1);
  boost::compute::buffer buffer{callers_device().context, length * sizeof(float), CL_MEM_COPY_HOST_PTR, values.data()};
};

TEST_F(Streams, RunStepsInOrderAndMakeNoEventThatIsNotAskedFor) {
  add_steps(Tracking::none);
  EXPECT_EQ(sequence.last().get(), nullptr);
  stream->wait(sequence);
  EXPECT_EQ(last(), 0x1p39F);
}

TEST_F(Streams, AListThatChangesWhereItLiesIsReadAgain) {
  std::array<Index, 3> places{0, 1, 5};
  View items = dense_view(Type::float32, Memory::opencl, buffer.get(), 1, 1, 1);
  items.batch_stride = 1;
  items.batch_places = places.data();
  const Call scaling{.operation = Operation::scal, .c = items, .alpha = 3, .batch_count = 3};
  stream->add(scaling, sequence, Tracking::none);
  places.back() = length - 1;
  stream->add(scaling, sequence, Tracking::none);
  stream->wait(sequence);
  EXPECT_EQ(last(), 3);
  EXPECT_EQ(values.at(5), 3);
}

TEST_F(Streams, AKernelThatFailsLaterIsNamedAndNotUsedAgain) {
  add_steps(Tracking::by_event);
  stream->wait(sequence);
  const Call scaling{.operation = Operation::scal,
                     .c = dense_view(Type::float32, Memory::opencl, buffer.get(), length, 1, length),
                     .alpha = 2};
  const opencl::Parameters* const first = stream->plan(scaling).steps.at(0).choice.parameters;
  {
    const fault::Injection failure({{.effect = fault::Effect::fail_later, .kernel = "map_tiles", .count = 1}});
    stream->add(scaling, sequence, Tracking::by_event);
    EXPECT_THAT([&] { stream->wait(sequence); },
                testing::ThrowsMessage<opencl::KernelFault>(testing::HasSubstr("map_tiles")));
  }
  EXPECT_NE(stream->plan(scaling).steps.at(0).choice.parameters, first);
}

}  // namespace
}  // namespace ballast::test
