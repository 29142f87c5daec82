// BALLAST_VERIFY: checks the results of products and solves as they run.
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

// Such a call is synchronous.
bool is_verified(const Call& call, const Settings& settings);

// The check of one attempt at a call.
class Verification {
 public:
  // Right after the plan has been enqueued.
  void follow();
  // After the plan has run. If the result is wrong, it condemns the parameters that may be to blame and throws their
  // KernelFault.
  void require_right(const Plan& plan, Ladder& ladder);
  // Whether an output in the caller's buffer is again as it was before the call.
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

// Any thread may use it.
class Verifier {
 public:
  Verifier(Device& device, const Settings& settings) : device_(device), settings_(settings), log_(settings.log()) {}

  // Comes between the upload and the plan's first step; `on_device` is `call` with its host operands staged. Gives
  // nothing for a call that is not to be verified, and throws an Error if the verifier does not work.
  std::optional<Verification> begin(const Call& call, const Call& on_device, Sequence& sequence);

  void release_idle() { staging_.release_idle(); }

 private:
  void prove_itself(Type type);

  Device& device_;
  const Settings& settings_;
  Log log_;
  std::array<Once, static_cast<std::size_t>(Type::int64)> proofs_;  // by type
  Spares<PinnedArena> staging_;
};

}  // namespace ballast::opencl
