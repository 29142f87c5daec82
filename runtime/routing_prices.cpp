#include <algorithm>

#include "runtime/routing_options.hpp"
#include "tuning_db/costs/estimates.hpp"

namespace ballast::host {
namespace {

constexpr double device_measuring_seconds = 0.15;
// A call that is shorter than this on the CPU does not make a program wait for a device, even if it is invited.
constexpr double least_invited_seconds = 0.03;

// The estimate ignores the program cache, whose state would otherwise change where calls run. Only the kernel that was
// measured, and the solvers that the stored costs list, are assumed to be cached.
double build_seconds(const costs::DeviceCosts& device) {
  return device.start_seconds * (device.host_cores > 0 ? 10 : 2.0 / 3);
}
double cached_check_seconds(const costs::DeviceCosts& device) { return device.start_seconds / 20; }

}  // namespace

bool Router::has_failed(const Job& job, std::size_t rank) const {
  const History& history = histories_.at(rank);
  if ((history.failed & measured_bit(job.type())) != 0) return true;
  // Any of a failed call's parts may be at fault. A call that needs another part as well gets its own try.
  return job.solver != nullptr &&
         (costs::parts_needed(*job.solver) & ~costs::SolverParts(history.failed_solvers)).none();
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

double Router::cpu_seconds(const Job& job) const {
  return job.seconds_at(costs::in_use(store_.costs(), processor_.blas));
}

std::optional<double> Router::integer_rate(const Job& job, const costs::Candidate& candidate) const {
  const Call* const call = job.product;
  if (!may_use_integers_ || call == nullptr || !needs_float64(call->type()) || applies_triangle(call->operation))
    return std::nullopt;
  const costs::DeviceCosts* const entry = store_.costs().find(candidate.device);
  if (entry == nullptr || !entry->integers.holds_for(std::min({call->c.rows, call->c.cols, call->a.cols})))
    return std::nullopt;
  return entry->integers.rate;
}

Router::Option Router::best_option(const Job& job, std::span<const costs::Candidate> candidates) const {
  const Type type = job.type();
  Option best;
  for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
    if (needs_float64(type) && !candidates[rank].has_float64 && !integer_rate(job, candidates[rank])) continue;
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

  if (const auto rate = integer_rate(job, candidate)) {
    device.rates.float64 = std::max(*rate, entry->rates.float64);
    option.is_measured = true;
  }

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
    const bool is_wanted = job.is_invited && option.cpu_seconds >= least_invited_seconds;
    option.verdict = affordable || is_wanted ? Verdict::worth_it : Verdict::too_dear;
  } else if (!option.is_measured && !candidate.is_gpu && rank == 0) {
    // Without a GPU, the CPU's OpenCL device is measured once the balance alone covers the cost.
    option.verdict = affordable ? Verdict::worth_it : Verdict::unknown;
  } else {
    option.verdict = Verdict::slower;
  }
  return option;
}

}  // namespace ballast::host
