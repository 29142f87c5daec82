// These functions check how much room the process's resource limits leave. Drivers and some BLAS libraries abort or
// hang when they run short, so Ballast checks first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ballast {

struct Needs {
  std::uint64_t memory_mib = 0;
  std::uint64_t reserved_mib = 0;  // This address space is never written: it holds code and the unused part of heaps.
  int threads = 0;                 // This includes processes. Their stacks are added to `memory_mib`.
  int open_files = 0;
  std::uint64_t file_size_mib = 0;
};

// Throws an Error if a limit leaves too little. The message names the limit and the `purpose`, such as "start OpenCL".
void require_headroom(const Needs& needs, std::string_view purpose);

std::int64_t physical_memory_bytes();

// Returns `cores`, or fewer if this process has a lower CPU quota, as it may in a container.
int cores_within_quota(int cores);

// Returns a text that is equal for processes with the same resource limits.
std::string resource_limits();
// Returns such a text for only those limits that can make a driver fail to load.
std::string limits_that_hide_drivers();

}  // namespace ballast
