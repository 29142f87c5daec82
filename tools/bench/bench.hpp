#pragma once

#include <string>
#include <vector>

#include "tools/bench/problem_words.hpp"
#include "tools/command.hpp"

namespace ballast::tools {

// How Ballast is set up for a group of rows.
struct Setup : DeviceOptions {
  std::string backend = "opencl";
  std::string variant;  // of gemm; empty for the ladder's choice
  bool host_memory = false;
  bool verify = false;
  bool drop_in = false;  // through libblas.so.3
  bool in_runs = false;  // Each sample is the mean of 1,000 calls, with one wait at the end.

  [[nodiscard]] bool on_device() const { return backend == "opencl" && !host_memory && !drop_in; }
};

// What only the suite `programs` takes.
struct ProgramOptions {
  std::string python = "python3";
  std::string backend;  // empty for that of a plain `ballast run`
  int rounds = 0;       // zero for as many as each row needs
};

struct BenchOptions {
  ProblemWords problems;
  std::vector<std::string> suites;
  std::vector<std::string> peers;  // names or paths; empty for those that suit each group
  Setup setup;
  ProgramOptions programs;
  double seconds = 0.3;
};

// Fails if one of Ballast's results is wrong or did not come from the backend asked for. A missed target is no failure.
Exit bench(const CommonOptions& common, BenchOptions options);

}  // namespace ballast::tools
