// `ballast check` and the default tests on other real drivers that need no GPU. Nothing may step down.
#include <CL/cl.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/fault_layer/fault_layer.hpp"
#include "tests/support/conda.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using nlohmann::json;

struct Driver {
  Variables variables;
  std::vector<std::string> wrapper{};

  [[nodiscard]] Finished run(const std::vector<std::string>& command) const {
    std::vector<std::string> words = wrapper;
    words.insert(words.end(), command.begin(), command.end());
    return run_program(words, variables);
  }
};

class LongDrivers : public testing::Test {
 protected:
  // The drivers from conda-forge need its C++ library, which is newer than the system's.
  static Driver from_conda(const std::string& name, const std::string& package) {
    const std::filesystem::path folder = conda_environment(name, {package});
    // Only that library goes on the search path. Tests set LD_PRELOAD themselves.
    std::error_code exists_already;
    create_directory(folder / "newer");
    create_symlink(folder / "lib/libstdc++.so.6", folder / "newer/libstdc++.so.6", exists_already);
    return {{{"OCL_ICD_VENDORS", folder / "etc/OpenCL/vendors"},
             {"LD_LIBRARY_PATH", folder / "newer"},
             // R would put the system's folder first.
             {"R_LD_LIBRARY_PATH", (folder / "newer").string() + ":/usr/lib/R/lib"}}};
  }

  static void expect_check_passes(const Driver& driver, const std::string& precisions, const std::string& version) {
    const Finished run = driver.run({built("bin/ballast"), "check", "--json", "--precision", precisions});
    ASSERT_EQ(run.status, 0) << run.out << run.err;
    const json checked = json::parse(run.out);
    const json info = json::parse(driver.run({built("bin/ballast"), "info", "--json"}).out);
    EXPECT_THAT(info.at("devices").at(0).at("driver").get<std::string>(), testing::ContainsRegex(version));
    EXPECT_THAT(checked.at("fallbacks"), testing::IsEmpty());
    EXPECT_GE(checked.at("parameters").size(), 7U);
  }

  static void expect_default_tests_pass(const Driver& driver, const std::string& but_not = "") {
    for (const std::string program :
         {"api", "clblast", "families", "faults", "framework", "gemm", "guest", "integer", "ladder", "lapack", "mpi",
          "netlib", "pipeline", "preload", "queues", "suites", "tools", "values", "verify"}) {
      const Finished run = driver.run(
          {built("tests/bin/" + program + "_test"), "--gtest_brief=1", "--gtest_filter=-Long*:*/Long*:" + but_not});
      EXPECT_EQ(run.status, 0) << program << '\n' << run.out << run.err;
    }
  }
};

TEST_F(LongDrivers, Pocl7) {
  SKIP_UNLESS(has_program("micromamba"), "micromamba");
  const Driver driver = from_conda("pocl", "pocl-cpu=7.1");
  expect_check_passes(driver, "s,d,c,z,h,b", "^7\\.1");
  expect_default_tests_pass(driver);
}

TEST_F(LongDrivers, IntelsCpuRuntime) {
  SKIP_UNLESS(has_program("micromamba"), "micromamba");
  const Driver driver = from_conda("intel", "intel-opencl-rt=2026.2.0");
  expect_check_passes(driver, "s,d,c,z,h,b", "^2026\\.");
  // The first two meet the driver's faults at exit, which docs/devices.md describes.
  expect_default_tests_pass(driver, "*AChildForkedDuringAnotherThreadsCall*:*LetsTheProcessExitWhileItWaits");
}

// This version has no doubles, which most tests need.
TEST_F(LongDrivers, Rusticl22) {
  const std::filesystem::path driver = "/etc/OpenCL/vendors/rusticl.icd";
  SKIP_UNLESS(exists(driver), "mesa-opencl-icd");
  const TemporaryFolder vendors;
  copy(driver, vendors.path());
  expect_check_passes(
      {{{"OCL_ICD_VENDORS", vendors.path()}, {"RUSTICL_ENABLE", "llvmpipe"}, {"BALLAST_DEVICE", "llvmpipe"}}}, "s",
      "^2[2-9]\\.");
}

TEST_F(LongDrivers, Rusticl25) {
  SKIP_UNLESS(has_program("apt-get") && std::filesystem::exists("/lib64/ld-linux-x86-64.so.2") &&
                  run_program({"unshare", "--map-root-user", "--mount", "true"}).status == 0,
              "Debian on x86-64, with user namespaces");
  const Driver driver{{{"OPENCL_LAYERS", built("tests/lib/librenaming_layer.so")}},
                      {BALLAST_SOURCE_DIR "/tests/conformance/with_rusticl_25.sh", built("tests/rusticl")}};
  expect_check_passes(driver, "s,d,c,z,h,b", "^25\\.");
  // Rusticl's users have GPUs, whose kernels go through the same compiler.
  Driver as_gpu = driver;
  as_gpu.variables.merge(fault::preloading({}, {}, {.type = CL_DEVICE_TYPE_GPU}));
  expect_check_passes(as_gpu, "s,z,h", "^25\\.");
  // The first three meet the driver's faults, which docs/devices.md describes. The last needs the limit on processes,
  // which a user namespace lifts.
  expect_default_tests_pass(driver,
                            "*AChildForkedDuringAnotherThreadsCall*:*Quotients.AreRightOverTheWholeRange/opencl:"
                            "SolverTesters.LinearEquationsPass/opencl_d:GuestStarved.TheDriverIsNotStarted*");
}

}  // namespace
}  // namespace ballast::test
