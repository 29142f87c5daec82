// A program that knows nothing of Ballast runs on it, by the drop-in BLAS or by `ballast run`.
#include "tests/ports/installed.hpp"

namespace ballast::test {
namespace {

class AUsersProgram : public InOddFolder {
 protected:
  // Runs it with the drop-in BLAS first in the dynamic linker's path.
  [[nodiscard]] Finished run_on(const std::string& backend, const std::string& mode) const {
    const std::string folders =
        installed("lib/ballast/blas").string() + this_system.list_separator + installed("bin").string();
    return run_program(
        {program, mode},
        {{this_system.search_variable, folders}, {"BALLAST_BACKEND", backend}, {"BALLAST_REPORT", report}});
  }

  [[nodiscard]] json calls() const { return json::parse(read_file(report)).at("calls"); }
  static json counts(int opencl) { return {{"opencl", opencl}, {"system", 0}, {"reference", 0}}; }

  const std::string program = test_program("users_program");
  const std::string report = (folder / "report.json").string();
};

TEST_F(AUsersProgram, ComputesOnOpenclAndPrintsNothingOfOurs) {
  const Finished finished = run_on("opencl", "");
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out + finished.err, "product 400\n");
  EXPECT_EQ(calls(), counts(1));
}

TEST_F(AUsersProgram, GetsComplexResultsAsItsCompilerExpects) {
  for (const char* backend : {"reference", "auto"})
    EXPECT_THAT(run_on(backend, "dots").out, HasSubstr("dots 5 12 5 12"));
}

TEST_F(AUsersProgram, HearsOfABadArgumentInItsOwnHandler) {
  const Finished finished = run_on("reference", "bad");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("own handler: DGEMM  3"));
}

TEST_F(AUsersProgram, IsServedByTheCpuOnceTheDriverIsGone) {
  const Finished finished = run_on("opencl", "late");
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.out, "product 400\nproduct 200\n");
  EXPECT_THAT(finished.err, HasSubstr("while the process is ending"));
  EXPECT_EQ(calls().at("opencl"), 1);
}

#ifdef _WIN32
TEST_F(AUsersProgram, IsServedByTheCpuWhileItsLibrariesLoadAndThenByTheDevice) {
  const ScopedVariables early(Variables{{"CALL_AT_THE_START", "1"}});
  const Finished finished = run_on("opencl", "");
  EXPECT_EQ(finished.out, "product 200\nproduct 400\n");
  EXPECT_THAT(finished.err, HasSubstr("while a DLL is being loaded"));
  EXPECT_EQ(calls().at("opencl"), 1);
}

TEST_F(AUsersProgram, GetsOperatorsAsTextThroughCmd) {
  const Finished finished = run_ballast({"run", "--", "cmd", "/c", "echo", "a&echo.b"});
  EXPECT_THAT(finished.out, HasSubstr("a&echo.b"));
  write_file(folder / "job.bat", "@echo ran");
  const Finished batch = run_ballast({"run", "--", (folder / "job.bat").string()});
  EXPECT_EQ(batch.out, "");
  EXPECT_THAT(batch.err, HasSubstr("cannot run"));
}
#endif

TEST_F(AUsersProgram, ComputesOnOpenclUnderRun) {
  const Finished finished = run_ballast(
      {"run", "--backend", "opencl", "--device", "cpu", "--strict", "--summary", "--report", report, "--", program});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.out, "product 400\n");
  EXPECT_THAT(finished.err, HasSubstr("Where the BLAS calls ran"));
  EXPECT_EQ(calls(), counts(1));
}

TEST_F(AUsersProgram, KeepsItsArgumentsAndStatusUnderRun) {
  EXPECT_EQ(run_ballast({"run", "--", test_program("os_child"), "print", odd_name.string(), "\""}).out,
            '[' + odd_name.string() + "][\"]");
  EXPECT_EQ(run_ballast({"run", "--summary", "--", test_program("os_child"), "exit", "7"}).status, 7);
  const Finished absent = run_ballast({"run", "--", (folder / "absent").string()});
  EXPECT_EQ(absent.status, 127);
  EXPECT_THAT(absent.err, HasSubstr("cannot run"));
}

TEST_F(AUsersProgram, FailsAStrictRunIfTheDeviceIsAbsent) {
  const Finished finished = run_ballast({"run", "--strict", "--device", "no such device", "--", program});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err, HasSubstr("no such device"));
}

// On Linux both runs succeed.
TEST_F(AUsersProgram, IsToldWhatRunCannotDoWithoutPreloading) {
  const Finished preloaded = run_ballast({"run", "--preload", "--backend", "reference", "--", program});
  const Finished unreached = run_ballast({"run", "--strict", "--", test_program("os_child"), "exit", "0"});
  EXPECT_EQ(preloaded.status, this_system.has_preloading ? 0 : 2);
  EXPECT_EQ(unreached.status, this_system.has_preloading ? 0 : 1);
  if (this_system.has_preloading) return;
  EXPECT_THAT(preloaded.err, HasSubstr("--preload needs Linux"));
  EXPECT_THAT(unreached.err, HasSubstr("made no call to Ballast"));
}

}  // namespace
}  // namespace ballast::test
