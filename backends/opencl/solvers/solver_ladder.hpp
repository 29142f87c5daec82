#pragma once

#include <list>
#include <map>
#include <mutex>
#include <set>

#include "backends/opencl/proof/ladder.hpp"
#include "backends/opencl/solvers/parameters.hpp"

namespace ballast::opencl {

// A ladder has stepped down, so the call must start again.
class SteppedDown : public Error {
 public:
  explicit SteppedDown(const std::exception& cause) : Error(Status::failed, "{}", cause.what()) {}
};

// Holds one set of parameters for a stage and precision, and what the self-check has found.
struct Rung {
  Stage stage;
  Type type;
  SolverParameters parameters;
  Once checked{};
  std::set<std::string_view> proven{};  // These kernels have passed. The set does not change after the check.
};

// Does for the solvers' stages what Ladder does for the kernel families. It is thread-safe.
class SolverLadder {
 public:
  // Runs the self-check of a rung, and returns the kernels that it has run. Throws a KernelFault if it fails.
  using Check = std::function<std::set<std::string_view>(const Rung&)>;

  SolverLadder(const DeviceInfo& device, HostLink& host, Ladder& families)
      : device_(device), host_(host), families_(families) {}

  // Returns the best rung that passes `check`. Throws LadderExhausted if there is none.
  const Rung& choose(Stage stage, Type type, const Check& check);
  // Steps down, unless another thread has already left this rung.
  void condemn(const Rung& rung, const KernelFault& fault);

 private:
  struct Descent {
    std::list<Rung> rungs;
    std::list<Rung>::iterator current;
  };

  Descent& descent_of(Stage stage, Type type);
  Rung* current(Stage stage, Type type);
  [[nodiscard]] Note note_about(const Rung& rung, NoteKind kind) const;

  const DeviceInfo& device_;
  HostLink& host_;
  Ladder& families_;
  std::mutex mutex_;  // This guards the descents, and is not held during a check.
  std::map<std::pair<Stage, Type>, Descent> descents_;
};

}  // namespace ballast::opencl
