// Windows limits neither files nor threads. It does refuse memory that the paging file, or the job, has no room for.
#include "core/os/headroom.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/integers.hpp"
#include "core/os/windows/win32.hpp"

namespace ballast {
namespace {

// The result is all zeros if the process is in no job.
template <class Limits>
Limits limits_of_job(JOBOBJECTINFOCLASS kind) {
  Limits limits{};
  return QueryInformationJobObject(nullptr, kind, &limits, sizeof(limits), nullptr) != FALSE ? limits : Limits{};
}

}  // namespace

void require_headroom(const Needs& needs, std::string_view purpose) {
  if (needs.memory_mib == 0) return;
  // Memory that is committed but never touched costs nothing.
  void* const trial = VirtualAlloc(nullptr, needs.memory_mib << 20, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (trial == nullptr) {
    throw Error(Status::failed, "the limit on committed memory leaves too little to {}, which takes {} MiB more",
                purpose, needs.memory_mib);
  }
  VirtualFree(trial, 0, MEM_RELEASE);
}

std::int64_t physical_memory_bytes() {
  MEMORYSTATUSEX memory{.dwLength = sizeof(memory)};
  GlobalMemoryStatusEx(&memory);
  return static_cast<std::int64_t>(memory.ullTotalPhys);
}

int cores_within_quota(int cores) {
  constexpr DWORD capped = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP;
  constexpr Index whole_machine = 10'000;
  const auto quota = limits_of_job<JOBOBJECT_CPU_RATE_CONTROL_INFORMATION>(JobObjectCpuRateControlInformation);
  if ((quota.ControlFlags & capped) != capped || quota.CpuRate == 0) return cores;
  const Index allowed = divide_up(Index{quota.CpuRate} * GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), whole_machine);
  return static_cast<int>(std::min<Index>(cores, allowed));
}

std::string limits_that_hide_drivers() {
  const auto limits = limits_of_job<JOBOBJECT_EXTENDED_LIMIT_INFORMATION>(JobObjectExtendedLimitInformation);
  return fmt::format("{:x} {:x}", limits.ProcessMemoryLimit, limits.JobMemoryLimit);
}

std::string resource_limits() { return "limits " + limits_that_hide_drivers(); }

}  // namespace ballast
