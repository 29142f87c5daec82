// These functions act on the current process. They need only the C library, so that the preloaded libraries can use
// them. On Windows, all text is UTF-8.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ballast {

using ProcessId = int;

ProcessId process_id();
// Returns a number that is not zero, and that every library in the process gets alike for this thread.
std::uint64_t thread_id() noexcept;
// Returns the absolute path of the running program.
std::string own_program();
// Returns the arguments of `main`, which on Windows has lost the letters that its code page lacks.
std::vector<std::string> own_arguments(int count, char** given);

// Returns an environment variable. On Windows std::getenv would lose letters, and miss what the host has set.
std::optional<std::string> variable(const char* name);
// A null value removes the variable.
void set_variable(const char* name, const char* value);
// Returns the environment variables, each in the form NAME=value.
std::vector<std::string> environment();

// Registers functions to run before a fork, and after it in the parent and in the child. Each may be null.
void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());

// Prepares a child process to run code that may crash or hang. The child leaves no core file, and ends when its parent
// does, or after `time_limit` unless that is zero.
void become_expendable(std::chrono::seconds time_limit = {});
// Ends the process as std::abort does, but never with a dialog.
[[noreturn]] void abort_process() noexcept;

// Replaces this process by a program, which is looked up in PATH. It returns only if it cannot, with an errno value.
// On Windows this process stays, and ends with the program's status.
int become_program(const std::vector<std::string>& words);

// Creates an empty private file, and wakes the process that waits in Child::supervise so that it looks for the file.
void alert_supervisor(ProcessId supervisor, const char* file);

}  // namespace ballast
