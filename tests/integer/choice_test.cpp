// Integer products run where the setting or a measurement says so, and the user can see that they did.
#include <boost/compute/user_event.hpp>
#include <thread>

#include "backends/opencl/driver/selection.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "tests/device/buffered_call.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/integer/backend.hpp"
#include "tests/integer/matrices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paper_gpus.hpp"
#include "tools/integer_contest.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class IntegerChoice : public testing::Test {
 protected:
  static void store_gain_from(Index extent) {
    costs::DeviceCosts measured{opencl::name_in_costs(callers_device().info), {1e9, 1e9}, 1e9};
    measured.integers = {extent, 5e12, 0.0025};
    costs::write_costs(costs::costs_file(), {.devices = {measured}});
  }

  static bool uses_integers(const IntegerBackend& backend, Index m, Index n, Index k) {
    HostProduct product(Type::float64, m, n, k, gaussian(1), gaussian(2));
    const bool used = backend.run(product.call).has_value();
    EXPECT_LE(product.largest_error(), 8);
    return used;
  }

  static std::string info(const std::string& setting) {
    return run_program({built("bin/ballast"), "info"}, {{"BALLAST_INTEGER_DOUBLE", setting}}).out;
  }

  const TemporaryFolder home;
  const ScopedVariables own_costs{Variables{{"XDG_DATA_HOME", home.path()}}};
};

TEST_F(IntegerChoice, NeedsAMeasurementOnThisDevice) {
  EXPECT_FALSE(uses_integers(IntegerBackend("auto"), 40, 40, 40));
  EXPECT_THAT(info("auto"), testing::ContainsRegex("not used\n.*has measured no gain"));

  store_gain_from(40);
  const IntegerBackend backend(" Auto ");
  EXPECT_TRUE(uses_integers(backend, 40, 40, 40));
  EXPECT_FALSE(uses_integers(backend, 40, 40, 39));
  EXPECT_FALSE(uses_integers(IntegerBackend("off"), 40, 40, 40));
  EXPECT_THAT(info("auto"), testing::ContainsRegex("at least 40\n.*order 40; 5000 GFLOP/s, with 0.25% "));
  EXPECT_THAT(info("on"), HasSubstr(": forced"));
}

TEST_F(IntegerChoice, ABadValueIsNamedAndMeansAuto) {
  const IntegerBackend backend("fast");
  EXPECT_THAT(backend.plugin.warnings(),
              testing::ElementsAre(HasSubstr(R"(BALLAST_INTEGER_DOUBLE="fast" is not valid)")));
  EXPECT_FALSE(uses_integers(backend, 9, 9, 9));
}

TEST_F(IntegerChoice, ACallOnAQueueDoesNotWaitAndIsCountedLater) {
  const IntegerBackend backend("on");
  HostProduct product(Type::float64, 40, 30, 20, gaussian(1), gaussian(2));
  BufferedCall buffered(product.call);
  opencl::compute::user_event gate(callers_device().context);
  ballast_queue gated = *buffered.call().queue;
  gated.wait_count = 1;
  gated.wait_events = reinterpret_cast<void* const*>(&gate.get());
  Call call = buffered.call();
  call.queue = &gated;
  EXPECT_EQ(backend.run(call), std::nullopt);
  gate.set_status(CL_COMPLETE);
  buffered.download_output();
  EXPECT_LE(product.largest_error(), 4);
  const json report = backend.plugin.report();
  EXPECT_EQ(report.at("integer_double"),
            R"([{"precision": "d", "products": 1, "elements": 1200, "recomputed": 0}])"_json);
  EXPECT_EQ(report.at("parameters").at(0).at("variant"), "integer");
}

TEST_F(IntegerChoice, AProgramsSummaryAndTraceShowIt) {
  const Finished run =
      run_program({built("bin/ballast"), "run", "--backend", "opencl", "--summary", "--", built("bin/first_gemm")},
                  {{"BALLAST_INTEGER_DOUBLE", "on"}, {"BALLAST_LOG", "trace"}});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("dgemm by integer products: 0 of 60000 elements were recomputed"));
  EXPECT_THAT(run.err, HasSubstr("By integer products: 1 of dgemm, with 0 of 60000 elements recomputed"));
}

TEST_F(IntegerChoice, AWrongKernelStepsDownToTheDevicesDoubles) {
  const fault::Injection injection({{.effect = fault::Effect::do_nothing, .kernel = "integer_finish"}});
  const ScopedVariables forced(Variables{{"BALLAST_INTEGER_DOUBLE", "on"}});
  const OpenedPlugin plugin(plugin_file("opencl"));
  HostProduct product(Type::float64, 40, 30, 20, gaussian(1), gaussian(2));
  ASSERT_EQ(plugin.run(product.call), Status::done);
  EXPECT_LE(product.largest_error(), 8);
  EXPECT_EQ(plugin.calls_on("opencl"), 1);
  EXPECT_THAT(plugin.warnings(), testing::Contains(HasSubstr("in the self-check")));
  EXPECT_EQ(plugin.report().at("integer_double"), json::array());
}

using LongIntegerChoice = IntegerChoice;

// A CPU that passes for a GPU loses the contest, with doubles of its own or without.
TEST_F(LongIntegerChoice, CalibrateMeasuresThemOnAGpuAndKeepsOnlyAGain) {
  for (const bool no_float64 : {false, true}) {
    store_gain_from(40);
    Variables variables = fault::preloading({}, {}, {.no_float64 = no_float64, .type = CL_DEVICE_TYPE_GPU});
    variables["BALLAST_LOG"] = "trace";
    const Finished run = run_program({built("bin/ballast"), "calibrate"}, variables);
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.err, HasSubstr("dgemm by integer products: 0 of "));
    EXPECT_THAT(run.out, testing::Not(testing::ContainsRegex("cannot be measured|integer_double")));
  }
}

TEST_F(LongIntegerChoice, TheCommandChecksTunesAndTimesThem) {
  const auto json_of = [](std::vector<std::string> words, const std::string& setting) {
    words.insert(words.begin(), built("bin/ballast"));
    words.emplace_back("--json");
    const Finished run = run_program(words, {{"BALLAST_INTEGER_DOUBLE", setting}});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    return json::parse(run.out);
  };
  EXPECT_THAT(json_of({"check", "--family", "gemm", "--precision", "d"}, "on").at("parameters").dump(),
              HasSubstr(R"("variant":"integer")"));
  const json tuned = json_of({"tune", "--family", "gemm", "--precision", "d", "--size", "128", "--budget", "1"}, "on");
  EXPECT_EQ(tuned.at("results").at(0).at("shape"), "integer");
  const json timed = json_of({"bench", "dgemm", "--size", "128", "--variant", "integer", "--peers", "none"}, "off");
  const json& row = timed.at("groups").at(0).at("rows").at(0);
  EXPECT_EQ(row.at("ballast").at("outcome"), "right");
  EXPECT_EQ(row.at("parameters").at(0).at("variant"), "integer");
}

TEST(IntegerRungs, StartWithTheBestInstructionAndEndAsTheSettingSays) {
  const auto database = opencl::open_database({.force_defaults = true});
  // Each rung is its instruction, or n for the device's own doubles.
  const auto rungs_of = [&](const std::string& architecture, Index least_extent, bool has_float64 = true) {
    opencl::DeviceInfo device = gpu_of(architecture);
    device.least_integer_extent = least_extent;
    device.has_float64 = has_float64;
    std::string letters;
    for (const auto& rung : opencl::rungs_for({opencl::Family::gemm, Type::float64, opencl::ShapeClass::integer},
                                              *database, device, true)) {
      const bool by_integers = rung.parameters.variant == "integer";
      if (!letters.ends_with('n')) letters += by_integers ? std::to_string(rung.parameters["instruction"]) : "n";
    }
    return letters;
  };
  for (const char* with_units : {"sm_75", "sm_89", "sm_120", "gfx90a", "gfx1100", "gfx1201", "xmx16"})
    EXPECT_EQ(rungs_of(with_units, 512), "2n") << with_units;
  for (const char* without : {"sm_61", "gfx1030", "xe"}) EXPECT_EQ(rungs_of(without, 512), "1n") << without;
  EXPECT_EQ(rungs_of("sm_89", 1), "2110n");
  EXPECT_EQ(rungs_of("xmx8", 512, false), "2210");
}

// The loser sleeps for far longer than any delay of the winner.
TEST(IntegerContest, StopsAtTheFirstOrderThatItLoses) {
  const auto sleeping_if = [](std::function<bool(Index)> loses, double result = 0) -> host::RunCall {
    return [loses = std::move(loses), result](const Call& call) {
      *static_cast<double*>(call.c.data) = result;
      if (loses(call.c.rows)) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    };
  };
  const auto gain_against = [&](const host::RunCall& rival) {
    return tools::find_integer_gain(
        {sleeping_if([](Index order) { return order < 512; }), rival, 30e9, [] { return 0.5; }});
  };
  const costs::IntegerGain gain = gain_against(sleeping_if([](Index order) { return order >= 512; }));
  EXPECT_EQ(gain.least_extent, 512);
  EXPECT_EQ(gain.recomputed, 0.5);
  EXPECT_THROW(gain_against(sleeping_if([](Index) { return true; }, 1)), Error);
}

}  // namespace
}  // namespace ballast::test
