// `ballast run` reaches the BLAS that a program brings, leaves it its own LAPACK, and says when it cannot.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/conda.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reach : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  void run(Words options, const Words& program, const Variables& variables = {}) {
    const TemporaryFolder folder;
    options.insert(options.begin(), {"timeout", "600", built("bin/ballast"), "run", "--report", folder / "report"});
    options.emplace_back("--");
    options.insert(options.end(), program.begin(), program.end());
    finished = run_program(options, variables);
    report = exists(folder / "report") ? nlohmann::json::parse(read_file(folder / "report"), nullptr, false) : nullptr;
  }

  [[nodiscard]] bool has_lu_on(const std::string& backend) const {
    return std::ranges::any_of(report.at("routines"), [&](const nlohmann::json& entry) {
      return entry.at("backend") == backend && (entry.at("routine") == "dgesv" || entry.at("routine") == "dgetrf");
    });
  }

  // The program prints "right" if its results are. It must print the same alone, and reach a named backend.
  void expect_reached(const Words& program) {
    const Finished alone = run_program(program);
    ASSERT_THAT(alone.out, HasSubstr("right")) << alone.err;
    run({"--strict"}, program);
    EXPECT_EQ(finished.out, alone.out);
    EXPECT_EQ(finished.err, "");
    EXPECT_TRUE(has_lu_on("system")) << report.at("routines");
    run({"--strict", "--backend", "opencl"}, program);
    EXPECT_THAT(finished.out, HasSubstr("right")) << finished.err;
    EXPECT_TRUE(has_lu_on("opencl")) << report.at("routines");
    EXPECT_EQ(calls_on("system"), 0);
  }

  [[nodiscard]] int calls_on(const char* backend) const { return report.at("calls").at(backend); }

  const std::filesystem::path netlib = "/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/blas/libblas.so.3";
  const std::string loading_client = built("tests/bin/loading_client");
  // It prints a digest of the results, so that two runs show whether the same routines made them.
  const std::string numpy_script =
      "import hashlib, numpy as np, scipy.linalg as sl\n"
      "a = np.random.default_rng(0).random((90, 90)); b = a @ a.T + 90 * np.eye(90)\n"
      "x, y = np.linalg.solve(b, a), sl.cho_solve(sl.cho_factor(b), a)\n"
      "assert np.allclose(b @ x, a) and np.allclose(x, y)\n"
      "print('right', hashlib.sha1(x.tobytes() + y.tobytes()).hexdigest())";
  Finished finished;
  nlohmann::json report;
};
using LongReach = Reach;

TEST_F(Reach, AProgramOnReferenceLapackKeepsIt) {
  SKIP_UNLESS(exists(built("tests/bin/lapack_client")), "liblapack3");
  for (const char* level : {"warn", "trace"}) {
    run({"--strict"}, {built("tests/bin/lapack_client")}, {{"BALLAST_LOG", level}});
    EXPECT_THAT(finished.out, testing::StartsWith("info 0\nsolution 1.000 1.000\n")) << finished.err;
    EXPECT_THAT(finished.out, Not(HasSubstr("openblas")));
    EXPECT_TRUE(has_lu_on("system")) << report.at("routines");
  }
  run({"--strict", "--backend", "reference"}, {built("tests/bin/lapack_client")});
  EXPECT_THAT(finished.out, testing::StartsWith("info 0\nsolution 1.000 1.000\n")) << finished.err;
  EXPECT_GT(calls_on("reference"), 0);
}

TEST_F(Reach, ANamedLapackComesBeforeTheProgramsOwnPath) {
  const std::filesystem::path openblas = "/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/openblas-pthread";
  SKIP_UNLESS(exists(built("tests/bin/lapack_client")) && exists(openblas), "liblapack3 and libopenblas0-pthread");
  run({"--lapack", openblas}, {built("tests/bin/lapack_client")}, {{"OPENBLAS_NUM_THREADS", "1"}});
  EXPECT_THAT(finished.out, HasSubstr("openblas-pthread/liblapack.so.3")) << finished.err;
}

TEST_F(Reach, ALibraryThatIsLoadedByItsPathHoweverOften) {
  SKIP_UNLESS(exists(netlib), "libblas3");
  for (const auto& [turns, binding] : {std::pair{"0", "plain"}, {"0", "deep"}, {"30", "plain"}}) {
    run({"--strict", "--backend", "reference"}, {loading_client, netlib, turns, binding});
    EXPECT_EQ(finished.out, "result 22\n");
    EXPECT_EQ(finished.err, "");
    EXPECT_EQ(calls_on("reference"), 1);
  }
}

TEST_F(Reach, ABlasThatIsPassedByIsNamedAndFailsAStrictRun) {
  const auto loading = [&](const char* library) { return Words{loading_client, built(library), "0", "plain"}; };
  const std::map<std::string, Words> programs{{"linked statically", {built("tests/bin/blas_inside")}},
                                              {"lacks isamax", loading("tests/lib/libonly_dgemm.so")},
                                              {"no Fortran routines", loading("tests/lib/libonly_cblas.so")}};
  for (const auto& [cause, program] : programs) {
    run({}, program);
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, testing::ContainsRegex("warning: .* do not reach Ballast: .*" + cause));
    run({"--strict"}, program);
    EXPECT_NE(finished.status, 0);
    EXPECT_THAT(finished.err, testing::ContainsRegex("error: .*" + cause));
  }
}

TEST_F(Reach, AStrictRunFailsOnASettingThatNamesNothingBeforeTheProgramStarts) {
  run({"--strict", "--device", "abacus"}, {"echo", "ran"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err, HasSubstr("abacus"));
  run({}, {"echo", "ran"}, {{"BALLAST_STRICT", "1"}, {"BALLAST_BACKEND", "opencel"}});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("opencel"));
  run({"--strict", "--device", "0"}, {"echo", "ran"});
  EXPECT_EQ(finished.out, "ran\n");
}

TEST_F(Reach, APoolOfForkedWorkersIsCountedOrFailsButNeverHangs) {
  SKIP_UNLESS(run_program({"/usr/bin/python3", "-c", "import numpy"}).status == 0, "python3-numpy");
  const Words program{"/usr/bin/python3", "-c",
                      "import multiprocessing, numpy as np\n"
                      "def square(n): return (np.ones((n, n)) @ np.ones((n, n))).sum()\n"
                      "square(9)\n"
                      "with multiprocessing.get_context('fork').Pool(2) as pool: print(pool.map(square, [4, 5]))"};
  run({"--backend", "opencl"}, program);
  EXPECT_EQ(finished.out, "[64.0, 125.0]\n");
  EXPECT_EQ(calls_on("reference"), 2);
  run({"--backend", "opencl", "--strict"}, program);
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("forked"), HasSubstr("the run has failed")));
}

TEST_F(Reach, ACholeskyMovesWhenAllOfItsWorkPaysForTheStartAndTheBuilds) {
  SKIP_UNLESS(run_program({"/usr/bin/python3", "-c", "import numpy"}).status == 0, "python3-numpy");
  const std::vector<ListedDevice> devices = opencl_devices();
  SKIP_UNLESS(devices.size() == 1, "a machine with one OpenCL device");
  // At these rates the factorisation takes the CPU 31 s, and its largest update 11 s.
  // The start and the builds together take 6.5 times the start.
  const auto device_calls = [&](double start_seconds) {
    const TemporaryFolder home;
    const nlohmann::json costs{{"format", 1},
                               {"device", devices.front().name},
                               {"cpu_core_gflops_s", 0.1},
                               {"cpu_core_gflops_d", 0.1},
                               {"device_gflops_s", 1000},
                               {"device_gflops_d", 1000},
                               {"transfer_gb_per_s", 100},
                               {"call_seconds", 1e-3},
                               {"start_seconds", start_seconds}};
    std::filesystem::create_directory(home / "ballast");
    write_file(home / "ballast/costs.json", costs.dump());
    run({"--strict"},
        {"/usr/bin/python3", "-c",
         "import numpy as np; l = np.tri(2048); i = np.arange(1.0, 2049)\n"
         "print(np.array_equal(np.linalg.cholesky(np.minimum.outer(i, i)), l))"},
        {{"XDG_DATA_HOME", home.path()}, {"BALLAST_DEVICE", ""}, {"OPENBLAS_NUM_THREADS", "1"}});
    EXPECT_EQ(finished.out, "True\n") << finished.err;
    return calls_on("opencl");
  };
  EXPECT_GT(device_calls(3), 0);
  EXPECT_EQ(device_calls(6), 0);
}

TEST_F(Reach, SyevrLeavesTheSupportAloneForAnInterval) {
  run({"--strict", "--backend", "reference"},
      {"/usr/bin/python3", "-c",
       "from ctypes import *\n"
       "ints, reals = lambda *v: (c_int * len(v))(*v), lambda *v: (c_double * len(v))(*v)\n"
       "for choice in b'A', b'V':\n"
       "  n, found, support = ints(2), ints(0), ints(-7, -7, -7, -7)\n"
       "  CDLL('liblapack.so.3').dsyevr_(b'V', choice, b'L', n, reals(2, 1, 1, 2), n, reals(0), reals(9), ints(1), n,\n"
       "    reals(0), found, reals(0, 0), reals(0, 0, 0, 0), n, support, (c_double * 99)(), ints(99), (c_int * 99)(),\n"
       "    ints(99), ints(0), 1, 1, 1)\n"
       "  print(*found, *support)"});
  EXPECT_EQ(finished.out, "2 1 2 1 2\n2 -7 -7 -7 -7\n") << finished.err;
  EXPECT_EQ(calls_on("reference"), 2);
}

TEST_F(Reach, DebiansR) {
  SKIP_UNLESS(has_program("Rscript"), "r-base-core");
  expect_reached({"Rscript", "--default-packages=stats", "-e",
                  "set.seed(1); a <- matrix(runif(8100), 90); b <- a %*% t(a) + 90 * diag(90); x <- solve(b, a);"
                  "stopifnot(all.equal(b %*% x, a)); cat('right', sprintf('%a', sum(x)), La_library())"});
}

TEST_F(LongReach, CondaForgesNumpyAndScipy) {
  SKIP_UNLESS(has_program("micromamba"), "micromamba");
  expect_reached(
      {conda_environment("python", {"python=3.14", "numpy=2.5.5", "scipy=1.18.1"}) / "bin/python", "-c", numpy_script});
}

TEST_F(LongReach, CondaForgesNumpyAndScipyOnMklAndBlis) {
  SKIP_UNLESS(has_program("micromamba"), "micromamba");
  for (const char* blas : {"mkl", "blis"}) expect_reached({conda_python_on(blas) / "bin/python", "-c", numpy_script});
}

TEST_F(LongReach, CondaForgesJulia) {
  SKIP_UNLESS(has_program("micromamba"), "micromamba");
  expect_reached({conda_environment("julia", {"julia=1.12.5"}) / "bin/julia", "-e",
                  "using LinearAlgebra; a = sin.(reshape(1:8100, 90, 90)); b = a * a' + 90I; x = lu(b) \\ a;"
                  "@assert isapprox(b * x, a); print(\"right \", hash(x), BLAS.get_config())"});
}

}  // namespace
}  // namespace ballast::test
