// Which device each rank takes, among PoCL's: a single-threaded one, then three equal better ones.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

class Ranks : public testing::Test {
 protected:
  void SetUp() override {
    const nlohmann::json all = devices({});
    if (all.size() != 4 || all[0]["name"] == all[1]["name"]) GTEST_SKIP() << "PoCL is not the only OpenCL driver";
    lesser_name = all[0]["name"];
  }

  static nlohmann::json devices(Variables variables) {
    variables.insert(
        {{"POCL_DEVICES", "basic pthread pthread pthread"}, {"POCL_MAX_PTHREAD_COUNT", "2"}, {"BALLAST_DEVICE", ""}});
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
