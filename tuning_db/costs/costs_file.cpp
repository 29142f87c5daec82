#include "tuning_db/costs/costs_file.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/os/conventions.hpp"
#include "core/os/file.hpp"
#include "core/settings.hpp"
#include "tuning_db/costs/estimates.hpp"
#include "tuning_db/costs/solver_costs.hpp"
#include "tuning_db/reader/document.hpp"

namespace ballast::costs {
namespace {

using nlohmann::json;
using nlohmann::ordered_json;

constexpr int costs_format = 1;

// Calls `action(name, field, unit)` for each number of an entry.
template <class Entry, class Action>
void for_each_number(Entry& entry, const Action& action) {
  if constexpr (std::is_same_v<std::remove_const_t<Entry>, BlasCosts>) {
    action("cpu_core_gflops_s", entry.thread_rates.float32, 1e9);
    action("cpu_core_gflops_d", entry.thread_rates.float64, 1e9);
  } else {
    action("device_gflops_s", entry.rates.float32, 1e9);
    action("device_gflops_d", entry.rates.float64, 1e9);
    action("transfer_gb_per_s", entry.transfer_rate, 1e9);
    action("call_seconds", entry.call_seconds, 1.0);
    action("start_seconds", entry.start_seconds, 1.0);
  }
}

// ---- Reading ----

bool has_member(const json& object, const char* key) {
  if (!object.is_object()) throw Error(Status::invalid, "{} must be an object", tuning::shown(object));
  return object.contains(key);
}

const json& member(const json& object, const char* key) {
  if (!has_member(object, key)) throw Error(Status::invalid, R"("{}" is missing)", key);
  return object.at(key);
}

// Returns the member, or `absent` if it is missing. Throws if its type differs from that of `absent`.
json member_or(const json& object, const char* key, const json& absent) {
  if (!has_member(object, key)) return absent;
  const json& value = object.at(key);
  if (value.type() == absent.type()) return value;
  throw Error(Status::invalid, "{} must be of type {}, not {}", key, absent.type_name(), tuning::shown(value));
}

double positive_number(const json& object, const char* key) {
  const json& value = member(object, key);
  if (value.is_number() && value > 0) return value;
  throw Error(Status::invalid, "{} must be a number above 0, not {}", key, tuning::shown(value));
}

template <class Entry>
Entry with_numbers(Entry entry, const json& object) {
  const json unmeasured = member_or(object, "unmeasured", json::array());
  for_each_number(entry, [&](const char* name, double& field, double unit) {
    if (std::find(unmeasured.begin(), unmeasured.end(), name) == unmeasured.end())
      field = positive_number(object, name) * unit;
  });
  return entry;
}

DeviceName read_name(const json& object) {
  member(object, "device");
  return {member_or(object, "device", ""), member_or(object, "platform", ""), member_or(object, "driver", "")};
}

IntegerGain read_integer_gain(const json& object) {
  // An extent of 1 would mean that they are forced.
  const auto from = static_cast<Index>(std::clamp(std::ceil(positive_number(object, "from")), 2.0, 0x1p40));
  const json& recomputed = member(object, "recomputed");
  if (!recomputed.is_number())
    throw Error(Status::invalid, "recomputed must be a number, not {}", tuning::shown(recomputed));
  return {from, positive_number(object, "gflops") * 1e9, recomputed};
}

void read_device(const json& object, Costs& costs) {
  DeviceCosts entry = with_numbers(DeviceCosts{read_name(object)}, object);
  if (object.contains("host_cores")) entry.host_cores = positive_number(object, "host_cores");
  if (object.contains("integer_double")) entry.integers = read_integer_gain(object.at("integer_double"));
  for (const json& name : member_or(object, "built_solvers", json::array())) {
    if (!name.is_string()) throw Error(Status::invalid, "built_solvers must hold strings, not {}", tuning::shown(name));
    entry.built_solvers |= part_named(name.get<std::string>());
  }
  if (entry.rates != Rates{} && entry.transfer_rate > 0) costs.devices.push_back(entry);
}

void read_library(const json& object, Costs& costs) {
  const BlasCosts entry = with_numbers(BlasCosts{member_or(object, "cpu_blas", "")}, object);
  if (entry.thread_rates != Rates{}) costs.libraries.push_back(entry);
}

Costs parse_costs(const json& root) {
  if (const json& format = member(root, "format"); format != costs_format)
    throw Error(Status::unsupported, "its format is {}, not {}", tuning::shown(format), costs_format);
  Costs costs;
  read_device(root, costs);
  read_library(root, costs);
  for (const json& entry : member_or(root, "other_devices", json::array())) read_device(entry, costs);
  for (const json& entry : member_or(root, "other_libraries", json::array())) read_library(entry, costs);
  for (const json& entry : member_or(root, "listings", json::array())) {
    Listing& listing = costs.listings.emplace_back(Listing{member_or(entry, "fingerprint", ""), {}});
    for (const json& device : member_or(entry, "devices", json::array()))
      listing.candidates.push_back(read_candidate(device));
  }
  return costs;
}

// ---- Writing ----

// Release 1.1 needs every number, so one that is not measured is written from `filler` and named in "unmeasured".
template <class Entry>
void write_numbers(const Entry& entry, const Entry& filler, ordered_json& object) {
  for_each_number(filler, [&](const char* name, double field, double unit) { object[name] = field / unit; });
  for_each_number(entry, [&](const char* name, double field, double unit) {
    if (field > 0) {
      object[name] = field / unit;
    } else {
      object["unmeasured"].push_back(name);
    }
  });
}

void write_name(const DeviceName& device, ordered_json& object) {
  object["device"] = device.name;
  if (!device.platform.empty()) object.update({{"platform", device.platform}, {"driver", device.driver}});
}

void write_device(const DeviceCosts& entry, ordered_json& object) {
  write_name(entry.device, object);
  if (entry.host_cores > 0) object["host_cores"] = entry.host_cores;
  DeviceCosts filler = estimated_gpu(1);
  constexpr Rates never_chosen{1e6, 1e6};
  if (!entry.device.name.empty()) filler.rates = never_chosen;
  write_numbers(entry, filler, object);
  if (entry.built_solvers.any()) object["built_solvers"] = names_of(entry.built_solvers);
  if (const IntegerGain& gain = entry.integers; gain.least_extent > 0)
    object["integer_double"] = {
        {"from", gain.least_extent}, {"gflops", gain.rate / 1e9}, {"recomputed", gain.recomputed}};
}

void write_library(const BlasCosts& entry, ordered_json& object) {
  if (!entry.name.empty()) object["cpu_blas"] = entry.name;
  write_numbers(entry, {.thread_rates = estimated_thread_rates(BlasKind::tuned)}, object);
}

void write_listing(const Listing& listing, ordered_json& object) {
  object["fingerprint"] = listing.fingerprint;
  for (const Candidate& candidate : listing.candidates) {
    ordered_json& entry = object["devices"].emplace_back();
    write_name(candidate.device, entry);
    entry.update({{"gpu", candidate.is_gpu}, {"float64", candidate.has_float64}});
  }
}

}  // namespace

std::filesystem::path costs_file() {
  const std::filesystem::path tuning = user_tuning_folder();
  return tuning.empty() ? tuning : tuning.parent_path() / "costs.json";
}

Costs read_costs(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return {};
  return parse_costs(tuning::parse_json(tuning::read_tuning_file(file)));
}

void write_costs(const std::filesystem::path& file, const Costs& costs) {
  if (file.empty())
    throw Error(Status::failed, "there is no place for the costs: set {} or XDG_DATA_HOME", this_system.home_variable);
  std::filesystem::create_directories(file.parent_path());
  replace_file(std::filesystem::weakly_canonical(file), costs_json(costs) + '\n');
}

std::string costs_json(const Costs& costs) {
  ordered_json root{{"format", costs_format}};
  write_device(costs.devices.empty() ? DeviceCosts{} : costs.devices.front(), root);
  write_library(costs.libraries.empty() ? BlasCosts{} : costs.libraries.front(), root);
  for (std::size_t index = 1; index < costs.devices.size(); ++index)
    write_device(costs.devices[index], root["other_devices"].emplace_back());
  for (std::size_t index = 1; index < costs.libraries.size(); ++index)
    write_library(costs.libraries[index], root["other_libraries"].emplace_back());
  for (const Listing& listing : costs.listings) write_listing(listing, root["listings"].emplace_back());
  return root.dump(2, ' ', false, json::error_handler_t::replace);
}

Candidate read_candidate(const json& entry) {
  return {read_name(entry), member_or(entry, "gpu", true), member_or(entry, "float64", true)};
}

}  // namespace ballast::costs
