#include "backends/opencl/solvers/solver_ladder.hpp"

#include <nlohmann/json.hpp>

#include "core/os/host_process.hpp"

namespace ballast::opencl {
namespace {

CheckSubject subject_of(const Rung& rung) {
  const nlohmann::json request{{"call", rung.stage},
                               {"precision", precision_name(rung.type)},
                               {"request", "repeat_solver_check"},
                               {"source", rung.parameters.source}};
  return {solver_subject, rung.type, fmt::format("{} {}", name_of(rung.stage), to_text(rung.parameters)),
          request.dump()};
}

}  // namespace

SolverLadder::Descent& SolverLadder::descent_of(Stage stage, Type type) {
  const auto [place, is_new] = descents_.try_emplace({stage, type});
  Descent& descent = place->second;
  if (!is_new) return descent;
  for (const SolverParameters& parameters : solver_rungs(device_, type))
    descent.rungs.emplace_back(stage, type, parameters);
  descent.current = descent.rungs.begin();
  return descent;
}

Rung* SolverLadder::current(Stage stage, Type type) {
  const std::lock_guard lock(mutex_);
  const Descent& descent = descent_of(stage, type);
  return descent.current == descent.rungs.end() ? nullptr : &*descent.current;
}

const Rung& SolverLadder::choose(Stage stage, Type type, const Check& check) {
  while (Rung* const rung = current(stage, type)) {
    rung->checked.run([&] {
      const DriverScope scope;
      try {
        families_.guard(subject_of(*rung), [&] { rung->proven = check(*rung); });
      } catch (const KernelFault& fault) {
        return condemn(*rung, fault);
      }
      Note note = note_about(*rung, NoteKind::parameters);
      note.to = name_of(rung->parameters.source);
      note.detail = to_text(rung->parameters);
      host_.note(note);
      host_.log().info("{} {} on {} uses {} parameters: {}", note.family, note.precision, note.device, note.to,
                       note.detail);
    });
    if (current(stage, type) == rung) return *rung;
  }
  throw LadderExhausted(Status::failed, "no parameters for {} {} work on {}", name_of(stage), precision_name(type),
                        device_.identity.name);
}

void SolverLadder::condemn(const Rung& rung, const KernelFault& fault) {
  const std::lock_guard lock(mutex_);
  Descent& descent = descent_of(rung.stage, rung.type);
  if (descent.current == descent.rungs.end() || &*descent.current != &rung) return;
  const bool exhausted = ++descent.current == descent.rungs.end();
  Note note = note_about(rung, NoteKind::fallback);
  note.from = name_of(rung.parameters.source);
  note.to = exhausted ? host_.cpu_name() : name_of(descent.current->parameters.source);
  note.detail = fmt::format("{} (with {})", fault.what(), to_text(rung.parameters));
  host_.note(note);
  if (!host_.is_news(fmt::format("{} {} {} {}", note.device, note.family, note.precision, note.from))) return;
  host_.log().warn("{} {} on {}: the {} parameters cannot be used, {}; {}", note.family, note.precision, note.device,
                   note.from, fault.what(),
                   exhausted ? (host_.settings().strict ? host_.cpu_remedy() : "using the CPU")
                             : fmt::format("using {} parameters", note.to));
}

Note SolverLadder::note_about(const Rung& rung, NoteKind kind) const {
  return {.kind = kind,
          .device = device_.identity.name,
          .family = std::string(name_of(rung.stage)),
          .precision = std::string(precision_name(rung.type)),
          .shape = std::string(name_of(ShapeClass::large))};
}

}  // namespace ballast::opencl
