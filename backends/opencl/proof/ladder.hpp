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

// Every rung has failed for something that a call needs. The ladder has said so already.
class LadderExhausted : public Error {
 public:
  using Error::Error;
};

// The fallback order of parameters: tuned, vendor default, portable. Each is a rung. The ladder gives a call the best
// rung that has passed the self-check, and steps down when that fails. Any thread may use it.
class Ladder {
 public:
  Ladder(Device& device, const tuning::Database& database, HostLink& host)
      : device_(device), database_(database), host_(host) {}

  // Returns the best parameters that pass the self-check for this call's form and path, and runs that check if it has
  // not been run. Throws LadderExhausted if there are none.
  Choice choose(const RoutedCall& routed);
  // Whether the self-check has run this very kernel with the chosen parameters. If it has not, they are condemned.
  bool admits(const Choice& choice, const Launch& launch);
  // Records a fault that shows after the self-check. The next choice steps down.
  void condemn(const Choice& choice, const KernelFault& fault);
  // This number changes whenever an earlier choice may no longer hold.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  // Settles `key` on the best rung that passes on every sample call and path.
  void check(const tuning::Key& key);

  // The rest is for child processes whose parent expects them to crash.

  // Self-checks parameters from outside the ladder in the same way.
  const Proof& check(Family family, Type type, const Parameters& parameters, Share share = {});
  // Until the next pin, plans use these parameters for the family and precision, or throw their KernelFault.
  void pin(Family family, Type type, const Parameters& parameters);
  // Runs one check even if it is known to crash. Throws a KernelFault if it fails.
  void repeat_check(const Call& call, const Choice& choice);

 private:
  struct Descent {
    std::vector<tuning::Match> rungs;
    std::size_t position = 0;
    Proof* proof = nullptr;  // That of the rung at `position`, or null below the last rung.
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
  std::recursive_mutex mutex_;  // It guards the rest, and is not held during a build or a check.
  std::map<tuning::Key, Descent> descents_;
  std::map<std::tuple<Family, Type, Parameters>, Proof> proofs_;
  std::map<const Parameters*, Proof*> owners_;
  std::map<std::pair<Family, Type>, Proof*> pinned_;
};

}  // namespace ballast::opencl
