#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "backends/opencl/driver/host_link.hpp"
#include "backends/opencl/proof/proof.hpp"
#include "tuning_db/reader/database.hpp"

namespace ballast::opencl {

// The ladder throws this when every rung has failed for a kernel that a call needs. It has already reported that.
class LadderExhausted : public Error {
 public:
  using Error::Error;
};

// The ladder is the order in which sets of kernel parameters are tried: tuned, vendor default, portable. Each set is a
// rung. A call gets the best rung that has passed the self-check, and the ladder steps down to the next when that one
// fails. It is thread-safe.
class Ladder {
 public:
  Ladder(Device& device, const tuning::Database& database, HostLink& host)
      : device_(device), database_(database), host_(host) {}

  // Returns the best parameters that pass the self-check for this call's form and path, and runs that check if it has
  // not been run. Throws LadderExhausted if there are none.
  Choice choose(const RoutedCall& routed);
  // Returns whether the self-check has run this exact kernel with the chosen parameters. If it has not, they are marked
  // as unusable.
  bool admits(const Choice& choice, const Launch& launch);
  // Records a fault that shows after the self-check. The next choice steps down.
  void condemn(const Choice& choice, const KernelFault& fault);
  // Returns a number that changes whenever an earlier choice may have become invalid.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  // Steps down for `key` to the best rung that passes on every sample call and path, or on a share of them.
  void check(const tuning::Key& key, Share share);

  // Checks every path and shape class of this call's form, and of the calls that its plan delegates.
  void prepare(const Call& call);

  // Runs the self-check of a kernel from outside the families under the crash guard.
  void guard(const CheckSubject& subject, const std::function<void()>& check);

  // The remaining public functions are for child processes whose parent expects them to crash.

  // Self-checks parameters from outside the ladder in the same way.
  const Proof& check(Family family, Type type, const Parameters& parameters, Share share = {});
  // Until the next pin, plans use these parameters for the family and precision, or throw their KernelFault.
  void pin(Family family, Type type, const Parameters& parameters);
  // Runs one check even if it is known to crash. Throws a KernelFault if it fails.
  void repeat_check(const Call& call, const Choice& choice);
  // Makes later checks leave no markers, and skip those that are known to crash.
  void expect_crashes() { policy_ = CrashGuard::Policy::expendable; }

 private:
  // Tracks how far one tuning key has stepped down its rungs.
  struct Descent {
    std::vector<tuning::Match> rungs;
    std::size_t position = 0;
    Proof* proof = nullptr;  // This belongs to the rung at `position`. It is null once every rung has failed.
    bool announced = false;
  };

  TestBench bench();
  Chooser chooser();
  Proof& owner_of(const Choice& choice);
  Proof* pinned_for(Family family, Type type);
  Proof& proof_of(Family family, Type type, const Parameters& parameters);
  Descent& descent_of(const tuning::Key& key);
  Proof& settle(const tuning::Key& key, const std::function<bool(Proof&)>& passes);
  Proof* current_proof(const tuning::Key& key);
  // These two do nothing if the ladder has left the rung of `proof` meanwhile.
  void announce(const tuning::Key& key, const Proof& proof);
  void step_down(const tuning::Key& key, const Proof& proof);
  [[nodiscard]] Note note_about(const tuning::Key& key, NoteKind kind) const;

  Device& device_;
  const tuning::Database& database_;
  HostLink& host_;
  Spares<CrashGuard> guards_;
  std::atomic<CrashGuard::Policy> policy_{CrashGuard::Policy::protect};
  std::atomic<std::uint64_t> generation_{0};
  std::recursive_mutex mutex_;  // This guards the members below, and is not held during a build or a check.
  std::map<tuning::Key, Descent> descents_;
  std::map<std::tuple<Family, Type, Parameters>, Proof> proofs_;
  std::map<const Parameters*, Proof*> owners_;
  std::map<std::pair<Family, Type>, Proof*> pinned_;
};

}  // namespace ballast::opencl
