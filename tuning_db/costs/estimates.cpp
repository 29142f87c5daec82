#include "tuning_db/costs/estimates.hpp"

#include <algorithm>

namespace ballast::costs {
namespace {

void prefer(double& estimate, double measured) {
  if (measured > 0) estimate = measured;
}

void prefer(Rates& estimate, const Rates& measured) {
  prefer(estimate.float32, measured.float32);
  prefer(estimate.float64, measured.float64);
}

// Assumes that an OpenCL device on the host's CPU runs at half the speed of a tuned BLAS.
DeviceCosts estimated_cpu_device(double cores) {
  return {.rates = {40e9 * cores, 20e9 * cores},
          .transfer_rate = 5e9,
          .call_seconds = 150e-6,
          .start_seconds = 0.4,
          .host_cores = cores};
}

}  // namespace

DeviceCosts estimated_gpu(int cores) {
  return {.rates = {7e12, 7e12},
          .transfer_rate = 5e9 + 0.6e9 * std::min(cores, 16),
          .call_seconds = 150e-6,
          .start_seconds = 0.6};
}

Rates estimated_thread_rates(BlasKind kind) {
  if (kind == BlasKind::tuned) return {80e9, 40e9};
  return kind == BlasKind::plain ? Rates{8e9, 4e9} : Rates{16e9, 8e9};
}

DeviceCosts in_use(const Costs& measured, const Candidate& candidate, int cores) {
  const DeviceCosts* entry = measured.find(candidate.device);
  if (entry == nullptr) return candidate.is_gpu ? estimated_gpu(cores) : estimated_cpu_device(cores);
  DeviceCosts costs = entry->host_cores > 0 ? estimated_cpu_device(entry->host_cores) : estimated_gpu(cores);
  costs.built_solvers = entry->built_solvers;
  prefer(costs.rates, entry->rates);
  prefer(costs.transfer_rate, entry->transfer_rate);
  prefer(costs.call_seconds, entry->call_seconds);
  prefer(costs.start_seconds, entry->start_seconds);
  return costs;
}

Rates in_use(const Costs& measured, const Blas& library) {
  Rates rates = estimated_thread_rates(library.kind);
  if (const BlasCosts* entry = measured.find(library)) prefer(rates, entry->thread_rates);
  return rates;
}

}  // namespace ballast::costs
