// What routing needs to know of the CPU's library and the OpenCL devices, and how it is read from their plugins.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballast/call.hpp"
#include "plugin_api/extensions/system_routines.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::host {

// Devices are known by their rank among the candidates.
class Machine {
 public:
  // That a call on the CPU would use now.
  virtual int cpu_threads() = 0;
  virtual double measure_thread_rate(Type type) = 0;

  // The best first. It starts the drivers, and the list lasts as long as the machine.
  virtual std::span<const costs::Candidate> candidates() = 0;
  virtual bool can_run(std::size_t rank, const Call& call) = 0;
  // None, with the cause told, if the device cannot compute in that precision.
  virtual std::optional<costs::DeviceCosts> measure(std::size_t rank, Type type) = 0;

 protected:
  ~Machine() = default;
};

// `library` is null for the reference routines.
costs::Blas blas_of(const SystemRoutines* library);

// The cores that the process is bound to and has the quota for.
int available_cores();

struct Candidates {
  std::vector<costs::Candidate> devices;
  std::vector<std::string> indices;  // of each, as a value of BALLAST_DEVICE
};

inline constexpr const char* candidates_request = R"({"request": "candidates"})";
// From the OpenCL plugin's reply to that request.
Candidates read_candidates(std::string_view reply);

}  // namespace ballast::host
