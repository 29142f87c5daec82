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

// Gives each call the best parameters that have passed the self-check, and steps down when they fail. Any thread may
// use it.
class Ladder {
 public:
  Ladder(Device& device, const tuning::Database& database, HostLink& host)
      : device_(device), database_(database), host_(host) {}

  // A plan for a call on device buffers, with no kernel in it that the self-check has not run.
  Plan plan(const Call& call);
  // For a fault that shows after the self-check. The next plan steps down.
  void condemn(const Choice& choice, const KernelFault& fault);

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
    Proof* proof = nullptr;  // of the rung at `position`; null below the last
    bool announced = false;
  };

  TestBench bench();
  Chooser chooser();
  Choice choose_checked(const RoutedCall& routed);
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
  std::recursive_mutex mutex_;  // guards the rest, and is not held during a build or a check
  std::map<tuning::Key, Descent> descents_;
  std::map<std::tuple<Family, Type, Parameters>, Proof> proofs_;
  std::map<const Parameters*, Proof*> owners_;
  std::map<std::pair<Family, Type>, Proof*> pinned_;
};

}  // namespace ballast::opencl
