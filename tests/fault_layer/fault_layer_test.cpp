// Checks that the layer really causes its faults, because the other tests rely on them.
#include "tests/fault_layer/fault_layer.hpp"

#include <gmock/gmock.h>

#include "tests/device/callers_device.hpp"

namespace ballast::test::fault {
namespace {

namespace compute = boost::compute;
using testing::ElementsAre;

constexpr float third = 1.0F / 3;

class FaultLayer : public testing::Test {
 protected:
  compute::program build() {
    return compute::program::build_with_source(
        "kernel void fill(global float* x) { x[get_global_id(0)] = 1.0f / PARTS; }", context_,
        "-DPARTS=3 -DREAL_BITS=32");
  }

  compute::program reload(const compute::program& program) {
    auto loaded = compute::program::create_with_binary(program.binary(), context_);
    loaded.build("-DPARTS=3 -DREAL_BITS=32");
    return loaded;
  }

  // Fills the first two of three numbers.
  std::array<float, 3> run(const compute::program& program, float before = 0) {
    std::array values{before, before, 0.0F};
    const compute::buffer buffer(context_, sizeof(values), CL_MEM_COPY_HOST_PTR, values.data());
    compute::kernel kernel = program.create_kernel("fill");
    kernel.set_arg(0, buffer);
    const compute::event event = queue_.enqueue_1d_range_kernel(kernel, 0, 2, 2);
    queue_.finish();
    opencl::require_success(event.status());
    queue_.enqueue_read_buffer(buffer, 0, sizeof(values), values.data());
    return values;
  }

  std::array<float, 3> run_with(const Rule& rule, float before = 0) {
    const Injection injection({rule});
    return run(build(), before);
  }

 private:
  compute::context context_{selected_device()};
  compute::command_queue queue_{context_, context_.get_device()};
};

TEST_F(FaultLayer, DamagesWhatALaunchWrote) {
  EXPECT_THAT(run_with({Effect::wrong_values}), ElementsAre(1.5F, 1.5F, 0));
  EXPECT_THAT(run_with({Effect::wrong_values}, third), ElementsAre(1.5F, 1.5F, 0));
  EXPECT_THAT(run_with({Effect::wrong_last_value}), ElementsAre(third, 1.5F, 0));
  EXPECT_THAT(run_with({Effect::lose_precision}), ElementsAre(0x1.554p-2F, 0x1.554p-2F, 0));
  EXPECT_THAT(run_with({Effect::write_past_output}), ElementsAre(third, third, 1));
  EXPECT_THAT(run_with({Effect::do_nothing}), ElementsAre(0, 0, 0));
  EXPECT_THROW(run_with({Effect::error}), compute::opencl_error);
  EXPECT_THROW(run_with({Effect::fail_later}), compute::opencl_error);
}

TEST_F(FaultLayer, StrikesOnlyWhatMeetsEveryCondition) {
  const auto untouched = ElementsAre(third, third, 0);
  EXPECT_THAT(run_with({.defines = {"PARTS=3", "REAL_BITS=3"}}), untouched);
  EXPECT_THAT(run_with({.kernel = "fil"}), untouched);
  EXPECT_THAT(run_with({.min_buffer_bytes = 13}), untouched);

  const Injection injection(
      {{.defines = {"PARTS=3"}, .kernel = "fill", .min_buffer_bytes = 12, .first = 2, .count = 1}});
  const compute::program cached = reload(build());
  EXPECT_THAT(run(cached), untouched);
  EXPECT_THROW(run(cached), compute::opencl_error);
  EXPECT_THAT(run(cached), untouched);
  EXPECT_EQ(injection.strikes(), 1);
}

TEST_F(FaultLayer, RewritesSourceAndKeepsItOutOfCaches) {
  const compute::program healthy = build();
  const Injection injection({{.effect = Effect::rewrite, .kernel = "fill", .find = "1.0f", .replacement = "6.0f"}});
  const compute::program rewritten = build();
  EXPECT_THAT(run(rewritten), ElementsAre(2, 2, 0));
  EXPECT_THROW(rewritten.binary(), compute::opencl_error);
  EXPECT_THROW(reload(healthy), compute::opencl_error);
}

TEST_F(FaultLayer, ALostDeviceStaysLost) {
  const compute::program program = build();
  const Injection injection({{.effect = Effect::lose_device, .function = "clFinish", .count = 1}});
  EXPECT_THROW(run(program), compute::opencl_error);
  EXPECT_THROW(build(), compute::opencl_error);
}

TEST_F(FaultLayer, DisguisesTheDeviceAndEnforcesItsLimits) {
  const Injection injection({}, {.no_float64 = true, .max_group_size = 1, .name = "Tiny"});
  const opencl::DeviceInfo info = opencl::describe(selected_device()).info;
  EXPECT_FALSE(info.has_float64);
  EXPECT_THAT(info.max_group_extents, ElementsAre(1, 1, 1));
  EXPECT_EQ(info.identity.name, "Tiny");
  EXPECT_THROW(run(build()), compute::opencl_error);
}

TEST_F(FaultLayer, CountsLiveObjects) {
  const auto before = live_objects();
  {
    const compute::program program = build();
    run(program);
    auto expected = before;
    ++expected["program"];
    EXPECT_EQ(live_objects(), expected);
  }
  EXPECT_EQ(live_objects(), before);
}

}  // namespace
}  // namespace ballast::test::fault
