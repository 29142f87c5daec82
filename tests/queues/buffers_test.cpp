// Buffers with access flags, and buffers over host memory.
#include <gmock/gmock.h>

#include <optional>

#include "backends/opencl/families/common/sample_views.hpp"
#include "core/call_facts.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/queues/gated_call.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

struct Placement {
  cl_mem_flags inputs = 0;
  cl_mem_flags output = 0;
  std::optional<std::size_t> past_alignment{};  // for buffers over host memory, in bytes
  bool in_sub_buffers = false;
  bool a_on_host = false;
};

// Runs the problem in the caller's buffers, and brings back what they then hold.
Status run_placed(const OpenedPlugin& plugin, Problem& problem, const Placement& placement) {
  compute::command_queue& queue = callers_queue();
  const std::size_t origin = placement.in_sub_buffers ? 4096 : 0;
  std::array<std::vector<std::byte>, 3> memory;
  std::array<compute::buffer, 3> wholes, buffers;
  Call call = problem.call();
  const std::array views{&call.a, &call.b, &call.c};
  for (std::size_t slot = placement.a_on_host ? 1 : 0; slot < views.size(); ++slot) {
    const std::span<std::byte> bytes = problem.operands().at(slot).bytes();
    if (bytes.empty()) continue;
    memory[slot].resize(origin + bytes.size() + 512);
    std::byte* const start = memory[slot].data() + -reinterpret_cast<std::uintptr_t>(memory[slot].data()) % 256 +
                             placement.past_alignment.value_or(0);
    std::ranges::copy(bytes, start + origin);
    const cl_mem_flags source = placement.past_alignment ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    wholes[slot] = {queue.get_context(), origin + bytes.size(),
                    source | (slot == 2 ? placement.output : placement.inputs), start};
    buffers[slot] = placement.in_sub_buffers ? wholes[slot].create_subbuffer(0, origin, bytes.size()) : wholes[slot];
    views[slot]->memory = Memory::opencl;
    views[slot]->data = buffers[slot].get();
  }
  const ballast_queue where{.size = sizeof(where), .queue = queue.get()};
  call.queue = &where;
  const Status status = plugin.run(call);
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    if (buffers[slot].get() == nullptr) continue;
    const compute::buffer readable(queue.get_context(), buffers[slot].size());
    queue.enqueue_copy_buffer(wholes[slot], readable, origin, 0, readable.size());
    queue.enqueue_read_buffer(readable, 0, readable.size(), problem.operands().at(slot).bytes().data());
  }
  return status;
}

testing::AssertionResult solves_placed(const OpenedPlugin& plugin, Problem problem, const Placement& placement) {
  if (run_placed(plugin, problem, placement) != Status::done) return testing::AssertionFailure() << plugin.last_error();
  return problem.is_right();
}

class Buffers : public testing::Test {
 protected:
  static constexpr opencl::CheckShape shape{37, 23, 11};
  static constexpr auto overwriting = Problem::Data::integers_with_zero_beta;

  OpenedPlugin plugin{plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON}};
  const Call dgemm = gemm_model(Type::float64);
  const Call syr2k = level3_models(Type::float64).at(6);
};

TEST_F(Buffers, AWriteOnlyOneIsRefusedIfTheCallReadsIt) {
  const View x = opencl::sample::vector(Type::float64);
  const std::vector<std::pair<Call, Placement>> cases{
      {dgemm, {.output = CL_MEM_WRITE_ONLY}},
      {dgemm, {.output = CL_MEM_WRITE_ONLY, .in_sub_buffers = true}},
      {level3_models(Type::float64).back(), {.output = CL_MEM_WRITE_ONLY}},
      {{.operation = Operation::axpy, .a = x, .c = x}, {.output = CL_MEM_WRITE_ONLY}},
      {{.operation = Operation::axpy, .a = x, .c = x}, {.inputs = CL_MEM_WRITE_ONLY}},
      {{.operation = Operation::scal, .c = x}, {.output = CL_MEM_WRITE_ONLY}},
      {{.operation = Operation::swap, .b = x, .c = x}, {.inputs = CL_MEM_WRITE_ONLY}}};
  for (const auto& [model, placement] : cases) {
    Problem problem(model, shape);
    EXPECT_EQ(run_placed(plugin, problem, placement), Status::invalid) << summary(model);
    EXPECT_THAT(plugin.last_error(), testing::HasSubstr("write-only, but the call reads it"));
    EXPECT_TRUE(problem.is_untouched());
  }
}

// A launch that is given the write-only buffer does nothing here, so only a result that is copied there is right.
TEST_F(Buffers, AWriteOnlyOutputIsNeverReadBack) {
  const OpenedPlugin verifying(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON, .verify = BALLAST_SWITCH_ON});
  const fault::Injection unreadable({{.effect = fault::Effect::do_nothing, .buffer_flags = CL_MEM_WRITE_ONLY}});
  const Placement placement{.inputs = CL_MEM_READ_ONLY, .output = CL_MEM_WRITE_ONLY};
  EXPECT_TRUE(solves_placed(plugin, {syr2k, shape, overwriting}, placement));
  EXPECT_TRUE(solves_placed(verifying, {dgemm, shape, overwriting}, placement));
  // A CPU's product keeps its sums in the output.
  if (callers_device().info.identity.kind == DeviceKind::cpu) {
    EXPECT_TRUE(solves_placed(plugin, {dgemm, shape, overwriting}, placement));
  }
  EXPECT_EQ(unreadable.strikes(), 0);
}

TEST_F(Buffers, TheCpuReachesThoseThatTheHostMayNot) {
  const OpenedPlugin lenient(plugin_file("opencl"));
  const fault::Injection no_kernels({{.function = "clCreateProgram"}});
  Index calls = 0;
  for (const cl_mem_flags flags : {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY}) {
    for (const bool synchronous : {false, true}) {
      for (const Call& model : {dgemm, syr2k}) {
        const Placement placement{flags, flags, {}, calls++ % 3 == 0, synchronous};
        EXPECT_TRUE(solves_placed(lenient, {model, shape}, placement)) << flags;
      }
    }
  }
  EXPECT_EQ(lenient.calls_on("reference"), calls);
}

TEST_F(Buffers, VerificationRestoresOneThatTheHostMayNotReach) {
  const OpenedPlugin verifying(plugin_file("opencl"), {.verify = BALLAST_SWITCH_ON});
  const Placement hidden{CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_NO_ACCESS};
  EXPECT_TRUE(solves_placed(verifying, {dgemm, shape}, hidden));
  const fault::Injection late({{.effect = fault::Effect::do_nothing, .kernel = "gemm", .count = 1}});
  EXPECT_TRUE(solves_placed(verifying, {dgemm, shape}, hidden));
  EXPECT_EQ(late.strikes(), 1);
  EXPECT_EQ(verifying.calls_on("opencl"), 2);
}

// std::complex<double> may lie at any multiple of 8 bytes, but double2 only at one of 16.
TEST_F(Buffers, ThoseOverHostMemoryNeedOnlyTheHostsAlignment) {
  const View x = opencl::sample::vector(Type::complex128);
  const std::array models{Call{.operation = Operation::axpy, .a = x, .c = x},
                          Call{.operation = Operation::swap, .b = x, .c = x}, gemm_model(Type::complex128)};
  for (const Call& model : models) {
    for (const bool in_sub_buffers : {false, true})
      EXPECT_TRUE(solves_placed(plugin, {model, shape}, {.past_alignment = 8, .in_sub_buffers = in_sub_buffers}));
  }
}

TEST_F(Buffers, AGpusWideAccessesMeetOnlyAlignedOnes) {
  const View x = opencl::sample::vector(Type::float64);
  for (const auto& [past_alignment, is_used] : {std::pair{0, true}, {8, false}}) {
    const fault::Injection gpu({{.effect = fault::Effect::hang,
                                 .defines = {"CHUNKS_ALIGNED=1"},
                                 .buffer_flags = CL_MEM_USE_HOST_PTR,
                                 .until = "/"}},
                               {.type = CL_DEVICE_TYPE_GPU});
    const Call axpy{.operation = Operation::axpy, .a = x, .c = x};
    EXPECT_TRUE(solves_placed(plugin, {axpy, {.m = 70'000, .aligned = true}}, {.past_alignment = past_alignment}));
    EXPECT_EQ(gpu.strikes() > 0, is_used);
  }
}

TEST_F(Buffers, OurOwnOverHostMemoryNeverOverlap) {
  constexpr Index side = 131, elements = side * side;
  std::vector<double> inputs(2 * elements, 1);
  std::fill(inputs.begin() + elements, inputs.end(), 2);
  const auto multiply = [&](Index b_offset, double expected) {
    std::vector<double> c(elements);
    const auto matrix = [&](double* data) { return dense_view(Type::float64, Memory::host, data, side, side, side); };
    ASSERT_EQ(plugin.run({.a = matrix(inputs.data()), .b = matrix(&inputs[b_offset]), .c = matrix(c.data())}),
              Status::done);
    EXPECT_THAT(c, testing::Each(expected));
  };
  fault::take_violations();
  multiply(0, side);
  multiply(elements, 2 * side);

  const TemporaryFolder folder;
  const fault::Injection pause(
      {{.effect = fault::Effect::hang, .function = "clWaitForEvents", .count = 1, .until = folder / "release"}});
  std::jthread other([&] { multiply(0, side); });
  EXPECT_TRUE(comes_true([&] { return pause.strikes() > 0; }));
  EXPECT_TRUE(ends_before([&] { multiply(elements, 2 * side); }, [&] { write_file(folder / "release", ""); }));
  other.join();
  EXPECT_THAT(fault::take_violations(), testing::IsEmpty());
}

TEST(Violations, AreSeenByTheFaultLayer) {
  QueueWithContext first = queue_in_new_context();
  compute::command_queue second(first.get_context(), first.get_device());
  std::vector<std::byte> memory(256);
  fault::take_violations();
  const compute::buffer whole(first.get_context(), 256, CL_MEM_USE_HOST_PTR, memory.data());
  const compute::buffer half(first.get_context(), 128, CL_MEM_USE_HOST_PTR, &memory[128]);
  second.enqueue_marker(first.enqueue_marker(compute::wait_list()));
  first.finish();
  second.finish();
  EXPECT_THAT(fault::take_violations(),
              testing::ElementsAre(testing::HasSubstr("same host memory"), testing::HasSubstr("not flushed")));
}

}  // namespace
}  // namespace ballast::test
