// These functions act on the current process. They need only the C library, so that the preloaded libraries can use
// them.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace ballast {

using ProcessId = int;

ProcessId process_id();
// Returns the absolute path of the running program.
std::string own_program();

// A null value removes the variable.
void set_variable(const char* name, const char* value);
// Returns the environment variables, each in the form NAME=value.
std::vector<std::string> environment();

// Registers functions to run before a fork, and after it in the parent and in the child. Each may be null.
void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());

// Prepares a child process to run code that may crash or hang. The child leaves no core file, and ends when its parent
// does, or after `time_limit` unless that is zero.
void become_expendable(std::chrono::seconds time_limit = {});
// From now on, what this process writes to its standard output goes to its standard error.
void send_output_to_errors();

// Replaces this process by a program, which is looked up in PATH. It returns only if it cannot, with an errno value.
int become_program(const std::vector<std::string>& words);

// Creates an empty private file, and wakes the process that waits in Child::supervise so that it looks for the file.
void alert_supervisor(ProcessId supervisor, const char* file);

}  // namespace ballast
