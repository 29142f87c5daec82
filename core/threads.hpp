#pragma once

#include <functional>
#include <thread>

namespace ballast {

// The cores that the process is bound to, which for an MPI rank are its own share.
int usable_cores();

// A thread that leaves the host's signals to the host's own threads.
std::thread background_thread(std::function<void()> work);

}  // namespace ballast
