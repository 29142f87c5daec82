// These functions start threads, and say how many this process should run.
#pragma once

#include <functional>
#include <initializer_list>
#include <thread>

namespace ballast {

// Returns the number of cores in the affinity mask, which for an MPI rank is its own share.
int usable_cores();

// Returns `most`, capped by the first of these environment variables that holds a positive number.
int limited_by_variables(int most, std::initializer_list<const char*> variables);

// Starts a thread with signals blocked, so that the host's signals go to the host's own threads.
std::thread background_thread(std::function<void()> work);

}  // namespace ballast
