// Operands whose columns lie gigabytes apart, with memory between them that nothing may touch.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "tests/families/device_runner.hpp"

namespace ballast::test {
namespace {

// Three squares, one above the other.
constexpr Index side = 4, height = 3 * side, column_bytes = height * sizeof(float);
using Squares = std::array<std::array<float, height>, side>;

Squares first_values() {
  Squares columns{};
  for (Index at = 0; at < side * height; ++at)
    columns.at(at / height).at(at % height) = static_cast<float>(at * at % 5 - 1);
  return columns;
}

// One call for each kernel that takes operands of any size. Each reaches the last column.
std::vector<Call> calls_within(const View& all) {
  using enum Operation;
  const auto square = [&](Index index) { return all.block({index * side, (index + 1) * side}, {0, side}); };
  const auto row = [&](Index i) { return all.block({i, i + 1}, {0, side}).transposed(); };
  const View a = square(0), b = square(1), c = square(2), x = row(side), y = row(height - 1);
  View triangle = a;
  triangle.structure = Structure::triangular;
  triangle.unit_diagonal = true;
  return {{.operation = axpy, .a = a, .c = c, .beta = 1},
          {.operation = dot, .a = row(0), .b = x, .c = y.block({side - 1, side}, {0, 1})},
          {.a = a, .b = x, .c = y},
          {.a = row(0), .b = x.transposed(), .c = c, .beta = 1},
          {.operation = copy, .a = b.transposed(), .c = c},
          {.operation = trsolve, .a = triangle, .c = c},
          {.operation = trsolve, .a = triangle, .c = y}};
}

// `run` takes one call on the columns that it is given, and gives them back.
template <class Run>
void expect_as_if_compact(const View& far, Run run) {
  const std::vector<Call> calls = calls_within(far);
  for (std::size_t index = 0; index < calls.size(); ++index) {
    Squares expected = first_values();
    reference::run(calls_within(dense_view(Type::float32, Memory::host, &expected, height, side, height))[index]);
    EXPECT_EQ(run(calls[index], first_values()), expected) << summary(calls[index]);
  }
}

// Past 2^31 elements where a buffer may be so large, and otherwise as far as one may reach.
TEST(FarOffsets, InACallersBuffer) {
  boost::compute::command_queue& queue = callers_queue();
  const auto most = static_cast<Index>(queue.get_device().max_memory_alloc_size() / sizeof(float));
  const Index leading = (std::min(most, (Index{1} << 31) + 4096) - height) / (side - 1);
  const boost::compute::buffer buffer(queue.get_context(), ((side - 1) * leading + height) * sizeof(float));
  const View far = dense_view(Type::float32, Memory::opencl, buffer.get(), height, side, leading);
  expect_as_if_compact(far, [&](const Call& call, Squares columns) {
    for (Index j = 0; j < side; ++j)
      queue.enqueue_write_buffer(buffer, j * leading * sizeof(float), column_bytes, &columns.at(j));
    DeviceRunner::shared().run_in_place(call);
    for (Index j = 0; j < side; ++j)
      queue.enqueue_read_buffer(buffer, j * leading * sizeof(float), column_bytes, &columns.at(j));
    return columns;
  });
}

// Each column ends where its page does.
TEST(FarOffsets, InHostMemoryBetweenForbiddenPages) {
  constexpr Index page = 65536, page_floats = page / sizeof(float), leading = Index{1} << 30,
                  length = side * leading * sizeof(float);
  void* memory = mmap(nullptr, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  auto* const start = static_cast<float*>(memory);
  for (Index j = 0; j < side; ++j) ASSERT_EQ(mprotect(start + j * leading, page, PROT_READ | PROT_WRITE), 0);
  float* const first = start + page_floats - height;
  expect_as_if_compact(dense_view(Type::float32, Memory::host, first, height, side, leading),
                       [&](const Call& call, Squares columns) {
                         for (Index j = 0; j < side; ++j) std::ranges::copy(columns.at(j), first + j * leading);
                         DeviceRunner::shared().run_in_place(call);
                         for (Index j = 0; j < side; ++j)
                           std::copy_n(first + j * leading, height, columns.at(j).begin());
                         return columns;
                       });
  munmap(memory, length);
}

}  // namespace
}  // namespace ballast::test
