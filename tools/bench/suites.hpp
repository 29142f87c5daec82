#pragma once

#include <string>
#include <vector>

#include "tools/bench/bench.hpp"

namespace ballast::tools {

// Measured against a group's first peer. A zero asks for nothing.
struct Target {
  double each_ratio = 0;
  double mean_ratio = 0;
  bool no_larger_error = false;
  double extra_nanoseconds = 0;
};

// A routine of BLAS, dgesv or dposv, at one order.
struct Job {
  std::string routine;
  Index order;
};

// Rows that share their setup, peers and target.
struct Group {
  std::string suite;
  std::string title;
  std::vector<Problem> problems;  // none for the first-call times
  std::vector<std::string> peers;
  Target target;
  Setup setup;
  std::vector<Job> jobs{};  // in place of problems, for rows that need processes of their own
};

// It has no groups, and is no part of `all`, as it needs Python.
inline constexpr const char* programs_suite = "programs";

// Every suite's name, then those that stand for several.
std::vector<std::string> suite_names();
std::vector<Group> suite_groups(const std::string& name, const Setup& setup);

}  // namespace ballast::tools
