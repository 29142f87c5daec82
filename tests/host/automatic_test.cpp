// `auto`, in a copy of the installed layout where the fake stands in for the OpenCL plugin.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <thread>

#include "runtime/lapack_services.hpp"
#include "tests/host/product.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::test {
namespace {

namespace fs = std::filesystem;

class Automatic : public testing::Test {
 protected:
  Automatic() {
    fs::create_directory(folder / "ballast");
    fs::copy_file(libballast_file(), library);
    fs::copy_file(plugin_file("system"), system_plugin);
    fs::copy_file(fake_plugin_file(), opencl_plugin);
    store_costs(1);
  }

  // A very fast device, beside processors of 40 GFLOP/s for each thread.
  static void store_costs(double start_seconds) {
    costs::write_costs(costs::costs_file(), {.devices = {{{"fake"}, {1e15, 1e15}, 1e14, 1e-6, start_seconds}},
                                             .libraries = {{"", {80e9, 40e9}}}});
  }

  static const DirectBlas* direct(const OpenedPlugin& blas) {
    return static_cast<const DirectBlas*>(blas.table().extension(blas.backend(), direct_blas_extension));
  }

  static void multiply(const OpenedPlugin& blas, Index n) {
    Product product(n);
    EXPECT_EQ(blas.run(product.call()), Status::done) << blas.last_error();
    EXPECT_TRUE(product.is_right());
  }

  // Lets the router see work enough to cover the driver's start, without doing it.
  static bool would_offload_huge_product(const OpenedPlugin& blas) {
    double unread = 0;
    const View huge = dense_view(Type::float64, Memory::host, &unread, 1 << 17, 1 << 17, 1 << 17);
    return direct(blas)->prefers_device(blas.backend(), {.a = huge, .b = huge, .c = huge});
  }

  static Status run_on_device_buffers(const OpenedPlugin& blas) {
    Product product(2);
    Call call = product.call();
    const ballast_queue queue{.size = sizeof(queue), .queue = &product};
    call.c.memory = Memory::opencl;
    call.queue = &queue;
    return blas.run(call);
  }

  [[nodiscard]] bool opencl_is_loaded() const {
    return dlopen(opencl_plugin.c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr;
  }

  const TemporaryFolder folder;
  const ScopedVariables home{{{"XDG_DATA_HOME", folder / "data"}, {"BALLAST_DEVICE", ""}}};
  const fs::path library = folder / "libballast.so";
  const fs::path system_plugin = folder / "ballast/libballast_system.so";
  const fs::path opencl_plugin = folder / "ballast/libballast_opencl.so";
};

TEST_F(Automatic, LoadsOpenClOnlyWhenACallCouldGain) {
  const OpenedPlugin blas(library);
  multiply(blas, 200);
  EXPECT_EQ(blas.calls_on("system"), 1);
  EXPECT_FALSE(opencl_is_loaded());
  EXPECT_TRUE(would_offload_huge_product(blas));
  EXPECT_TRUE(opencl_is_loaded());
}

TEST_F(Automatic, KeepsNoCostsOfADeviceThatFailsItsMeasurement) {
  fs::remove(costs::costs_file());
  const ScopedVariables fake(Variables{{"FAKE_PLUGIN", "fails"}});
  const OpenedPlugin blas(library);
  EXPECT_FALSE(would_offload_huge_product(blas));
  EXPECT_THAT(costs::read_costs(costs::costs_file()).devices, testing::IsEmpty());
  EXPECT_THAT(blas.report().at("fallbacks").at(0).at("reason").get<std::string>(), testing::HasSubstr("out of memory"));
}

TEST_F(Automatic, NeitherATraceNorAReportChangesWhereCallsRun) {
  store_costs(1e-3);
  const auto places = [&](const ballast_options& options) {
    const OpenedPlugin blas(library, options);
    std::vector<Index> on_device;
    while (on_device.size() < 100'000 && (on_device.empty() || on_device.back() == 0)) {
      // As libblas.so.3 does, small calls come here only when the table says so.
      if (2 * 20 * 20 * 20 >= direct(blas)->flop_limit) multiply(blas, 20);
      multiply(blas, 200);
      on_device.push_back(blas.calls_on("opencl"));
    }
    return on_device;
  };
  const auto plain = places({});
  EXPECT_GT(plain.size(), 10);
  EXPECT_EQ(plain.back(), 1);
  EXPECT_EQ(places({.log = BALLAST_LOG_TRACE}), plain);
  EXPECT_EQ(places({.report = "/dev/null"}), plain);
}

TEST_F(Automatic, MovesToTheDeviceOnceTheWorkCoversItsStart) {
  fs::remove(system_plugin);
  store_costs(2.5e-3);
  const OpenedPlugin blas(library);
  for (int call = 0; call < 100 && blas.calls_on("opencl") == 0; ++call) multiply(blas, 200);
  EXPECT_GT(blas.calls_on("reference"), 1);
  EXPECT_EQ(blas.calls_on("opencl"), 1);
  EXPECT_THAT(blas.warnings(), testing::IsEmpty());
}

TEST_F(Automatic, WithoutOpenClSaysNothingEvenInStrictMode) {
  fs::remove(opencl_plugin);
  const OpenedPlugin blas(library, {.strict = BALLAST_SWITCH_ON});
  EXPECT_FALSE(would_offload_huge_product(blas));
  multiply(blas, 3);
  EXPECT_EQ(run_on_device_buffers(blas), Status::unsupported);
  EXPECT_THAT(blas.last_error(), testing::HasSubstr("libballast_opencl.so: no such file"));
  EXPECT_THAT(blas.warnings(), testing::IsEmpty());
}

TEST_F(Automatic, WarnsOfANamedSystemBlasThatIsMissing) {
  const OpenedPlugin blas(library, {.system_blas = "/no/such/blas.so"});
  multiply(blas, 3);
  EXPECT_EQ(blas.calls_on("reference"), 1);
  EXPECT_THAT(blas.warnings(), testing::ElementsAre(testing::HasSubstr("/no/such/blas.so")));
}

TEST_F(Automatic, ThreadsMayRaceToSendDeviceBuffersToOpenCl) {
  const OpenedPlugin blas(library);
  std::vector<std::jthread> threads(16);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      EXPECT_EQ(run_on_device_buffers(blas), Status::done);
      multiply(blas, 5);
    });
  }
  threads.clear();
  EXPECT_EQ(blas.calls_on("opencl"), 16);
  EXPECT_EQ(blas.calls_on("system"), 16);
}

TEST_F(Automatic, ListsOpenClDevicesBeforeTheProcessor) {
  const OpenedPlugin blas(library);
  ASSERT_EQ(blas.table().device_count(blas.backend()), 2);
  ballast_device device{.size = sizeof(device)};
  ASSERT_EQ(blas.table().describe_device(blas.backend(), 0, &device), BALLAST_DONE);
  EXPECT_STREQ(device.name, "fake");
}

TEST_F(Automatic, TheDirectPathIsOpenOnlyWhereCallsWouldEndOnTheSystemBlas) {
  const OpenedPlugin blas(library);
  EXPECT_NE(direct(blas)->find(blas.backend(), "dgemm_"), nullptr);
  EXPECT_EQ(direct(blas)->find(blas.backend(), "no_such_routine_"), nullptr);
  EXPECT_LT(direct(blas)->flop_limit, 2e9);
  direct(blas)->calls->add();
  EXPECT_EQ(blas.calls_on("system"), 1);
  const OpenedPlugin named(library, {.backend = "system"});
  EXPECT_EQ(direct(named)->flop_limit, std::numeric_limits<double>::infinity());
  EXPECT_EQ(direct(OpenedPlugin(library, {.backend = "opencl"})), nullptr);
  EXPECT_EQ(direct(OpenedPlugin(library, {.backend = "reference"})), nullptr);
}

TEST_F(Automatic, TracingClosesOnlyTheShortcut) {
  const OpenedPlugin traced(library, {.log = BALLAST_LOG_TRACE});
  EXPECT_EQ(direct(traced)->flop_limit, 0);
  EXPECT_EQ(direct(traced)->element_limit, 0);
  EXPECT_NE(direct(traced)->find(traced.backend(), "dgemm_"), nullptr);
  EXPECT_TRUE(would_offload_huge_product(traced));
}

TEST_F(Automatic, ReportsWhyCallsStayedOnTheCpu) {
  const OpenedPlugin blas(library);
  multiply(blas, 3);
  const auto& lapack =
      *static_cast<const LapackServices*>(blas.table().extension(blas.backend(), lapack_services_extension));
  const LapackCall lu{.a = {.type = Type::float64, .rows = 2, .cols = 2}};
  int made = 0;
  auto own = [&] { ++made; };
  for (int call = 0; call < 2; ++call) lapack.keep_on_cpu(blas.backend(), lu, {.reason = "it is LU"}, OwnCall::of(own));
  EXPECT_EQ(made, 2);
  EXPECT_EQ(blas.calls_on("system"), 3);
  EXPECT_EQ(blas.report().at("stayed_on_cpu"), nlohmann::json::parse(R"([{"reason": "it is LU", "calls": 2},
      {"reason": "too small for a device", "calls": 1}])"));
}

}  // namespace
}  // namespace ballast::test
