// What the process's limits leave. Drivers and some BLAS libraries abort or hang when they run short, so we ask first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ballast {

struct Needs {
  std::uint64_t memory_mib = 0;
  std::uint64_t reserved_mib = 0;  // address space that is not written to: code, and the unused part of heaps
  int threads = 0;                 // or processes; their stacks come on top of the memory
  int open_files = 0;
  std::uint64_t file_size_mib = 0;
};

// Throws an Error that names the limit which leaves too little to do `purpose`, as in "start OpenCL".
void require_headroom(const Needs& needs, std::string_view purpose);

// Text that is the same for processes with the same limits.
std::string resource_limits();

}  // namespace ballast
