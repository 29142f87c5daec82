// Reads and writes costs.json, in format 1. Its top level holds one device and one library, which is all that release
// 1.1 reads.
//
//   cpu_core_gflops_s, _d           the rate of one thread of the library `cpu_blas`
//   device_gflops_s, _d             the rate of `device`, on its `platform` and `driver`
//   transfer_gb_per_s               between ordinary host memory and the device
//   call_seconds, start_seconds     see DeviceCosts; only `ballast calibrate` measures these
//   built_solvers                   the parts of the solvers that have been built, such as "d lu"
//   unmeasured                      the names of the numbers that are only placeholders
//   host_cores                      the cores that a CPU device was measured on
//   other_devices, other_libraries  more entries with the same fields; the latest 16 of each kind are kept
//   listings                        the devices that were found, by a fingerprint of the ICD files, the GPUs,
//                                   BALLAST_DEVICE and variables such as CUDA_VISIBLE_DEVICES
//
// An entry without `platform` or `cpu_blas` holds for any driver of its device, and any library but Netlib's.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tuning_db/costs/costs.hpp"

namespace ballast::costs {

// Returns the file's path in the user's data folder, or an empty path if there is no such folder.
std::filesystem::path costs_file();

// Returns empty costs if the file does not exist. For a bad file it throws an Error that names the cause, but not the
// file.
Costs read_costs(const std::filesystem::path& file);
// Replaces the file atomically.
void write_costs(const std::filesystem::path& file, const Costs& costs);

std::string costs_json(const Costs& costs);

// Reads a candidate in the format that both the file and the OpenCL plugin's device list use.
Candidate read_candidate(const nlohmann::json& entry);

}  // namespace ballast::costs
