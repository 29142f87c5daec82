// Checks which device each MPI rank takes. PoCL offers a single-threaded device, then three equal and better ones.
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

const Variables four_devices{
    {"POCL_DEVICES", "basic pthread pthread pthread"}, {"POCL_MAX_PTHREAD_COUNT", "2"}, {"BALLAST_DEVICE", ""}};

class Ranks : public testing::Test {
 protected:
  void SetUp() override {
    const std::vector<ListedDevice> all = opencl_devices(four_devices);
    SKIP_UNLESS(all.size() == 4 && std::ranges::all_of(all, &ListedDevice::is_pocl), "PoCL as the only driver");
    lesser_name = all[0].name;
  }

  static nlohmann::json devices(Variables variables) {
    variables.insert(four_devices.begin(), four_devices.end());
    const Finished info = run_program({built("bin/ballast"), "info", "--json"}, variables);
    return nlohmann::json::parse(info.out).at("devices");
  }

  static int selected(const Variables& variables) {
    int index = 0;
    for (const nlohmann::json& device : devices(variables)) {
      if (device.at("selected")) return index;
      ++index;
    }
    return -1;
  }

  static constexpr const char* rank = "OMPI_COMM_WORLD_LOCAL_RANK";
  std::string lesser_name;
};

TEST_F(Ranks, TakeTurnsAmongTheBestDevices) {
  for (const int number : {0, 1, 2, 3}) EXPECT_EQ(selected({{rank, std::to_string(number)}}), 1 + number % 3);
  EXPECT_EQ(selected({{rank, "1"}, {"BALLAST_DEVICE", "cpu"}}), 2);
}

TEST_F(Ranks, AreKnownFromEachLauncher) {
  for (const char* variable :
       {"MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK", "PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID", "SLURM_LOCALID"}) {
    EXPECT_EQ(selected({{variable, "2"}}), 3) << variable;
  }
  EXPECT_EQ(selected({{rank, "1"}, {"SLURM_LOCALID", "0"}}), 2) << "mpirun inside a batch job";
  EXPECT_EQ(selected({{rank, "-1"}}), 1);
}

TEST_F(Ranks, ObeyAnIndexOrAUniqueName) {
  EXPECT_EQ(selected({{rank, "1"}, {"BALLAST_DEVICE", "3"}}), 3);
  EXPECT_EQ(selected({{rank, "1"}, {"BALLAST_DEVICE", lesser_name}}), 0);
}

}  // namespace
}  // namespace ballast::test
