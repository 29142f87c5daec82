#include "backends/opencl/proof/ladder.hpp"

#include <algorithm>

#include "backends/opencl/families/families.hpp"
#include "backends/opencl/proof/rungs.hpp"

namespace ballast::opencl {

bool Ladder::admits(const Choice& choice, const Launch& launch) {
  Proof& proof = owner_of(choice);
  if (!proof.has_run(launch))
    proof.condemn({Verdict::not_applicable, fmt::format("the self-check does not reach kernel {}", launch.kernel)});
  return !proof.fault();
}

void Ladder::condemn(const Choice& choice, const KernelFault& fault) { owner_of(choice).condemn(fault); }

void Ladder::check(const tuning::Key& key, Share share) {
  policy_ = CrashGuard::Policy::try_afresh;
  // A worker must leave no marker, which later programs would have to settle.
  if (share.parts > 1) expect_crashes();
  settle(key, [&](Proof& proof) { return proof.cover_all(bench(), share); });
}

void Ladder::prepare(const Call& call) {
  make_plan(call, device_.info, [&](const RoutedCall& routed) {
    const Type type = routed.call.type();
    const auto cover = [&](Family family) {
      for (const ShapeClass shape : tuning::all_shape_classes) {
        if (!is_reachable({family, type, shape}, device_.info)) continue;
        settle({family, type, shape}, [&](Proof& proof) { return proof.cover_paths(routed.call, bench()); });
      }
    };
    cover(routed.family);
    if (routed.family == Family::pack && may_stay_unexpanded(routed.call)) cover(Family::gemm);
    return choose(routed);
  });
}

void Ladder::guard(const CheckSubject& subject, const std::function<void()>& check) {
  auto guard = guards_.take(device_.info, host_.settings());
  guard->set_policy(policy_);
  guard->run(subject, check);
}

const Proof& Ladder::check(Family family, Type type, const Parameters& parameters, Share share) {
  expect_crashes();
  Proof& proof = proof_of(family, type, parameters);
  proof.cover_all(bench(), share);
  return proof;
}

void Ladder::pin(Family family, Type type, const Parameters& parameters) {
  expect_crashes();
  const std::lock_guard lock(mutex_);
  pinned_ = {{{family, type}, &proof_of(family, type, parameters)}};
  ++generation_;
}

void Ladder::repeat_check(const Call& call, const Choice& choice) {
  expect_crashes();
  self_check(device_, call, choice, chooser());
}

TestBench Ladder::bench() { return {device_, host_.settings(), guards_, policy_, chooser()}; }

Chooser Ladder::chooser() {
  return [this](const RoutedCall& routed) { return choose(routed); };
}

Choice Ladder::choose(const RoutedCall& routed) {
  const Call& call = routed.call;
  const KernelFamily& family = kernel_family(routed.family);
  Choice choice;
  const auto passes = [&](Proof& proof) {
    if (proof.fault()) return false;
    choice = opencl::choose(family, proof.parameters(), call, device_.info);
    return proof.cover(call, choice, bench());
  };
  if (Proof* pinned = pinned_for(routed.family, call.type())) {
    if (!passes(*pinned)) throw KernelFault(*pinned->fault());
  } else {
    settle({routed.family, call.type(), family.classify(call, device_.info)}, passes);
  }
  return choice;
}

Proof& Ladder::owner_of(const Choice& choice) {
  const std::lock_guard lock(mutex_);
  return *owners_.at(choice.parameters);
}

Proof* Ladder::pinned_for(Family family, Type type) {
  const std::lock_guard lock(mutex_);
  const auto pinned = pinned_.find({family, type});
  return pinned != pinned_.end() ? pinned->second : nullptr;
}

Proof& Ladder::proof_of(Family family, Type type, const Parameters& parameters) {
  const std::lock_guard lock(mutex_);
  Proof& proof =
      proofs_
          .try_emplace({family, type, parameters}, kernel_family(family), type, parameters, device_.info, generation_)
          .first->second;
  owners_[&proof.parameters()] = &proof;
  return proof;
}

Ladder::Descent& Ladder::descent_of(const tuning::Key& key) {
  if (const auto found = descents_.find(key); found != descents_.end()) return found->second;
  Descent descent{rungs_for(key, database_, device_.info, host_.settings().force_defaults)};
  descent.proof = &proof_of(key.family, key.type, descent.rungs.front().parameters);
  return descents_.emplace(key, std::move(descent)).first->second;
}

Proof& Ladder::settle(const tuning::Key& key, const std::function<bool(Proof&)>& passes) {
  while (Proof* proof = current_proof(key)) {
    if (passes(*proof)) {
      announce(key, *proof);
      return *proof;
    }
    step_down(key, *proof);
  }
  throw LadderExhausted(Status::failed, "no parameters for {} {} work on {}", name_of(key.family),
                        precision_name(key.type), device_.info.identity.name);
}

Proof* Ladder::current_proof(const tuning::Key& key) {
  const std::lock_guard lock(mutex_);
  return descent_of(key).proof;
}

void Ladder::announce(const tuning::Key& key, const Proof& proof) {
  const std::lock_guard lock(mutex_);
  Descent& descent = descent_of(key);
  if (descent.proof != &proof || std::exchange(descent.announced, true)) return;
  const tuning::Match& rung = descent.rungs[descent.position];
  Note note = note_about(key, NoteKind::parameters);
  note.to = name_of(rung.source);
  note.detail = to_text(rung.parameters);
  host_.note(note);
  host_.log().info("{} {} ({}) on {} uses {} parameters from {}: {}", note.family, note.precision, note.shape,
                   note.device, note.to, rung.origin, note.detail);
}

void Ladder::step_down(const tuning::Key& key, const Proof& proof) {
  const std::lock_guard lock(mutex_);
  Descent& descent = descent_of(key);
  if (descent.proof != &proof) return;
  const tuning::Match& failed = descent.rungs[descent.position];
  Note note = note_about(key, NoteKind::fallback);
  note.from = name_of(failed.source);
  note.detail = proof.fault()->what();

  // Several rungs may have the same parameters, which then fail on all of them.
  const auto untried = [&](const tuning::Match& rung) {
    return !proof_of(key.family, key.type, rung.parameters).fault();
  };
  const auto next =
      std::find_if(descent.rungs.begin() + static_cast<Index>(descent.position) + 1, descent.rungs.end(), untried);
  const bool exhausted = next == descent.rungs.end();
  descent.position = next - descent.rungs.begin();
  descent.proof = exhausted ? nullptr : &proof_of(key.family, key.type, next->parameters);
  descent.announced = false;

  note.to = exhausted ? host_.cpu_name() : name_of(next->source);
  const std::string reason = note.detail;
  note.detail += fmt::format(" (with {})", to_text(failed.parameters));
  host_.note(note);
  // Shape classes and contexts that share the parameters share the warning.
  if (!host_.is_news(fmt::format("{} {} {} {}", note.device, note.family, note.precision, to_text(failed.parameters))))
    return;
  host_.log().warn("{} {} on {}: the {} parameters ({}) cannot be used, {}; {}", note.family, note.precision,
                   note.device, note.from, failed.origin, reason,
                   exhausted ? host_.cpu_remedy() : fmt::format("using {} parameters", note.to));
}

Note Ladder::note_about(const tuning::Key& key, NoteKind kind) const {
  return {.kind = kind,
          .device = device_.info.identity.name,
          .family = std::string(name_of(key.family)),
          .precision = std::string(precision_name(key.type)),
          .shape = std::string(name_of(key.shape))};
}

}  // namespace ballast::opencl
