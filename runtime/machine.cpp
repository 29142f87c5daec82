#include "runtime/machine.hpp"

#include <nlohmann/json.hpp>

#include "core/os/headroom.hpp"
#include "core/os/threads.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::host {

costs::Blas blas_of(const SystemRoutines* library) {
  using costs::BlasKind;
  if (library == nullptr) return {"Ballast's reference routines", BlasKind::reference};
  return {*library->description != '\0' ? library->description : library->path,
          library->is_netlibs ? BlasKind::plain : BlasKind::tuned};
}

int available_cores() { return cores_within_quota(usable_cores()); }

Candidates read_candidates(std::string_view reply) {
  const auto document = nlohmann::json::parse(reply);
  Candidates candidates;
  for (const nlohmann::json& entry : document.at("candidates")) {
    candidates.devices.push_back(costs::read_candidate(entry));
    candidates.indices.push_back(entry.at("index").dump());
  }
  return candidates;
}

}  // namespace ballast::host
