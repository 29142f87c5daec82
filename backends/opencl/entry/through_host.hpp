// Computes calls that have a caller's queue on the CPU.
#pragma once

#include "backends/opencl/driver/host_link.hpp"

namespace ballast::opencl {

// Returns `later` for a call that the caller expects to be asynchronous.
CpuTiming cpu_timing_of(const Call& call, const Settings& settings);

// Fetches the device operands, computes on the CPU, and writes the outputs back, all in the queue's order. It waits for
// none of that if the call's timing is `later`.
void run_through_host(const Call& call, const HostLink& host);

}  // namespace ballast::opencl
