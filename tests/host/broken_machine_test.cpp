// Whole processes on machines that lack something: the dlopen example, alone and over libballast.
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/host/product.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

class BrokenMachine : public testing::Test {
 protected:
  // Gives the messages, after checking the product and that `backend` alone computed it.
  std::string messages_of(std::vector<std::string> command, Variables variables, const std::string& backend) const {
    command.insert(command.begin(), built("bin/dlopen_host"));
    variables.emplace("BALLAST_REPORT", folder / "report.json");
    const Finished finished = run_program(command, variables);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr("is exact"));
    nlohmann::json expected{{"opencl", 0}, {"system", 0}, {"reference", 0}};
    expected[backend] = 1;
    EXPECT_EQ(nlohmann::json::parse(read_file(folder / "report.json")).at("calls"), expected) << finished.err;
    return finished.err;
  }

  static void expect_one_line(const std::string& messages, const std::string& cause) {
    EXPECT_THAT(messages, HasSubstr(cause));
    EXPECT_EQ(std::count(messages.begin(), messages.end(), '\n'), 1) << messages;
  }

  void expect_both_hosts_survive(Variables variables, const std::string& cause) const {
    expect_one_line(messages_of({}, variables, "reference"), cause);
    EXPECT_EQ(messages_of({libballast_file()}, variables, "system"), "");
    variables.emplace("BALLAST_BACKEND", "opencl");
    expect_one_line(messages_of({libballast_file()}, variables, "reference"), cause);
  }

  const TemporaryFolder folder;
};

TEST_F(BrokenMachine, AHealthyOneRunsOnOpenClAndSaysNothing) {
  EXPECT_EQ(messages_of({"--force-defaults"}, {}, "opencl"), "");
  const Variables named{{"BALLAST_BACKEND", "opencl"}, {"BALLAST_FORCE_DEFAULTS", "1"}};
  EXPECT_EQ(messages_of({libballast_file()}, named, "opencl"), "");
}

TEST_F(BrokenMachine, WithNoDriver) {
  const Variables no_driver{{"OCL_ICD_VENDORS", folder.path()}, {"OCL_ICD_FILENAMES", ""}};
  SKIP_UNLESS(opencl_devices(no_driver).empty(), "an ICD loader that can hide its drivers");
  expect_both_hosts_survive(no_driver, "driver");
}

TEST_F(BrokenMachine, WithADriverThatDoesNotLoad) {
  write_file(folder / "vendor.so", std::string(200, 'x'));
  write_file(folder / "vendor.icd", (folder / "vendor.so").string() + "\r\n");
  const Variables broken{{"OCL_ICD_VENDORS", folder.path()}, {"OCL_ICD_FILENAMES", ""}};
  SKIP_UNLESS(opencl_devices(broken).empty(), "an ICD loader that can hide its drivers");
  expect_both_hosts_survive(broken, "vendor.so: invalid ELF header");
}

TEST_F(BrokenMachine, WithNoIcdLoader) {
  write_file(folder / "libOpenCL.so.1", "");
  expect_both_hosts_survive({{"LD_LIBRARY_PATH", folder.path()}}, "libOpenCL.so.1");
}

TEST_F(BrokenMachine, WithABadPluginFile) {
  write_file(folder / "text.so", std::string(200, 'x'));
  expect_one_line(messages_of({folder / "absent.so"}, {}, "reference"), "No such file");
  expect_one_line(messages_of({folder / "text.so"}, {}, "reference"), "invalid ELF header");
  expect_one_line(messages_of({"libm.so.6"}, {}, "reference"), "not a Ballast plugin");
  expect_one_line(messages_of({fake_plugin_file()}, {{"FAKE_PLUGIN", "newer_major"}}, "reference"), "ABI version");
}

TEST_F(BrokenMachine, TheTraceGivesBackendTimeAndReason) {
  EXPECT_THAT(messages_of({libballast_file()}, {{"BALLAST_LOG", "trace"}}, "system"),
              testing::ContainsRegex("d mul 300x200x100 on system in [0-9.]+ ms: [a-z]+"));
}

}  // namespace
}  // namespace ballast::test
