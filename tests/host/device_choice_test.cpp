// Which device whole processes take, among mock ones over PoCL, and what they learn of it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "runtime/direct_blas.hpp"
#include "tests/host/product.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class DeviceChoice : public testing::Test {
 protected:
  void SetUp() override {
    const std::filesystem::path driver = "/etc/OpenCL/vendors/pocl.icd";
    SKIP_UNLESS(exists(driver), "PoCL");
    create_directory(folder / "vendors");
    copy(driver, folder / "vendors");
  }

  [[nodiscard]] Variables machine_with(const std::vector<json>& devices, Variables variables = {}) const {
    std::string drivers;
    for (std::size_t count = 0; count < devices.size(); ++count) drivers += "pthread ";
    variables.insert({{"LD_PRELOAD", built("tests/lib/libmock_devices.so")},
                      {"MOCK_DEVICES", json(devices).dump()},
                      {"POCL_DEVICES", drivers},
                      {"OCL_ICD_VENDORS", folder / "vendors"},
                      {"OCL_ICD_FILENAMES", ""},
                      {"BALLAST_REPORT", folder / "report.json"}});
    return variables;
  }

  [[nodiscard]] json info(const std::vector<json>& devices, const Variables& variables = {}) const {
    return json::parse(run_program({built("bin/ballast"), "info", "--json"}, machine_with(devices, variables)).out);
  }
  [[nodiscard]] std::string chosen(const std::vector<json>& devices) const {
    return info(devices).at("backends").at(0).at("device");
  }
  void expect_preference(const json& better, const json& worse) const {
    EXPECT_EQ(chosen({worse, better}), better.at("name").get<std::string>());
    EXPECT_EQ(chosen({better, worse}), better.at("name").get<std::string>());
  }

  [[nodiscard]] costs::DeviceCosts measured(const json& device, double rate) const {
    const std::string driver = info({device}).at("devices").at(0).at("driver");
    return {{device.at("name"), device.at("platform"), driver}, {rate, rate}, 20e9};
  }
  [[nodiscard]] json report() const { return json::parse(read_file(folder / "report.json")); }

  const TemporaryFolder folder;
  const ScopedVariables home{{{"XDG_DATA_HOME", folder.path()}, {"BALLAST_DEVICE", ""}}};
  const json h100{{"name", "H100"}, {"platform", "CUDA"}, {"units", 132}, {"gib", 80}};
  const json radeon{{"name", "gfx1100"}, {"platform", "ROCm"}, {"units", 48}, {"gib", 24}, {"language", "2.0"}};
  const json clover{{"name", "Radeon"}, {"platform", "Clover"}, {"units", 96}, {"gib", 24}, {"language", "1.1"}};
  const json broken{{"name", "Broken"}, {"platform", "First"}, {"gpu", false}, {"gib", 64}, {"builds", false}};
  const json healthy{{"name", "Healthy"}, {"platform", "Second"}, {"gpu", false}, {"unified", true}};
};

TEST_F(DeviceChoice, NeverComparesComputeUnitsAcrossPlatforms) {
  expect_preference(h100,
                    {{"name", "Arc A750"}, {"platform", "Intel"}, {"units", 448}, {"gib", 80}, {"float64", false}});
  expect_preference(h100, {{"name", "Arc B580"}, {"platform", "Intel"}, {"units", 160}, {"gib", 12}});
  expect_preference(radeon, {{"name", "Radeon"}, {"platform", "rusticl"}, {"units", 96}, {"gib", 24}});
  expect_preference(radeon, {{"name", "gfx1036"}, {"platform", "Old ROCm"}, {"units", 2}, {"gib", 64}});
  expect_preference(h100, {{"name", "L4"}, {"platform", "CUDA"}, {"units", 58}, {"gib", 96}});
}

TEST_F(DeviceChoice, SkipsWhatIsBelowOpenClC12AndSaysSo) {
  const json found = info({clover, healthy});
  ASSERT_EQ(found.at("devices").size(), 1);
  EXPECT_EQ(found["devices"][0].at("name"), "Healthy");
  EXPECT_THAT(found.at("skipped_devices").at(0).at("reason").get<std::string>(), HasSubstr("OpenCL C 1.1"));
  const Finished alone = run_program({built("bin/ballast"), "info"}, machine_with({clover}, {{"BALLAST_LOG", "info"}}));
  EXPECT_THAT(alone.out, HasSubstr("Radeon on Clover: it has OpenCL C 1.1"));
  EXPECT_THAT(alone.err, HasSubstr("skipping Radeon"));
}

TEST_F(DeviceChoice, ADriverThatCutsLoopsShortIsUsedOnlyByNameAndWithAWarning) {
  const json software{{"name", "llvmpipe (LLVM 15.0.6, 256 bits)"}, {"platform", "rusticl"}};
  EXPECT_THAT(info({software, h100}).at("skipped_devices").at(0).at("reason").get<std::string>(), HasSubstr("65535"));
  const Finished named =
      run_program({built("bin/dlopen_host")}, machine_with({software}, {{"BALLAST_DEVICE", "llvmpipe"}}));
  EXPECT_THAT(named.err, HasSubstr("large calls give wrong results"));
  EXPECT_EQ(report().at("calls").at("opencl"), 1);
}

TEST_F(DeviceChoice, FollowsStoredMeasurementsOfBothDevices) {
  costs::write_costs(costs::costs_file(), {.devices = {measured(radeon, 5e12)}});
  EXPECT_EQ(chosen({radeon, h100}), "H100");
  costs::write_costs(costs::costs_file(), {.devices = {measured(radeon, 5e12), measured(h100, 1e12)}});
  const json found = info({h100, radeon});
  EXPECT_EQ(found.at("backends").at(0).at("device"), "gfx1100");
  EXPECT_EQ(found.at("costs").at("file"), costs::costs_file().string());
  const json& numbers = found["costs"].at("devices").at(0).at("costs");
  EXPECT_EQ(numbers.at("device_gflops_d"), json({{"value", 5000}, {"source", "measured"}}));
  EXPECT_EQ(numbers.at("start_seconds").at("source"), "estimated");
}

TEST_F(DeviceChoice, InfoNamesTheCpuBlasAndItsThreads) {
  const json library = info({healthy}, {{"OPENBLAS_NUM_THREADS", "1"}, {"OMP_NUM_THREADS", "1"}}).at("cpu_blas");
  EXPECT_TRUE(std::filesystem::exists(library.at("path").get<std::string>()));
  EXPECT_NE(library.at("description"), "");
  EXPECT_EQ(library.at("threads"), 1);
}

TEST_F(DeviceChoice, TriesTheNextWhenOneCannotBuildUnlessItWasNamed) {
  const std::vector<std::string> host{built("bin/dlopen_host"), "--force-defaults"};
  EXPECT_THAT(run_program(host, machine_with({broken, healthy}, {{"BALLAST_STRICT", "1"}})).out, HasSubstr("is exact"));
  EXPECT_EQ(report().at("calls").at("opencl"), 1);
  EXPECT_EQ(report().at("parameters").at(0).at("device"), "Healthy");
  const json move = report().at("fallbacks").back();
  EXPECT_EQ(move.at("device"), "Broken");
  EXPECT_THAT(move.at("reason").get<std::string>(), HasSubstr("Healthy"));

  EXPECT_THAT(run_program(host, machine_with({broken, healthy}, {{"BALLAST_DEVICE", "broken"}})).out,
              HasSubstr("is exact"));
  EXPECT_EQ(report().at("calls"), json({{"opencl", 0}, {"system", 0}, {"reference", 1}}));
}

TEST_F(DeviceChoice, AutoMeasuresARealDeviceOutOfSightOfTheCounts) {
  const OpenedPlugin blas(libballast_file(), {.force_defaults = BALLAST_SWITCH_ON, .device = "cpu"});
  const auto* direct = static_cast<const DirectBlas*>(blas.table().extension(blas.backend(), direct_blas_extension));
  double unread = 0;
  const View huge = dense_view(Type::float64, Memory::host, &unread, 1 << 17, 1 << 17, 1 << 17);
  direct->prefers_device(blas.backend(), {.a = huge, .b = huge, .c = huge});

  const costs::Costs stored = costs::read_costs(costs::costs_file());
  ASSERT_EQ(stored.devices.size(), 1);
  EXPECT_EQ(stored.devices[0].device.name, blas.report().at("parameters").at(0).at("device").get<std::string>());
  EXPECT_GT(stored.devices[0].rates.float64, 0);
  EXPECT_EQ(stored.devices[0].rates.float32, 0);
  EXPECT_GT(stored.libraries.at(0).thread_rates.float64, 0);
  EXPECT_EQ(blas.report().at("calls"), json({{"opencl", 0}, {"system", 0}, {"reference", 0}}));
  EXPECT_THAT(blas.warnings(), testing::IsEmpty());
}

using LongDeviceChoice = DeviceChoice;

TEST_F(LongDeviceChoice, CalibrateMeasuresEveryCandidateAndKeepsOtherMachinesCosts) {
  costs::write_costs(costs::costs_file(), {.devices = {measured(h100, 1e12)}});
  json another = healthy;
  another.update({{"name", "Another"}, {"float64", false}});
  const Finished finished = run_program({built("bin/ballast"), "calibrate"}, machine_with({broken, healthy, another}));
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("Broken cannot be measured"));
  const costs::Costs stored = costs::read_costs(costs::costs_file());
  std::vector<std::string> names;
  names.reserve(stored.devices.size());
  for (const costs::DeviceCosts& entry : stored.devices) names.push_back(entry.device.name);
  ASSERT_THAT(names, testing::ElementsAre("Healthy", "Another", "H100"));
  EXPECT_GT(stored.devices[0].rates.float64 * stored.devices[0].start_seconds * stored.devices[0].call_seconds, 0);
  EXPECT_EQ(stored.devices[1].rates.float64, 0);
  EXPECT_GT(stored.libraries.at(0).thread_rates.float32, 0);
}

}  // namespace
}  // namespace ballast::test
