// This header declares what routing needs to know about the CPU library and the OpenCL devices, and reads it from their
// plugins.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballast/call.hpp"
#include "ballast/lapack_call.hpp"
#include "plugin_api/extensions/system_routines.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::host {

// A candidate is a device that routing may choose. Its rank is its index in `candidates()`.
class Machine {
 public:
  // Returns the number of threads that a call on the CPU would use now.
  virtual int cpu_threads() = 0;
  virtual double measure_thread_rate(Type type) = 0;

  // Returns the devices, best first. This starts the drivers. The list stays valid as long as the Machine.
  virtual std::span<const costs::Candidate> candidates() = 0;
  virtual bool can_run(std::size_t rank, const Call& call) = 0;
  virtual bool can_run(std::size_t rank, const LapackCall& call) = 0;
  // Reports the cause and returns nullopt if the device cannot compute in that precision.
  virtual std::optional<costs::DeviceCosts> measure(std::size_t rank, Type type) = 0;

 protected:
  ~Machine() = default;
};

// `library` is null for the reference routines.
costs::Blas blas_of(const SystemRoutines* library);

// Returns the number of cores that the process's affinity mask and CPU quota allow.
int available_cores();

struct Candidates {
  std::vector<costs::Candidate> devices;
  std::vector<std::string> indices;  // Each device has its index here, as a value for BALLAST_DEVICE.
};

inline constexpr const char* candidates_request = R"({"request": "candidates"})";
// Parses the OpenCL plugin's reply to `candidates_request`.
Candidates read_candidates(std::string_view reply);

}  // namespace ballast::host
