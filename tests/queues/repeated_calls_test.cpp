// A repeated call on device data allocates nothing, and what it remembers of buffers dies with them.
#include <gmock/gmock.h>

#include "ballast/ballast.h"
#include "tests/queues/allocations.hpp"
#include "tests/queues/gated_call.hpp"

namespace ballast::test {
namespace {

class RepeatedCalls : public testing::Test {
 protected:
  static constexpr Index order = 64;

  RepeatedCalls() {
    const ballast_options options{.size = sizeof(options), .strict = BALLAST_SWITCH_ON, .backend = "opencl"};
    EXPECT_EQ(ballast_open(&options, &handle), BALLAST_DONE);
  }
  ~RepeatedCalls() override { ballast_close(handle); }

  compute::buffer holding(float value, Index count = order * order) {
    std::vector<float> values(count, value);
    return {queue.get_context(), values.size() * sizeof(float), CL_MEM_COPY_HOST_PTR, values.data()};
  }

  float last_of(const compute::buffer& buffer, Index count) {
    float value = 0;
    queue.enqueue_read_buffer(buffer, (count - 1) * sizeof(float), sizeof(float), &value);
    return value;
  }

  static ballast_array at(const compute::buffer& buffer) { return ballast_on_device(buffer.get(), 0); }

  ballast_status axpy(Index length, const compute::buffer& from, const compute::buffer& to) {
    return ballast_cl_saxpy(handle, &where, length, 2, at(from), 1, at(to), 1);
  }

  // Calls twice to warm up, and then counts what ten more calls allocate.
  template <class Call>
  Index allocations_in(const Call& call) {
    for (int turn = 0; turn < 2; ++turn) EXPECT_EQ(call(), BALLAST_DONE) << ballast_last_error();
    queue.finish();
    int failures = 0;
    const Index made = count_allocations([&] {
      for (int turn = 0; turn < 10; ++turn) failures += call() != BALLAST_DONE ? 1 : 0;
    });
    EXPECT_EQ(failures, 0);
    return made;
  }

  QueueWithContext queue = queue_in_new_context();
  ballast_queue where{.size = sizeof(where), .queue = queue.get()};
  ballast_handle* handle = nullptr;
  compute::buffer a = holding(1), b = holding(3), c = holding(0);
};

TEST_F(RepeatedCalls, TheCounterSeesTheLibrarysAllocations) {
  EXPECT_GT(count_allocations([&] {
              ballast_report(
                  handle, [](void*, const char*) {}, nullptr);
            }),
            0);
}

TEST_F(RepeatedCalls, AllocateNothing) {
  // A factorisation never repeats a size, so neither does this.
  Index length = 100;
  EXPECT_EQ(allocations_in([&] { return axpy(++length, a, c); }), 0);
  EXPECT_EQ(last_of(c, 100), 24);

  constexpr auto columns = BALLAST_COLUMN_MAJOR;
  constexpr auto plain = BALLAST_NO_TRANSPOSE;
  EXPECT_EQ(allocations_in([&] {
              return ballast_cl_sgemv(handle, &where, columns, plain, order, order, 1, at(a), order, at(b), 1, 0, at(c),
                                      1);
            }),
            0);
  EXPECT_EQ(last_of(c, order), 3 * order);
  EXPECT_EQ(allocations_in([&] {
              return ballast_cl_sgemm(handle, &where, columns, plain, plain, order, order, order, 2, at(a), order,
                                      at(b), order, 0, at(c), order);
            }),
            0);
  EXPECT_EQ(last_of(c, order * order), 6 * order);
}

TEST_F(RepeatedCalls, AllocateNothingForScratchEventsOrAResultOnTheHost) {
  constexpr Index length = 100'000;
  const compute::buffer x = holding(1, length);
  float sum = 0;
  EXPECT_EQ(allocations_in(
                [&] { return ballast_cl_sdot(handle, &where, length, at(x), 1, at(x), 1, ballast_on_host(&sum)); }),
            0);
  EXPECT_EQ(sum, length);

  compute::event previous = queue.enqueue_marker();
  EXPECT_EQ(allocations_in([&] {
              compute::event done;
              where.wait_count = 1;
              where.wait_events = reinterpret_cast<void* const*>(&previous.get());
              where.done_event = reinterpret_cast<void**>(&done.get());
              const ballast_status status = axpy(order, a, c);
              previous = done;
              return status;
            }),
            0);
  previous.wait();
  EXPECT_EQ(last_of(c, order), 24);
}

TEST_F(RepeatedCalls, EachChangeOfAnArgumentIsSeen) {
  const auto add = [&](Index length, float alpha, Index offset, Index step) {
    for (int turn = 0; turn < 2; ++turn)
      EXPECT_EQ(ballast_cl_saxpy(handle, &where, length, alpha, at(a), 1, ballast_on_device(c.get(), offset), step),
                BALLAST_DONE);
  };
  add(2, 1, 0, 1);
  add(3, 1, 0, 1);
  add(3, 10, 0, 1);
  add(3, 10, 1, 1);
  add(3, 10, 1, 2);
  std::array<float, 7> found{};
  queue.enqueue_read_buffer(c, 0, sizeof(found), found.data());
  EXPECT_THAT(found, testing::ElementsAre(24, 64, 42, 40, 0, 20, 0));
}

TEST_F(RepeatedCalls, MoreCallsInALoopThanPlansAreKeptStayApart) {
  std::vector<compute::buffer> outputs(20);
  std::ranges::generate(outputs, [&] { return holding(0); });
  for (int turn = 0; turn < 3; ++turn) {
    for (const compute::buffer& output : outputs) EXPECT_EQ(axpy(order, b, output), BALLAST_DONE);
  }
  for (const compute::buffer& output : outputs) EXPECT_EQ(last_of(output, order), 18);
}

TEST_F(RepeatedCalls, ABufferAtTheAddressOfADeadOneHasItsOwnSize) {
  for (int turn = 0; turn < 20; ++turn) {
    const bool is_short = turn % 2 != 0;
    EXPECT_EQ(axpy(order, a, holding(0, is_short ? order - 1 : order)), is_short ? BALLAST_INVALID : BALLAST_DONE);
    queue.finish();
  }
}

}  // namespace
}  // namespace ballast::test
