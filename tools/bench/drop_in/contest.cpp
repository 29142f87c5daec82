#include "tools/bench/drop_in/contest.hpp"

#include <fstream>

#include "core/text.hpp"
#include "tools/bench/openblas.hpp"
#include "tools/bench/rows.hpp"
#include "tools/support/output.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// An entrant is one library with one setting, timed in a process of its own.
struct Entrant {
  std::vector<std::string> files;
  std::vector<std::string> variables{};
  std::string setting{};
  int rounds = 2;
  std::string device{};  // Ballast must have computed on this device. If it is empty, that is not checked.
};

Entrant ballast_entrant(const Group& group, const ballast_device& device) {
  const Setup& setup = group.setup;
  Entrant entrant{.files = {drop_in_blas().string()},
                  .variables = {"BALLAST_BACKEND=opencl", "BALLAST_STRICT=1", "BALLAST_SYSTEM_BLAS=" + openblas_file()},
                  .rounds = group.suite == "nvblas" ? 5 : 2,
                  .device = device.name};
  if (!setup.device.empty()) entrant.variables.push_back("BALLAST_DEVICE=" + setup.device);
  if (!setup.tuning_db.empty()) entrant.variables.push_back("BALLAST_TUNING_DB=" + setup.tuning_db);
  if (setup.force_defaults) entrant.variables.emplace_back("BALLAST_FORCE_DEFAULTS=1");
  return entrant;
}

std::vector<Entrant> nvblas_entrants(const std::filesystem::path& folder) {
  std::vector<Entrant> entrants;
  for (const auto& [tile, pinned] : {std::pair(2048, true), {4096, true}, {4096, false}}) {
    const std::filesystem::path file = folder / fmt::format("{}-{}.conf", tile, pinned);
    std::ofstream(file) << fmt::format(
        "NVBLAS_LOGFILE {}\nNVBLAS_CPU_BLAS_LIB {}\nNVBLAS_GPU_LIST 0\nNVBLAS_TILE_DIM {}\n{}",
        (folder / "log").string(), openblas_file(), tile, pinned ? "NVBLAS_AUTOPIN_MEM_ENABLED\n" : "");
    entrants.push_back({files_of(KnownLibrary::nvblas),
                        {"NVBLAS_CONFIG_FILE=" + file.string()},
                        fmt::format("tile {}, pinning {}", tile, pinned ? "on" : "off")});
  }
  return entrants;
}

void require_device(json& result, const json& report, const std::string& device) {
  const json& used = report.at("parameters");
  const auto is_there = [&](const json& entry) { return entry.at("device") == device; };
  result["calls"] = report.at("calls");
  if (report.at("calls").at("opencl") > 0 && std::all_of(used.begin(), used.end(), is_there)) return;
  result = {{"outcome", "failed"}, {"reason", "the report counts no call on " + device}};
}

// Returns, for each job, the fastest correct result of any entrant, or else the first entrant's failure.
std::vector<json> best_results(const Group& group, const std::vector<Entrant>& entrants, const std::string& name) {
  constexpr double time_limit = 1800;
  std::vector<json> best(group.jobs.size());
  for (const Entrant& entrant : entrants) {
    Workers worker(1, group.setup, time_limit, entrant.variables);
    for (std::size_t index = 0; index < best.size(); ++index) {
      const Job& job = group.jobs[index];
      const json reply = worker.ask({{"request", "job"},
                                     {"files", entrant.files},
                                     {"routine", job.routine},
                                     {"order", job.order},
                                     {"rounds", entrant.rounds}});
      json result = reply.value("result", json{{"outcome", "failed"}, {"reason", reply.at("reason")}});
      if (!entrant.device.empty() && result.at("outcome") == "right")
        require_device(result, reply.at("report"), entrant.device);
      result["name"] = name;
      if (!entrant.setting.empty()) result["setting"] = entrant.setting;
      if (best[index].is_null() || result.value("speed", 0.0) > best[index].value("speed", 0.0)) best[index] = result;
    }
  }
  return best;
}

std::vector<json> peer_results(const Group& group, const ballast_device& device) {
  const std::string& peer = group.peers.front();
  const std::string name = peer_title(peer);
  if (peer == "uncapped") return best_results(group, {ballast_entrant(group, device)}, name);
  if (folded(device.vendor).find("nvidia") == std::string::npos) {
    const json absent{{"name", name}, {"outcome", "absent"}, {"reason", "the device is not NVIDIA's"}};
    std::vector<json> results(group.jobs.size(), absent);
    return results;
  }
  const TemporaryFolder settings;
  return best_results(group, nvblas_entrants(settings.path()), name);
}

}  // namespace

json run_contest(const Group& group, const ballast_device& device) {
  Entrant ballast = ballast_entrant(group, device);
  if (group.suite == "capped") {
    const Index order = group.jobs.front().order;
    ballast.variables.push_back(fmt::format("BALLAST_DEVICE_MEMORY={}", 3 * order * order * Index{sizeof(double)} / 4));
  }
  const std::vector<json> ours = best_results(group, {ballast}, "Ballast");
  const std::vector<json> theirs = peer_results(group, device);
  json rows = json::array();
  for (std::size_t index = 0; index < ours.size(); ++index)
    add_peer(rows.emplace_back(job_row(group.jobs[index], ours[index])), theirs[index]);
  return rows;
}

}  // namespace ballast::tools
