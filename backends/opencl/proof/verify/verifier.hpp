// Implements BALLAST_VERIFY, which checks the results of products and solves as they run.
#pragma once

#include <array>
#include <list>
#include <optional>

#include "backends/opencl/driver/once.hpp"
#include "backends/opencl/proof/ladder.hpp"
#include "backends/opencl/proof/verify/comparison.hpp"
#include "backends/opencl/proof/verify/pinned_arena.hpp"
#include "backends/opencl/proof/verify/saved_output.hpp"

namespace ballast::opencl {

// Returns whether the call's result will be verified, which makes the call synchronous.
bool is_verified(const Call& call, const Settings& settings);

// Checks the result of one attempt at a call.
class Verification {
 public:
  // Enqueues the sums over the result. Call it right after the plan has been enqueued.
  void follow();
  // Call this after the plan has run. If the result is wrong, it marks the parameters that may be to blame as unusable
  // and throws their KernelFault.
  void require_right(const Plan& plan, Ladder& ladder);
  // Restores an output in the caller's buffer to its state before the call. Returns whether it could.
  [[nodiscard]] bool restore_output() const noexcept;

 private:
  friend class Verifier;
  Verification(const Call& call, const DeviceInfo& device, const Log& log, Spares<PinnedArena>::Lease staging)
      : call_(call), device_(device), log_(log), staging_(std::move(staging)) {}

  Call call_;
  const DeviceInfo& device_;
  Log log_;
  Spares<PinnedArena>::Lease staging_;
  std::optional<SavedOutput> saved_;
  std::list<Comparison> items_;
};

// Starts the verifications on one device. It is thread-safe.
class Verifier {
 public:
  Verifier(Device& device, const Settings& settings) : device_(device), settings_(settings), log_(settings.log()) {}

  // Call this between the upload and the plan's first step; `on_device` is `call` with its host operands staged.
  // Returns nothing for a call that is not to be verified, and throws an Error if the verifier does not work.
  std::optional<Verification> begin(const Call& call, const Call& on_device, Sequence& sequence);

  void release_idle() { staging_.release_idle(); }

 private:
  void prove_itself(Type type);

  Device& device_;
  const Settings& settings_;
  Log log_;
  std::array<Once, static_cast<std::size_t>(Type::int64)> proofs_;  // The verifier tests itself once for each type.
  Spares<PinnedArena> staging_;
};

}  // namespace ballast::opencl
