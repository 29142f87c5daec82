#pragma once

#include <string>
#include <vector>

#include "tools/bench/problem_words.hpp"
#include "tools/command.hpp"

namespace ballast::tools {

// Describes how Ballast is set up for a group of benchmark rows. A row is one problem, timed on each library.
struct Setup : DeviceOptions {
  std::string backend = "opencl";
  std::string variant;  // This gemm variant is forced. If it is empty, the ladder chooses.
  bool host_memory = false;
  bool verify = false;
  bool drop_in = false;  // Calls go through libblas.so.3.
  bool in_runs = false;  // Each sample is the mean of 1,000 calls, with one wait at the end.

  [[nodiscard]] bool on_device() const { return backend == "opencl" && !host_memory && !drop_in; }
};

// These options apply only to the suite `programs`.
struct ProgramOptions {
  std::string python = "python3";
  std::string backend;  // If it is empty, `ballast run` uses its default.
  int rounds = 0;       // Zero runs as many rounds as each row needs.
};

struct BenchOptions {
  ProblemWords problems;
  std::vector<std::string> suites;
  std::vector<std::string> peers;  // Each is a name or a path. If there are none, each group uses its own peers.
  Setup setup;
  ProgramOptions programs;
  double seconds = 0.3;
};

// Fails if one of Ballast's results is wrong or did not come from the backend asked for. A missed target is no failure.
Exit bench(const CommonOptions& common, BenchOptions options);

}  // namespace ballast::tools
