// Threads, and how many of them this process should run.
#pragma once

#include <functional>
#include <initializer_list>
#include <thread>

namespace ballast {

// The cores that the process is bound to, which for an MPI rank are its own share.
int usable_cores();

// `most`, or fewer if the first of these variables that holds a positive number says so.
int limited_by_variables(int most, std::initializer_list<const char*> variables);

// A thread that leaves the host's signals to the host's own threads.
std::thread background_thread(std::function<void()> work);

}  // namespace ballast
