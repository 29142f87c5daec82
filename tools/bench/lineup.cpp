#include "tools/bench/lineup.hpp"

#include <fstream>

#include "backends/opencl/model/call_json.hpp"
#include "core/error.hpp"
#include "core/os/process.hpp"
#include "core/view_facts.hpp"
#include "tools/bench/openblas.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

class Libballast final : public Contender {
 public:
  // If `queue` is null, `space` must be host memory.
  Libballast(const OpenedBackend& library, Space& space, const ballast_queue* queue)
      : library_(library), space_(space), queue_(queue) {}

  Space& space() override { return space_; }

  std::function<void()> bind(const Problem& problem) override {
    Call call = problem.call(queue_ != nullptr ? Memory::opencl : Memory::host, space_.buffers());
    call.queue = queue_;
    if (problem.result_to_host) call.c = dense_view(call.c.type, Memory::host, host_result(), 1, 1, 1);
    return [this, abi = std::make_shared<AbiCall>(call)] { library_.run(*abi); };
  }

 private:
  const OpenedBackend& library_;
  Space& space_;
  const ballast_queue* queue_;
};

// This variant is forced by a request, as no tuning file can turn it on.
constexpr std::string_view integer_variant = "integer";

std::string setup_key(const Setup& setup) {
  return fmt::format("{} {} {} {} {}", setup.backend, setup.variant, setup.on_device(), setup.verify, setup.drop_in);
}

bool same_key(const json& one, const json& other) {
  return std::ranges::all_of(std::array{"family", "precision", "shape"},
                             [&](const char* field) { return one.at(field) == other.at(field); });
}

}  // namespace

std::string peer_title(const std::string& name) {
  const std::map<std::string, std::string> titles{{"cublas", "cuBLAS"},   {"cusolver", "cuSOLVER"},
                                                  {"clblast", "CLBlast"}, {"openblas", "OpenBLAS"},
                                                  {"netlib", "Netlib"},   {"nvblas", "NVBLAS"}};
  return titles.contains(name) ? titles.at(name) : name;
}

OpenclSpace& Lineup::device_space() { return device_space_ ? *device_space_ : device_space_.emplace(opencl_); }

json Lineup::variant_entries(const std::string& variant) const {
  return opencl_.control({{"request", "variant_entries"}, {"family", "gemm"}, {"variant", variant}});
}

DeviceOptions Lineup::device_options(const Setup& setup) {
  if (setup.variant.empty() || setup.variant == integer_variant) return setup;
  const json entries = variant_entries(setup.variant);
  if (!variant_files_) variant_files_.emplace();
  const std::filesystem::path file = variant_files_->path() / (setup.variant + ".json");
  if (!(std::ofstream(file) << json{{"format", 1}, {"entries", entries}} << std::flush)) {
    throw Error(Status::failed, "cannot write {}", file.string());
  }
  return {.device = setup.device, .tuning_db = file.string()};
}

const OpenedBackend& Lineup::library(const Setup& setup) {
  const std::string key = setup_key(setup);
  if (libraries_.contains(key)) return libraries_.at(key);
  const DeviceOptions chosen = device_options(setup);
  ballast_options options = abi_options(chosen);
  options.backend = setup.backend.c_str();
  options.strict = BALLAST_SWITCH_ON;
  options.verify = setup.verify ? BALLAST_SWITCH_ON : BALLAST_SWITCH_OFF;
  if (setup.variant.empty() || setup.backend != "opencl")
    return libraries_.try_emplace(key, *ballast_plugin_entry(), options).first->second;
  if (setup.variant != integer_variant) options.force_defaults = BALLAST_SWITCH_OFF;
  const OpenedBackend& plugin = libraries_.try_emplace(key, own_plugin("opencl"), options).first->second;
  plugin.control({{"request", "choose_integers"}, {"from", setup.variant == integer_variant ? 1 : 0}});
  return plugin;
}

Contender& Lineup::ballast(const Setup& setup) {
  std::unique_ptr<Contender>& made = contenders_[setup_key(setup)];
  if (made) return *made;
  if (setup.drop_in) {
    // libblas.so.3 has no options. It gets the same CPU BLAS as its peer, so that the difference is its overhead.
    set_variable("BALLAST_BACKEND", setup.backend.c_str());
    set_variable("BALLAST_SYSTEM_BLAS", openblas_file().c_str());
    made = make_fortran_blas({drop_in_blas().string()}, host_space_);
  } else if (setup.on_device()) {
    made = std::make_unique<Libballast>(library(setup), device_space(), device_space().abi_queue());
  } else {
    made = std::make_unique<Libballast>(library(setup), host_space_, nullptr);
  }
  return *made;
}

Contender& Lineup::peer(const std::string& name, const Setup& setup) {
  if (name == "unverified") {
    Setup plain = setup;
    plain.verify = false;
    return ballast(plain);
  }
  if ((name == "cublas" || name == "clblast") && !setup.on_device())
    throw Error(Status::unsupported, "it takes no host memory");
  std::unique_ptr<Contender>& made = contenders_[name == "copy" ? name + setup_key(setup) : name];
  if (made) return *made;
  if (name == "copy") {
    made = make_plain_copy(ballast(setup).space());
  } else if (name == "cublas") {
    made = make_cublas(device_space());
  } else if (name == "clblast") {
    made = make_clblast(device_space());
  } else {
    made = make_fortran_blas(name == "openblas" ? files_of(KnownLibrary::openblas)
                             : name == "netlib" ? files_of(KnownLibrary::netlib_blas)
                                                : std::vector{name},
                             host_space_);
  }
  return *made;
}

std::optional<Index> Lineup::calls_computed(const Setup& setup) {
  if (setup.backend == "auto") return std::nullopt;
  return library(setup).report().at("calls").value(setup.backend, Index{0});
}

json Lineup::parameters_used(const Setup& setup, const Problem& problem) {
  json used = json::array();
  if (setup.backend != "opencl") return used;
  const json report = library(setup).report();
  const json chosen = setup.variant.empty() ? json::array() : variant_entries(setup.variant);
  const OpenedBackend& planner = setup.variant.empty() ? opencl_ : library(setup);
  for (const json& key : planner.control({{"request", "keys"}, {"call", problem.call(Memory::host, {})}})) {
    for (json note : report.at("parameters")) {
      if (!same_key(note, key)) continue;
      for (const json& entry : chosen) {
        if (same_key(entry, key) && note.at("source") == "tuned") note["source"] = entry.at("provenance");
      }
      note.erase("device");
      used.push_back(note);
    }
  }
  return used;
}

}  // namespace ballast::tools
