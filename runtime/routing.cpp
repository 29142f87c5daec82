#include "runtime/routing.hpp"

#include <algorithm>
#include <bitset>

#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/lapack_facts.hpp"
#include "core/lapack_work.hpp"
#include "core/os/driver_setup.hpp"
#include "core/os/file.hpp"
#include "core/work.hpp"
#include "tuning_db/costs/estimates.hpp"
#include "tuning_db/costs/solver_costs.hpp"

namespace ballast::host {
namespace {

// With fewer operations per byte than this, the CPU finishes in the time that it takes to read the operands.
constexpr double least_intensity = 4;
// A device must be faster by this factor. The model is rough, so a near tie stays on the CPU.
constexpr double margin = 1.25;
// A triangular solve is this much slower than a product, because it handles small blocks one after another.
constexpr double solve_slowdown = 4;

// The balance grows by these two fractions: one of a call's time on the CPU, and one of the time that a device saves.
constexpr double allowance = 0.04;
constexpr double share_of_gain = 0.5;
constexpr double device_measuring_seconds = 0.15;
constexpr double cpu_measuring_seconds = 0.1;

// Calls of one kind in one type share most of their kernels.
enum class KernelKind : std::uint32_t { product, structured_product, two_products, triangular, count };

std::uint32_t bit_of(Type type, KernelKind kind) {
  const auto row = static_cast<std::uint32_t>(type) * static_cast<std::uint32_t>(KernelKind::count);
  return 1U << (row + static_cast<std::uint32_t>(kind));
}

std::uint32_t kernel_bit(const Call& call) {
  if (applies_triangle(call.operation)) return bit_of(call.type(), KernelKind::triangular);
  if (call.operation == Operation::mul2) return bit_of(call.type(), KernelKind::two_products);
  return bit_of(call.type(), call.a.dense() && call.b.dense() ? KernelKind::product : KernelKind::structured_product);
}

// Returns the bit of the kernel on which the rate for this type is measured.
std::uint32_t measured_bit(Type type) {
  return bit_of(needs_float64(type) ? Type::float64 : Type::float32, KernelKind::product);
}

// The estimate ignores the program cache, whose state would otherwise change where calls run. Only the kernel that was
// measured, and the solvers that the stored costs list, are assumed to be cached.
double build_seconds(const costs::DeviceCosts& device) {
  return device.start_seconds * (device.host_cores > 0 ? 10 : 2.0 / 3);
}
double cached_check_seconds(const costs::DeviceCosts& device) { return device.start_seconds / 20; }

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

// The verdicts are ordered from the least promising to the most.
enum class Router::Verdict { cannot_run, unknown, slower, too_dear, worth_it };

// A job is either a product or a solver.
struct Router::Job {
  const Call* product;
  const LapackCall* solver;
  int threads;
  bool listed = false;
  std::bitset<most_candidates> turned_down{};

  [[nodiscard]] Type type() const { return product != nullptr ? product->type() : solver->type(); }

  [[nodiscard]] double seconds_at(const costs::Rates& thread_rates) const {
    const double rate = thread_rates.of(type());
    return product != nullptr ? flop_count(*product) / (rate * threads) : costs::cpu_solver_seconds(*solver, rate, threads);
  }

  [[nodiscard]] double seconds_on(const costs::DeviceCosts& device) const {
    if (solver != nullptr) return costs::device_solver_seconds(*solver, device);
    const double slowdown = product->operation == Operation::trsolve ? solve_slowdown : 1;
    return device.call_seconds + operand_bytes(*product) / device.transfer_rate +
           flop_count(*product) / device.rates.of(type()) * slowdown;
  }
};

struct Router::Option {
  Verdict verdict = Verdict::cannot_run;
  std::size_t rank = 0;
  bool is_measured = true;
  bool lacks_solvers = false;  // No process has built some of the solver's kernels.
  double cpu_seconds = 0;
  double device_seconds = 0;
  // These one-time costs must be paid before the call can run.
  double start_seconds = 0;
  double measuring_seconds = 0;
  double first_use_seconds = 0;
  double spare_seconds = 0;  // This much of the gain and the balance is left after those costs.

  [[nodiscard]] Route on_cpu() const {
    const auto because = [&](std::string_view reason) {
      return Route{std::nullopt, reason, cpu_seconds, device_seconds};
    };
    switch (verdict) {
      case Verdict::cannot_run: return because("no OpenCL device can run it");
      case Verdict::unknown: return because("the device is not known to beat the system BLAS");
      case Verdict::slower: return because("a device would be no faster, transfers included");
      case Verdict::worth_it: return because("another thread is measuring a device");
      default: break;
    }
    if (lacks_solvers) return because("not yet worth building the solver, which `ballast calibrate` does ahead");
    return because(start_seconds > 0 ? "not yet worth starting OpenCL" : "not yet worth building a kernel");
  }
};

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
  if (const LapackWork work = work_of(call); work.serial_elements == 0 && work.flops < least_intensity * operand_bytes(call))
    return {std::nullopt, "memory-bound"};
  return route({nullptr, &call, machine_.cpu_threads()}, occasion);
}

Route Router::route(Job job, Occasion occasion) {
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

bool Router::has_failed(const Job& job, std::size_t rank) const {
  const History& history = histories_.at(rank);
  if ((history.failed & measured_bit(job.type())) != 0) return true;
  // Any of a failed call's parts may be at fault. A call that needs another part as well gets its own try.
  return job.solver != nullptr && (costs::parts_needed(*job.solver) & ~costs::SolverParts(history.failed_solvers)).none();
}

double Router::first_use_seconds(const Job& job, const costs::DeviceCosts& device, const Option& option) const {
  static const History none;
  const History& history = job.listed ? histories_.at(option.rank) : none;
  if (job.solver != nullptr) {
    const costs::SolverParts unused = costs::parts_needed(*job.solver) & ~costs::SolverParts(history.used_solvers);
    // Most of these programs are checked together, which halves the time for each.
    return costs::program_count(unused) * cached_check_seconds(device) / 2 +
           costs::program_count(unused & ~device.built_solvers) * build_seconds(device);
  }
  const std::uint32_t kernel = kernel_bit(*job.product);
  if ((history.used & kernel) != 0) return 0;
  if (kernel != measured_bit(job.type())) return build_seconds(device);
  const bool is_included = !history.is_started() || !option.is_measured;
  return is_included ? 0 : cached_check_seconds(device);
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

double Router::cpu_seconds(const Job& job) const {
  return job.seconds_at(costs::in_use(store_.costs(), processor_.blas));
}

Router::Option Router::best_option(const Job& job, std::span<const costs::Candidate> candidates) const {
  const Type type = job.type();
  Option best;
  for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
    if (needs_float64(type) && !candidates[rank].has_float64) continue;
    if (job.listed && (rank >= most_candidates || job.turned_down[rank] || has_failed(job, rank))) continue;
    const bool has_rival = best.verdict == Verdict::worth_it;
    // A pending measurement comes first, since it decides what the other devices must beat.
    if (has_rival && !best.is_measured) break;
    const Option option =
        assess(job, candidates[rank], rank, has_rival ? std::optional(best.device_seconds) : std::nullopt);
    if (option.verdict > best.verdict || option.verdict == Verdict::worth_it) best = option;
  }
  return best;
}

Router::Option Router::assess(const Job& job, const costs::Candidate& candidate, std::size_t rank,
                              std::optional<double> rival_seconds) const {
  const Type type = job.type();
  const costs::DeviceCosts* const entry = store_.costs().find(candidate.device);
  costs::DeviceCosts device = costs::in_use(store_.costs(), candidate, processor_.cores);
  const bool tuned_blas = processor_.blas.kind == costs::BlasKind::tuned;
  Option option{
      .rank = rank, .is_measured = entry != nullptr && entry->rates.of(type) > 0, .cpu_seconds = cpu_seconds(job)};

  // A host that limits its BLAS to a few threads has other uses for the rest of its cores.
  const double cores_allowed = tuned_blas ? job.threads : processor_.cores;
  if (device.host_cores > 0) device.rates.of(type) *= cores_allowed / device.host_cores;
  option.device_seconds = job.seconds_on(device);

  // The cost of starting one device was already charged when the devices were listed.
  if (!job.listed || (!histories_.at(rank).is_started() && std::ranges::any_of(histories_, &History::is_started)))
    option.start_seconds = device.start_seconds;
  if (!option.is_measured) option.measuring_seconds = build_seconds(device) + device_measuring_seconds;
  option.first_use_seconds = first_use_seconds(job, device, option);
  option.lacks_solvers = job.solver != nullptr && candidate.is_gpu && !is_complex(type) &&
                         (costs::parts_needed(*job.solver) & ~device.built_solvers).any();

  double seconds_to_beat = rival_seconds.value_or(option.cpu_seconds);
  // An estimate for a GPU is compared with an estimate for the CPU. Otherwise a fast CPU would keep the GPU from ever
  // being measured.
  if (!option.is_measured && candidate.is_gpu && !rival_seconds)
    seconds_to_beat = std::max(seconds_to_beat, job.seconds_at(costs::estimated_thread_rates(processor_.blas.kind)));
  const bool wins = option.device_seconds * margin < seconds_to_beat;
  // Time that is already spent is no reason to pass up a gain, so a negative balance counts as zero.
  option.spare_seconds = std::max(balance_seconds_.load(), 0.0) + (wins ? seconds_to_beat - option.device_seconds : 0) -
                         option.start_seconds - option.measuring_seconds - option.first_use_seconds;
  const bool affordable = option.spare_seconds >= 0;
  if (wins) {
    option.verdict = affordable ? Verdict::worth_it : Verdict::too_dear;
  } else if (!option.is_measured && !candidate.is_gpu && rank == 0) {
    // Without a GPU, the CPU's OpenCL device is measured once the balance alone covers the cost.
    option.verdict = affordable ? Verdict::worth_it : Verdict::unknown;
  } else {
    option.verdict = Verdict::slower;
  }
  return option;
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
