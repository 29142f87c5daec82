// Reads what the kernel says about this process and this machine.
#pragma once

#include <libproc.h>
#include <sys/sysctl.h>
#include <unistd.h>

namespace ballast::macos {

// Every field is zero if the kernel does not answer.
inline proc_taskinfo own_task() {
  proc_taskinfo task{};
  proc_pidinfo(getpid(), PROC_PIDTASKINFO, 0, &task, sizeof(task));
  return task;
}

// Returns a value such as "hw.model", or zeros if there is none.
template <class Value>
Value kernel_value(const char* name) {
  Value value{};
  std::size_t bytes = sizeof(value);
  return sysctlbyname(name, &value, &bytes, nullptr, 0) == 0 ? value : Value{};
}

}  // namespace ballast::macos
