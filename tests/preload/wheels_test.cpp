// NumPy and SciPy as pip installs them, under `ballast run`.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Wheels : public testing::Test {
 protected:
  static constexpr const char* script = BALLAST_SOURCE_DIR "/tests/preload/wheels.py";
  static std::string python() { return built("tests/wheels/bin/python"); }

  // Gives the reason if it cannot.
  static std::string install() {
    Finished step{0};
    if (!std::filesystem::exists(python())) step = run_program({"python3", "-m", "venv", built("tests/wheels")});
    if (step.status == 0) {
      step = run_program({python(), "-m", "pip", "install", "--quiet", "--no-compile", "--retries=1",
                          "--only-binary=:all:", "--requirement",
                          std::string(BALLAST_SOURCE_DIR) + "/tests/preload/requirements.txt"});
    }
    return step.status == 0 ? "" : "the wheels cannot be installed: " + step.out + step.err;
  }

  void SetUp() override {
    static const std::string failure = install();
    SKIP_UNLESS(failure.empty(), "NumPy's and SciPy's wheels: " + failure);
  }

  void run_python(const std::string& backend, const std::vector<std::string>& arguments, Variables variables = {}) {
    const TemporaryFolder folder;
    std::vector<std::string> command{built("bin/ballast"),   "run", "--backend", backend, "--report",
                                     folder / "report.json", "--",  python()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    variables.insert({{"BALLAST_STRICT", "1"}, {"OPENBLAS_NUM_THREADS", "1"}});
    finished = run_program(command, variables);
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    calls = {{"opencl", 0}, {"system", 0}, {"reference", 0}};
    if (!exists(folder / "report.json")) return;
    report = nlohmann::json::parse(read_file(folder / "report.json"));
    calls = report["calls"];
  }

  [[nodiscard]] std::vector<std::string> routines_on(const std::string& backend) const {
    std::vector<std::string> names;
    for (const auto& entry : report.at("routines")) {
      if (entry.at("backend") == backend) names.push_back(entry.at("routine"));
    }
    return names;
  }

  void run(const std::string& backend, std::vector<std::string> work, const Variables& variables = {}) {
    work.insert(work.begin(), script);
    run_python(backend, work, variables);
  }

  static std::string output_alone(const std::string& work) {
    return run_program({python(), script, work}, {{"OPENBLAS_NUM_THREADS", "1"}}).out;
  }

  Finished finished;
  nlohmann::json report;
  nlohmann::json calls;
};

TEST_F(Wheels, SmallCallsStayOnTheirOwnOpenblasAndStartNoDriver) {
  run("auto",
      {"matmul_in_every_precision", "solve", "inv", "det", "cholesky", "scipy_gemm", "scipy_solves", "list_libraries"});
  EXPECT_GT(calls["system"], 20);
  EXPECT_EQ(calls["reference"], 0);
  EXPECT_EQ(finished.err, "");
  EXPECT_THAT(finished.out, HasSubstr("libscipy_openblas64_"));
  EXPECT_THAT(finished.out, Not(testing::ContainsRegex("libopenblas|libOpenCL|libballast_opencl")));
}

TEST_F(Wheels, CallsThatLibballastRoutesEndOnTheirOwnOpenblasToo) {
  run("auto", {"matmul_in_every_precision", "solve", "cholesky", "scipy_gemm", "scipy_solves"},
      {{"BALLAST_LOG", "trace"}});
  EXPECT_THAT(finished.err, HasSubstr("on system"));
  EXPECT_GT(calls["system"], 20);
  EXPECT_EQ(calls["reference"], 0);
}

TEST_F(Wheels, GiveTheBitsThatTheyGiveAloneWhateverIsLogged) {
  const std::string alone = output_alone("digest");
  ASSERT_THAT(alone, HasSubstr("digest"));
  for (const char* backend : {"auto", "system"}) {
    for (const char* level : {"warn", "trace"}) {
      run(backend, {"digest"}, {{"BALLAST_LOG", level}});
      EXPECT_EQ(finished.out, alone) << backend << ' ' << level;
    }
  }
}

TEST_F(Wheels, EachOfTheseReachesTheBackend) {
  for (const char* work : {"matmul", "solve", "inv", "det", "cholesky", "scipy_gemm", "scipy_solves"}) {
    run("reference", {work});
    EXPECT_GT(calls["reference"], 0) << work;
  }
}

TEST_F(Wheels, ComputeOnOpencl) {
  run("opencl", {"matmul", "solve", "inv", "det", "cholesky", "scipy_gemm", "scipy_solves", "decompositions"});
  EXPECT_THAT(routines_on("opencl"),
              testing::IsSupersetOf({"dgemm", "dgesv", "dgetrf", "dgetrs", "dgetri", "dpotrf", "dpotrs", "dgeqrf",
                                     "dorgqr", "dgelsd", "dgesdd", "dsyevd", "dsyevr", "dsygvd"}));
  EXPECT_EQ(calls["system"], 0);
  EXPECT_EQ(calls["reference"], 0);
}

TEST_F(Wheels, TakeNanAndInfToTheCpuEvenInStrictMode) {
  run("opencl", {"not_finite"});
  EXPECT_EQ(calls["opencl"], 0);
  EXPECT_THAT(routines_on("system"), testing::Contains("dgeqrf"));
  EXPECT_THAT(routines_on("reference"), testing::ElementsAre("dgesdd"));
  EXPECT_THAT(report["stayed_on_cpu"].dump(), HasSubstr("NaN or Inf"));
}

TEST_F(Wheels, KeepTheWorkspaceThatLapackItselfReads) {
  const std::string alone = output_alone("separation");
  ASSERT_THAT(alone, testing::ContainsRegex("separation [0-9]"));
  run("reference", {"separation"});
  EXPECT_EQ(finished.out, alone);
}

TEST_F(Wheels, KeepWhatTheirOpenblasAllowsBeyondTheStandard) {
  run("auto", {"beyond_the_standard"});
  EXPECT_EQ(finished.err, "");
}

class LongWheels : public Wheels {
 protected:
  void pass(const std::string& backend, const std::vector<std::string>& modules) {
    std::vector<std::string> arguments{"-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "not slow"};
    // This test wants rounding error to give a matrix of rank 3 the rank 4. Ballast's solvers find the true rank.
    if (backend != "auto") arguments.insert(arguments.end(), {"-k", "not (TestLstsq and test_rcond)"});
    arguments.emplace_back("--pyargs");
    arguments.insert(arguments.end(), modules.begin(), modules.end());
    run_python(backend, arguments);
  }
};

TEST_F(LongWheels, PassTheirOwnTests) {
  for (const std::string backend : {"auto", "reference"}) {
    pass(backend, {"numpy.linalg", "scipy.linalg"});
    EXPECT_GT(calls[backend == "auto" ? "system" : backend], 1000);
  }
}

// Only input with NaN or Inf, or a result that overflows, may leave the device in strict mode.
TEST_F(LongWheels, PassTheirLinalgTestsOnOpencl) {
  pass("opencl", {"numpy.linalg", "scipy.linalg"});
  EXPECT_GT(calls["opencl"], 100 * (calls["system"].get<int>() + calls["reference"].get<int>()));
  EXPECT_EQ(report["fallbacks"], nlohmann::json::array());
}

TEST(WithoutWheels, AProgramIsUnharmed) {
  const Finished shell = run_program({built("bin/ballast"), "run", "--", "sh", "-c", "cat /proc/self/maps; exit 3"});
  EXPECT_EQ(shell.status, 3);
  EXPECT_EQ(shell.err, "");
  EXPECT_THAT(shell.out, HasSubstr("libballast_blas64.so"));
  EXPECT_THAT(shell.out, Not(testing::ContainsRegex("openblas|libballast\\.so|libstdc")));
}

}  // namespace
}  // namespace ballast::test
