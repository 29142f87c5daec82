#include "tools/calibrate.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/lapack_facts.hpp"
#include "core/os/driver_setup.hpp"
#include "core/settings.hpp"
#include "runtime/machine.hpp"
#include "runtime/measure.hpp"
#include "tools/bench/solvers/solver_problem.hpp"
#include "tools/integer_contest.hpp"
#include "tools/support/opened_backend.hpp"
#include "tools/support/output.hpp"
#include "tools/support/stopwatch.hpp"
#include "tuning_db/costs/costs_file.hpp"
#include "tuning_db/costs/solver_costs.hpp"

namespace ballast::tools {
namespace {

host::RunCall calls_on(const OpenedBackend& backend) {
  return [&backend](const Call& call) { backend.run(AbiCall(call)); };
}

costs::BlasCosts calibrate_library(const Settings& settings) {
  const OpenedBackend system(own_plugin("system"), FullOptions(settings));
  const auto* library = static_cast<const SystemRoutines*>(system.extension(system_routines_extension));
  const auto rate = [&](Type type) {
    return host::measure_cpu(calls_on(system), type, host::Effort::thorough) / library->threads(system.backend());
  };
  return {host::blas_of(library).name, {rate(Type::float32), rate(Type::float64)}};
}

// Runs each solver once, so that the program cache holds its kernels and `auto` need not pay for them. The order is
// large enough to reach the kernels for large products, if that takes the device no more than seconds.
costs::SolverParts build_solvers(const OpenedBackend& opencl, const costs::Rates& rates, const Output& out) {
  costs::SolverParts built;
  for (const Type type : {Type::float32, Type::float64}) {
    const auto order = static_cast<Index>(std::min(std::cbrt(rates.of(type) / 100), 4000.0));
    if (order == 0) continue;
    for (const char* stem : {"gesv", "potrf", "geqrf", "syevd", "gesdd"}) {
      SolverProblem problem({fmt::format("{}{}", precision_name(type), stem), order});
      LapackCall call = problem.call(Memory::host, problem.buffers());
      const auto run = [&] {
        problem.reset();
        opencl.run(call);
        // One right side takes other kernels than many do.
        if (std::exchange(call.b.cols, 1) > 1) opencl.run(call);
      };
      if (guarded(run) == BALLAST_DONE) {
        built |= costs::parts_needed(call);
      } else {
        out.line("{} cannot be built ahead: {}", routine_name(call), last_error());
      }
    }
  }
  return built;
}

void use_integers_from(Index extent, const OpenedBackend& opencl) {
  opencl.control({{"request", "choose_integers"}, {"from", extent}});
}

costs::IntegerGain calibrate_integers(const OpenedBackend& native, double native_rate, const Settings& settings) {
  const OpenedBackend integers(own_plugin("opencl"), FullOptions(settings));
  // An extent of 1 would force them, and so keep to slower instructions if the fastest fail.
  use_integers_from(2, integers);
  const auto recomputed_share = [&] {
    const nlohmann::json work = integers.report().at("integer_double").at(0);
    return work.at("recomputed").get<double>() / work.at("elements").get<double>();
  };
  if (native_rate > 0) return find_integer_gain({calls_on(integers), calls_on(native), native_rate, recomputed_share});
  const OpenedBackend cpu(own_plugin("system"), FullOptions(settings));
  const double cpu_rate = host::measure_cpu(calls_on(cpu), Type::float64, host::Effort::brief);
  return find_integer_gain({calls_on(integers), calls_on(cpu), cpu_rate, recomputed_share});
}

// `settings` must select the candidate's device.
costs::DeviceCosts calibrate_device(const costs::Candidate& candidate, const Settings& settings, double listing_seconds,
                                    const Output& out) {
  const OpenedBackend opencl(own_plugin("opencl"), FullOptions(settings));
  use_integers_from(0, opencl);
  const auto measure = [&](Type type) {
    return host::measure_device(calls_on(opencl), candidate, type, host::available_cores(), host::Effort::thorough);
  };
  costs::Costs both{.devices = {measure(Type::float32)}};
  if (candidate.has_float64) both.add({.devices = {measure(Type::float64)}});
  costs::DeviceCosts measured = both.devices.front();
  measured.call_seconds = host::measure_tiny_call(calls_on(opencl)).later_seconds;
  // A second backend finds the programs in the cache, as a later process will.
  const OpenedBackend again(own_plugin("opencl"), FullOptions(settings));
  measured.start_seconds = listing_seconds + host::measure_tiny_call(calls_on(again)).first_seconds;
  // A CPU's doubles are never so slow that 17 products of bytes would beat one of theirs.
  const auto try_integers = [&] { measured.integers = calibrate_integers(opencl, measured.rates.float64, settings); };
  if (candidate.is_gpu && guarded(try_integers) != BALLAST_DONE)
    out.line("Integer products cannot be measured on {}: {}", candidate.device.name, last_error());
  // A GPU that is slower than a few cores would never get a LAPACK call.
  constexpr double least_rate = 500e9;
  if (candidate.is_gpu && measured.rates.float32 > least_rate)
    measured.built_solvers = build_solvers(opencl, measured.rates, out);
  return measured;
}

costs::Costs calibrate_devices(Settings settings, const Output& out) {
  const Stopwatch listing;
  const OpenedBackend opencl(own_plugin("opencl"), FullOptions(settings));
  const host::Candidates candidates =
      host::read_candidates(json_text(opencl.control(nlohmann::json::parse(host::candidates_request))));
  const double listing_seconds = listing.seconds();

  costs::Costs measured{.listings = {{read_driver_setup(settings.device).fingerprint, candidates.devices}}};
  for (std::size_t rank = 0; rank < candidates.devices.size(); ++rank) {
    const costs::Candidate& candidate = candidates.devices[rank];
    settings.device = candidates.indices[rank];
    try {
      measured.devices.push_back(calibrate_device(candidate, settings, listing_seconds, out));
    } catch (const Error& error) {
      out.line("{} cannot be measured: {}", candidate.device.name, error.what());
    }
  }
  if (measured.devices.empty()) throw Error(Status::failed, "no device could be measured");
  return measured;
}

}  // namespace

Exit calibrate(const CommonOptions& options) {
  const Output out(options.json);
  const std::filesystem::path file = costs::costs_file();
  if (file.empty()) throw Error(Status::failed, "there is no place for the costs: set HOME or XDG_DATA_HOME");
  std::filesystem::create_directories(file.parent_path());

  const ballast_options given = abi_options(options);
  Settings settings = read_settings(&given);
  settings.backend.clear();
  settings.strict = true;
  costs::Costs measured = calibrate_devices(settings, out);
  try {
    measured.libraries.push_back(calibrate_library(settings));
  } catch (const Error& error) {
    out.line("The CPU's rate stays an estimate: {}", error.what());
  }

  costs::Costs all;
  try {
    all = costs::read_costs(file);
  } catch (const Error& error) {
    out.line("Replacing {}: {}", file.string(), error.what());
  }
  all.replace(measured);
  costs::write_costs(file, all);
  const std::string text = costs::costs_json(all);
  out.line("{}\nSaved in {}", text, file.string());
  out.result(nlohmann::json::parse(text));
  return Exit::good;
}

}  // namespace ballast::tools
