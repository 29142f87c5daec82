#include "backends/opencl/driver/driver_headroom.hpp"

#include <atomic>
#include <filesystem>
#include <thread>

#include "core/error.hpp"
#include "core/os/file.hpp"
#include "core/os/headroom.hpp"
#include "core/os/process.hpp"

namespace ballast::opencl {
namespace {

// This is what a build takes on PoCL with LLVM, plus a margin. PoCL runs the linker in child processes.
constexpr Needs build_needs{
    .memory_mib = 256, .reserved_mib = 128, .threads = 4, .open_files = 16, .file_size_mib = 16};

std::filesystem::path pocl_cache_folder() {
  for (const auto& [name, below] :
       {std::pair("POCL_CACHE_DIR", ""), {"XDG_CACHE_HOME", "pocl"}, {"HOME", ".cache/pocl"}}) {
    if (const std::string folder = variable(name).value_or(""); !folder.empty())
      return std::filesystem::path(folder) / below;
  }
  return "/tmp";
}

}  // namespace

void require_headroom_to_start() {
  static std::atomic<bool> has_started{false};
  if (has_started) return;
  // A driver for the CPU starts a thread on each core, and the C library reserves a heap for each thread.
  constexpr std::uint64_t libraries_mib = 320, heap_mib = 64, scratch_mib = 4;
  const unsigned cores = std::thread::hardware_concurrency();
  Needs needs = build_needs;
  needs.threads += static_cast<int>(cores);
  needs.memory_mib += cores * scratch_mib;
  needs.reserved_mib += libraries_mib + cores * heap_mib;
  require_headroom(needs, "start OpenCL");
  has_started = true;
}

void require_headroom_to_build() { require_headroom(build_needs, "build OpenCL kernels"); }

void require_disk_to_build(std::string_view platform) {
  if (platform != "Portable Computing Language") return;
  const std::filesystem::path folder = pocl_cache_folder();
  if (free_bytes(folder).value_or(UINTMAX_MAX) < build_needs.file_size_mib << 20) {
    throw Error(Status::failed, "the disk of {} has too little space to build OpenCL kernels, which takes {} MiB",
                folder.string(), build_needs.file_size_mib);
  }
}

}  // namespace ballast::opencl
