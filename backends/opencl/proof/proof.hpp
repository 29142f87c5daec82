#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/driver/once.hpp"
#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/crash/crash_guard.hpp"
#include "backends/opencl/proof/self_check.hpp"

namespace ballast::opencl {

// Holds the device and the services that a self-check runs with.
struct TestBench {
  Device& device;
  const Settings& settings;
  Spares<CrashGuard>& guards;
  CrashGuard::Policy policy;
  Chooser others;  // This chooses parameters for the calls that a plan delegates to other families.
};

// Selects one of `parts` disjoint shares of a check, so that several processes can split the work.
struct Share {
  int part = 0;
  int parts = 1;
};

// Says why these parameters cannot run in this precision on this device, if that shows without a self-check.
std::optional<KernelFault> unsuitability(const KernelFamily& family, Type type, const Parameters& parameters,
                                         const DeviceInfo& device);

// Records the self-check's results for one set of parameters in one precision. They last only as long as the process.
// It is thread-safe, and a thread waits only for a check that it needs itself.
class Proof {
 public:
  // The proof increments `generation` when it is condemned.
  Proof(const KernelFamily& family, Type type, Parameters parameters, const DeviceInfo& device,
        std::atomic<std::uint64_t>& generation);

  [[nodiscard]] const KernelFamily& family() const { return *family_; }
  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  // Returns the fault, if any. Once there is one, the parameters are not used again.
  [[nodiscard]] std::optional<KernelFault> fault() const { return condemned_ ? fault_ : std::nullopt; }
  // Marks the parameters as unusable. Only the first fault is kept.
  void condemn(const KernelFault& fault);

  // Self-checks a routed call's form on `choice`'s path, unless that is done already. Returns whether it passed.
  bool cover(const Call& call, const Choice& choice, const TestBench& bench);
  // Does the same for each of the family's sample calls, on every path.
  bool cover_all(const TestBench& bench, Share share);
  // Does the same for one routed call. `is_wanted`, if given, is asked before each path.
  bool cover_paths(const Call& call, const TestBench& bench, const std::function<bool()>& is_wanted = {});

  [[nodiscard]] bool has_run(const Launch& launch) const;

 private:
  Once& check_of(const Call& call, Path path);
  void check(const Call& call, const Choice& choice, const TestBench& bench);

  const KernelFamily* family_;
  Type type_;
  Parameters parameters_;
  std::atomic<std::uint64_t>& generation_;
  std::atomic<bool> condemned_{false};  // Once this is set, the fault does not change.
  mutable std::mutex mutex_;            // This guards the members below, and is not held during a check.
  std::optional<KernelFault> fault_;
  std::map<std::pair<Form, Path>, Once> checks_;
  KernelSet kernels_;
};

}  // namespace ballast::opencl
