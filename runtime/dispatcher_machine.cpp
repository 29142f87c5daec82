// This file implements Machine, the interface through which the Router sees a Dispatcher's plugins.
#include "core/error.hpp"
#include "runtime/dispatcher.hpp"
#include "runtime/measure.hpp"

namespace ballast::host {

int Dispatcher::cpu_threads() { return library_ != nullptr ? library_->threads(system_.plugin->backend()) : 1; }

double Dispatcher::measure_thread_rate(Type type) {
  const double rate = measure_cpu([this](const Call& call) { run_on_cpu(call); }, type, Effort::brief);
  ledger_.log().info("measured {}: {:.1f} GFLOP/s on {} threads", blas_of(library_).name, rate / 1e9, cpu_threads());
  return rate / cpu_threads();
}

const Candidates& Dispatcher::listed() {
  return listed_.get([this] {
    const Plugin* plugin = opencl().plugin.get();
    if (plugin == nullptr) return Candidates();
    if (const auto reply = plugin->control(candidates_request)) return read_candidates(*reply);
    ledger_.log().info("{}; staying on the CPU", plugin->last_error());
    return Candidates();
  });
}

// Each candidate gets a plugin instance that is tied to its device, so a call never moves to a device with other costs.
const Dispatcher::Slot& Dispatcher::candidate(std::size_t rank) {
  return candidate_slots_.at(rank).get([&] {
    Settings settings = plugin_settings_;
    settings.device = listed().indices.at(rank);
    return load(shipped_plugin("opencl"), settings);
  });
}

bool Dispatcher::can_run(std::size_t rank, const Call& call) {
  const Slot& slot = candidate(rank);
  return slot.plugin && slot.plugin->query(call) != Ability::unable;
}

bool Dispatcher::can_run(std::size_t rank, const LapackCall& call) {
  const Slot& slot = candidate(rank);
  return slot.plugin && slot.plugin->query(call) != Ability::unable;
}

std::optional<costs::DeviceCosts> Dispatcher::measure(std::size_t rank, Type type) {
  const costs::Candidate& subject = candidates()[rank];
  try {
    const auto run_there = [&](const Call& call) { run_without_cpu(*candidate(rank).plugin, call); };
    costs::DeviceCosts measured = measure_device(run_there, subject, type, available_cores(), Effort::brief);
    ledger_.log().info("measured {}: {:.1f} GFLOP/s, transfers at {:.1f} GB/s", subject.device.name,
                       measured.rates.of(type) / 1e9, measured.transfer_rate / 1e9);
    return measured;
  } catch (const std::exception& error) {
    const bool has_next = rank + 1 < candidates().size();
    const std::string detail = fmt::format("{} cannot be measured: {}; {}", subject.device.name, error.what(),
                                           has_next ? "trying the next device" : "staying on the CPU");
    ledger_.log().info("{}", detail);
    ledger_.note({.device = subject.device.name,
                  .family = "device",
                  .precision = needs_float64(type) ? "d" : "s",
                  .from = "opencl",
                  .to = has_next ? "opencl" : cpu_account().name,
                  .detail = detail});
    return std::nullopt;
  }
}

}  // namespace ballast::host
