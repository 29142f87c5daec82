#pragma once

#include <string>
#include <vector>

#include "tools/bench/bench.hpp"

namespace ballast::tools {

// States the speed that a group must reach relative to its first peer. A field that is zero sets no requirement.
struct Target {
  double each_ratio = 0;
  double mean_ratio = 0;
  bool no_larger_error = false;
  double extra_nanoseconds = 0;
  double from_seconds = 0;  // `each_ratio` holds only for calls that take the peer this long.
};

// A job is one call of a BLAS or LAPACK routine, at one matrix order.
struct Job {
  std::string routine;
  Index order;
};

// A group is a set of rows that share their setup, peers and target.
struct Group {
  std::string suite;
  std::string title;
  std::vector<Problem> problems;  // A group with neither problems nor jobs times the first call.
  std::vector<std::string> peers;
  Target target;
  Setup setup;
  std::vector<Job> jobs{};  // Jobs replace `problems` for solvers, and for rows that need their own processes.
};

inline constexpr const char* solvers_suite = "solves";
// This suite has no groups. It is not part of `all`, because it needs Python.
inline constexpr const char* programs_suite = "programs";

// Returns the name of every suite, followed by the names that stand for several suites.
std::vector<std::string> suite_names();
std::vector<Group> suite_groups(const std::string& name, const Setup& setup);
// Keeps only the jobs of these routines, unless there are none. Throws a UsageError for a routine that no group has.
void keep_jobs(std::vector<Group>& groups, const std::vector<std::string>& routines);
// Keeps one job for each routine, and sets its matrix order.
void resize_jobs(Group& group, Index order);

}  // namespace ballast::tools
