#include "tuning_db/costs/costs.hpp"

#include <algorithm>

namespace ballast::costs {
namespace {

// The lists are capped, because a home folder may serve many machines for years and the file is read at every start.
constexpr std::size_t most_entries = 16;

template <class Entries, class Test>
auto* first_where(Entries& entries, const Test& test) {
  const auto found = std::ranges::find_if(entries, test);
  return found != entries.end() ? &*found : nullptr;
}

template <class Entry>
void put_first(std::vector<Entry>& entries, const Entry& entry) {
  entries.insert(entries.begin(), entry);
  if (entries.size() > most_entries) entries.pop_back();
}

void fill(double& number, double newer) {
  if (number == 0) number = newer;
}

void fill(Rates& rates, const Rates& newer) {
  fill(rates.float32, newer.float32);
  fill(rates.float64, newer.float64);
}

void fill(DeviceCosts& known, const DeviceCosts& newer) {
  const Rates before = known.rates;
  known.built_solvers |= newer.built_solvers;
  if (known.integers == IntegerGain{}) known.integers = newer.integers;
  // A CPU device's new rates are scaled, so that both precisions refer to the same number of cores.
  const double scale = known.host_cores > 0 && newer.host_cores > 0 ? known.host_cores / newer.host_cores : 1;
  fill(known.rates, {newer.rates.float32 * scale, newer.rates.float64 * scale});
  // A measurement in a slow precision understates the transfer rate, so the higher rate is kept.
  if (known.rates != before) known.transfer_rate = std::max(known.transfer_rate, newer.transfer_rate);
}

}  // namespace

const DeviceCosts* Costs::find(const DeviceName& device) const {
  return first_where(devices, [&](const DeviceCosts& entry) { return entry.describes(device); });
}

const BlasCosts* Costs::find(const Blas& library) const {
  return first_where(libraries, [&](const BlasCosts& entry) {
    return entry.name.empty() ? library.kind == BlasKind::tuned : entry.name == library.name;
  });
}

const Listing* Costs::find_listing(std::string_view fingerprint) const {
  return first_where(listings, [&](const Listing& entry) { return entry.fingerprint == fingerprint; });
}

void Costs::add(const Costs& newer) {
  for (const DeviceCosts& entry : newer.devices) {
    DeviceCosts* known = first_where(devices, [&](const DeviceCosts& old) { return old.describes(entry.device); });
    known != nullptr ? fill(*known, entry) : put_first(devices, entry);
  }
  for (const BlasCosts& entry : newer.libraries) {
    BlasCosts* known = first_where(libraries, [&](const BlasCosts& old) { return old.name == entry.name; });
    known != nullptr ? fill(known->thread_rates, entry.thread_rates) : put_first(libraries, entry);
  }
  replace({.listings = newer.listings});
}

void Costs::replace(const Costs& newer) {
  for (auto entry = newer.devices.rbegin(); entry != newer.devices.rend(); ++entry) {
    std::erase_if(devices, [&](const DeviceCosts& old) { return old.describes(entry->device); });
    put_first(devices, *entry);
  }
  for (const BlasCosts& entry : newer.libraries) {
    std::erase_if(libraries, [&](const BlasCosts& old) { return old.name.empty() || old.name == entry.name; });
    put_first(libraries, entry);
  }
  for (const Listing& entry : newer.listings) {
    if (std::ranges::count(listings, entry) > 0) continue;
    std::erase_if(listings, [&](const Listing& old) { return old.fingerprint == entry.fingerprint; });
    put_first(listings, entry);
  }
}

bool outruns(const DeviceCosts& rival, const DeviceCosts& holder) {
  // Many GPUs lose to a CPU only in double precision, so a CPU device cannot win without single-precision rates.
  if (rival.host_cores > 0 && (rival.rates.float32 == 0 || holder.rates.float32 == 0)) return false;
  double speedup = 1;
  for (const Type type : {Type::float32, Type::float64}) {
    if (rival.rates.of(type) == 0 || holder.rates.of(type) == 0) continue;
    const auto seconds = [&](const DeviceCosts& costs) {
      constexpr double order = 4096;
      return order * order *
             (2 * order / costs.rates.of(type) + 3 * static_cast<double>(bytes_of(type)) / costs.transfer_rate);
    };
    speedup *= seconds(holder) / seconds(rival);
  }
  return speedup > 1.25;
}

}  // namespace ballast::costs
