// Under `auto`, a LAPACK call on host memory goes to the device if the costs say that it gains.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/fault_layer/fault_layer.hpp"
#include "tests/lapack/rig/examiner.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

class LapackUnderAuto : public testing::Test {
 protected:
  // The costs describe a device that starts at once, beside a very slow processor.
  LapackUnderAuto() {
    const nlohmann::json found = OpenedPlugin(plugin_file("opencl")).control({{"request", "candidates"}});
    const costs::DeviceName name{costs::read_candidate(found.at("candidates").at(0)).device};
    costs::write_costs(costs::costs_file(),
                       {.devices = {{name, {1e13, 1e13}, 1e10, 1e-3, 1e-3}}, .libraries = {{"", {2e8, 2e8}}}});
  }
  ~LapackUnderAuto() override { std::filesystem::remove(costs::costs_file()); }

  static void factor(const OpenedPlugin& plugin, Index order) {
    Examiner(plugin, Type::float64).lu(matrix_of(Kind::random, Type::float64, order, order));
  }
};

TEST_F(LapackUnderAuto, MovesOnlyTheCallsThatGain) {
  const OpenedPlugin plugin(built("lib/libballast.so.1"));
  factor(plugin, 10);
  EXPECT_EQ(plugin.calls_on("opencl"), 0);
  factor(plugin, 200);
  EXPECT_EQ(plugin.calls_on("opencl"), 1);
  EXPECT_THAT(plugin.report().at("stayed_on_cpu").dump(), HasSubstr("too small for a device"));
  EXPECT_THAT(read_file(costs::costs_file()), HasSubstr(R"("d lu")"));
}

TEST_F(LapackUnderAuto, DoesNotTryAFailedSolverAgain) {
  const fault::Injection injection({{.effect = fault::Effect::fail_build, .kernel = "swap_rows"}});
  const OpenedPlugin plugin(built("lib/libballast.so.1"));
  for (int call = 0; call < 2; ++call) factor(plugin, 200);
  EXPECT_EQ(plugin.calls_on("opencl"), 0);
  EXPECT_EQ(plugin.report().at("stayed_on_cpu"),
            nlohmann::json::parse(R"([{"reason": "no OpenCL device can run it", "calls": 1}])"));
}

TEST_F(LapackUnderAuto, TheTraceOfAnUnmodifiedProgramSaysWhereAndWhy) {
  const std::string script =
      "import numpy as np\n"
      "for n in 10, 200:\n"
      "    a = np.random.default_rng(0).random((n, n))\n"
      "    assert np.allclose(a @ np.linalg.solve(a, np.ones(n)), 1)";
  const auto trace_with = [&](const char* memory) {
    const Finished run = run_program({built("bin/ballast"), "run", "--", "/usr/bin/python3", "-c", script},
                                     {{"BALLAST_LOG", "trace"}, {"BALLAST_DEVICE_MEMORY", memory}});
    EXPECT_EQ(run.status, 0) << run.err;
    return run.err;
  };
  const std::string trace = trace_with("");
  EXPECT_THAT(trace, testing::ContainsRegex("dgesv 10x10 on system in [0-9.]+ ms: too small for a device"));
  EXPECT_THAT(trace, testing::ContainsRegex("dgesv 200x200 on opencl in [0-9.]+ ms: faster on the device.*expected"));
  EXPECT_THAT(trace_with("300000"), testing::ContainsRegex("dgesv 200x200 on system in [0-9.]+ ms: no OpenCL device"));
}

}  // namespace
}  // namespace ballast::test
