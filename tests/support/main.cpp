// Defines the main function of every test program. It hides the user's own settings, tuning files and caches from the
// tests, and enforces the rule on skipping that skip.hpp describes.
#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>

#include "core/os/process.hpp"
#include "tests/support/files.hpp"

namespace {

// Collects the reasons for skipping that tests/expected_skips.txt does not list.
class UnexpectedSkips : public testing::EmptyTestEventListener {
 public:
  UnexpectedSkips() {
    std::ifstream list(BALLAST_SOURCE_DIR "/tests/expected_skips.txt");
    for (std::string need; std::getline(list, need);) expected_.insert("needs " + need);
  }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    const std::string message = result.message();
    const std::string reason = message.substr(0, message.find('\n'));
    if (result.skipped() && !expected_.contains(reason)) reasons.insert(reason);
  }

  void OnTestProgramEnd(const testing::UnitTest& tests) override {
    if (tests.reportable_disabled_test_count() > 0) reasons.insert("is disabled");
  }

  std::set<std::string> reasons;

 private:
  std::set<std::string> expected_;
};

void use_folder(const char* variable, std::string_view folder) {
  ballast::set_variable(variable, ballast::test::built(folder).string().c_str());
}

}  // namespace

int main(int argc, char** argv) {
  // BALLAST_DEVICE is kept, because it chooses the device under test.
  for (const char* name :
       {"BALLAST_BACKEND", "BALLAST_FORCE_DEFAULTS", "BALLAST_STRICT", "BALLAST_VERIFY", "BALLAST_TUNING_DB",
        "BALLAST_CACHE_DIR", "BALLAST_SYSTEM_BLAS", "BALLAST_DEVICE_MEMORY", "BALLAST_LOG", "BALLAST_REPORT"}) {
    ballast::set_variable(name, nullptr);
  }
  ballast::set_variable("BALLAST_INTEGER_DOUBLE", std::getenv("TESTS_INTEGER_DOUBLE"));
  use_folder("XDG_DATA_HOME", "tests/data-home");
  use_folder("XDG_CACHE_HOME", "tests/cache-home");
  // Tests that start with an empty Ballast cache still share the kernels that PoCL has built.
  use_folder("POCL_CACHE_DIR", "tests/cache-home/pocl/kcache");
  const char* const setting = std::getenv("TESTS_FORBID_SKIPS");
  const bool forbids_skips = setting != nullptr && setting == std::string("1");

  testing::InitGoogleMock(&argc, argv);
  auto* const skips = new UnexpectedSkips;  // GoogleTest owns its listeners.
  testing::UnitTest::GetInstance()->listeners().Append(skips);
  const int status = RUN_ALL_TESTS();
  if (!forbids_skips || skips->reasons.empty()) return status;
  for (const std::string& reason : skips->reasons) std::cout << "FAILED: unexpected skip: a test " << reason << '\n';
  return EXIT_FAILURE;
}
