#include "runtime/routing.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/lapack_facts.hpp"
#include "core/lapack_work.hpp"
#include "core/os/driver_setup.hpp"
#include "core/os/file.hpp"
#include "runtime/routing_options.hpp"
#include "tuning_db/costs/estimates.hpp"

namespace ballast::host {
namespace {

// With fewer operations per byte than this, the CPU finishes in the time that it takes to read the operands.
constexpr double least_intensity = 4;

// The balance grows by these two fractions: one of a call's time on the CPU, and one of the time that a device saves.
constexpr double allowance = 0.04;
constexpr double share_of_gain = 0.5;
constexpr double cpu_measuring_seconds = 0.1;

// Returns how many operations one CPU thread does while the quickest device answers an empty call, times the margin.
double least_flops(const costs::Costs& measured, const Processor& processor) {
  double call_seconds = costs::estimated_gpu(processor.cores).call_seconds;
  for (const costs::DeviceCosts& device : measured.devices) {
    if (device.call_seconds > 0) call_seconds = std::min(call_seconds, device.call_seconds);
  }
  const costs::Rates rates = costs::in_use(measured, processor.blas);
  return std::min(rates.float32, rates.float64) * call_seconds * margin;
}

std::time_t time_written(const std::filesystem::path& file) {
  return facts_of_file(file).value_or(FileFacts()).written;
}

}  // namespace

Router::Router(Machine& machine, Processor processor, std::string wanted_device, std::filesystem::path costs_file,
               const Log& log)
    : machine_(machine),
      processor_(std::move(processor)),
      wanted_device_(std::move(wanted_device)),
      store_(std::move(costs_file), log),
      flop_floor_(least_flops(store_.costs(), processor_)) {}

Route Router::route(const Call& call, Occasion occasion) {
  // libblas.so.3 sends such small or memory-bound calls here only for a trace or a report, so they must not change the
  // router's state.
  const double flops = flop_count(call);
  if (flops < flop_floor_) return {std::nullopt, "too small for a device"};
  if (!reads_inputs(call) || flops < least_intensity * operand_bytes(call)) return {std::nullopt, "memory-bound"};
  return route({&call, nullptr, machine_.cpu_threads()}, occasion);
}

Route Router::route(const LapackCall& call, Occasion occasion) {
  // As above: the gates send no call here whose every extent is this small.
  const auto longest = static_cast<double>(std::max({call.a.rows, call.a.cols, call.b.rows, call.b.cols}));
  if (call.a.empty() || most_flops_a_term * longest * longest * longest <= flop_floor_)
    return {std::nullopt, "too small for a device"};
  if (const LapackWork work = work_of(call);
      work.serial_elements == 0 && work.flops < least_intensity * operand_bytes(call))
    return {std::nullopt, "memory-bound"};
  return route({nullptr, &call, machine_.cpu_threads()}, occasion);
}

Route Router::route(Job job, Occasion occasion) {
  job.is_invited = occasion == Occasion::invited_call;
  if (occasion != Occasion::inner_call) balance_seconds_ += allowance * cpu_seconds(job);
  // Each iteration either routes the call or learns something new about the machine.
  for (;;) {
    job.listed = listed_;
    const std::span candidates = job.listed ? machine_.candidates() : expectation().candidates;
    const Option option = best_option(job, candidates);
    if (option.verdict != Verdict::worth_it) {
      Route on_cpu = option.on_cpu();
      on_cpu.was_turned_down = job.turned_down.any();
      return on_cpu;
    }
    if (!job.listed) {
      balance_seconds_ -= option.start_seconds;
      list_devices(candidates[option.rank]);
    } else if (job.product != nullptr ? !machine_.can_run(option.rank, *job.product)
                                      : !machine_.can_run(option.rank, *job.solver)) {
      job.turned_down.set(option.rank);
    } else if (!option.is_measured) {
      if (!measure(option, job.type())) return option.on_cpu();
    } else if (!lacks_cpu_rate(job.type()) || option.spare_seconds < cpu_measuring_seconds ||
               !measure(option, job.type())) {
      note_use(job, option.rank);
      const double gain = occasion != Occasion::question ? option.cpu_seconds - option.device_seconds : 0;
      balance_seconds_ += share_of_gain * gain - option.start_seconds - option.first_use_seconds;
      return {option.rank, "faster on the device, transfers included", option.cpu_seconds, option.device_seconds};
    }
  }
}

void Router::note_use(const Job& job, std::size_t rank) {
  History& history = histories_.at(rank);
  if (job.product != nullptr) {
    history.used |= kernel_bit(*job.product);
    return;
  }
  const costs::SolverParts parts = costs::parts_needed(*job.solver);
  const costs::SolverParts used_before(history.used_solvers.fetch_or(parts.to_ullong()));
  const costs::DeviceCosts* const entry = store_.costs().find(machine_.candidates()[rank].device);
  if (entry == nullptr || (parts & ~used_before & ~entry->built_solvers).none()) return;
  costs::DeviceCosts news = *entry;
  news.built_solvers |= parts;
  store_.learn([&](const costs::Costs& /*known*/) { return costs::Costs{.devices = {news}}; });
}

void Router::avoid(std::size_t rank, const LapackCall& call) {
  histories_.at(rank).failed_solvers |= costs::parts_needed(call).to_ullong();
}

const Router::Expectation& Router::expectation() {
  return expectation_.get([this] {
    const DriverSetup setup = read_driver_setup(wanted_device_);
    const costs::Costs& measured = store_.costs();
    if (const costs::Listing* listing = measured.find_listing(setup.fingerprint))
      return Expectation{setup.fingerprint, listing->candidates};
    Expectation expected{setup.fingerprint, {}};
    for (const costs::DeviceCosts& entry : measured.devices)
      expected.candidates.push_back({.device = entry.device, .is_gpu = entry.host_cores == 0});
    // A costs file from release 1.1 has no fingerprint. It is taken to describe the default device, unless a driver has
    // been installed since it was written.
    const bool is_complete = measured.listings.empty() && measured.devices.size() == 1 &&
                             measured.devices[0].device.platform.empty() && wanted_device_.empty() &&
                             time_written(store_.file()) >= setup.last_installed;
    // Otherwise there may be a GPU that nobody has seen yet.
    if (!is_complete) expected.candidates.emplace_back();
    return expected;
  });
}

void Router::list_devices(const costs::Candidate& hoped_for) {
  const std::span found = machine_.candidates();
  listed_ = true;
  // An empty list is not stored. It is cheap to find again, and the cause may be specific to this process.
  if (found.empty()) return;
  const Expectation& expected = expectation();
  const auto is_hoped_for = [&](const costs::Candidate& candidate) {
    return costs::DeviceCosts{hoped_for.device}.describes(candidate.device);
  };
  // The file is not rewritten if it predicted the devices correctly.
  const bool was_right = store_.costs().find_listing(expected.fingerprint) != nullptr
                             ? std::ranges::equal(found, expected.candidates)
                             : std::ranges::any_of(found, is_hoped_for);
  if (was_right) return;
  store_.learn([&](const costs::Costs& /*known*/) {
    return costs::Costs{.listings = {{expected.fingerprint, {found.begin(), found.end()}}}};
  });
}

bool Router::lacks_cpu_rate(Type type) const {
  const costs::BlasCosts* entry = store_.costs().find(processor_.blas);
  return (entry == nullptr || entry->thread_rates.of(type) == 0) && (cpu_tried_ & measured_bit(type)) == 0;
}

// The CPU is measured after the device, because its BLAS threads go on spinning after a call.
bool Router::measure(const Option& option, Type type) {
  History& history = histories_.at(option.rank);
  return store_.learn([&](const costs::Costs& known) {
    costs::Costs news;
    const costs::DeviceCosts* device = known.find(machine_.candidates()[option.rank].device);
    if (device == nullptr || device->rates.of(type) == 0) {
      balance_seconds_ -= option.start_seconds + option.measuring_seconds;
      const auto measured = machine_.measure(option.rank, type);
      (measured ? history.used : history.failed) |= measured_bit(type);
      if (!measured) return news;
      news.devices.push_back(*measured);
    }
    cpu_tried_ |= measured_bit(type);
    const costs::BlasCosts* library = known.find(processor_.blas);
    if (library != nullptr && library->thread_rates.of(type) > 0) return news;
    balance_seconds_ -= cpu_measuring_seconds;
    guarded([&] {
      // A busy moment can make a threaded library seem many times slower. The rate is stored permanently, so it is kept
      // to at least half of the estimate.
      const double least = costs::estimated_thread_rates(processor_.blas.kind).of(type) / 2;
      const double rate = std::max(machine_.measure_thread_rate(type), least);
      news.libraries.emplace_back(costs::BlasCosts{processor_.blas.name}).thread_rates.of(type) = rate;
    });
    return news;
  });
}

}  // namespace ballast::host
