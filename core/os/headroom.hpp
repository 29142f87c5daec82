// What the process's limits leave. Drivers and some BLAS libraries abort or hang when they run short, so we ask first.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace ballast {

struct Needs {
  std::uint64_t memory_mib = 0;
  std::uint64_t reserved_mib = 0;  // Address space that is not written to: code, and the unused part of heaps.
  int threads = 0;                 // Processes count too. Their stacks come on top of the memory.
  int open_files = 0;
  std::uint64_t file_size_mib = 0;
};

// Throws an Error that names the limit which leaves too little to do `purpose`, as in "start OpenCL".
void require_headroom(const Needs& needs, std::string_view purpose);

// `cores`, or fewer if a control group of this process, as a container has, allows less processor time.
int cores_within_quota(int cores, const std::filesystem::path& root = "/");

// Text that is the same for processes with the same limits.
std::string resource_limits();
// The same for those limits alone under which a process may fail to load a driver.
std::string limits_that_hide_drivers();

}  // namespace ballast
