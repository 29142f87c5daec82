// The router decides where `auto` runs a call on host memory. It uses a cost model and never reads a clock. So once the
// costs are stored, a program's calls run on the same devices, and round the same way, every time.
//
// Starting a driver, measuring a device and using a kernel for the first time are one-time costs. The balance is a
// budget for them, in seconds. It grows by a small fraction (the allowance) of each call's CPU time, and by part of the
// time that devices have saved. A call pays a one-time cost only if its own gain plus the balance covers it. So,
// according to the model, a program is never slowed by more than the allowance, whenever it ends.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "core/lazy.hpp"
#include "core/settings.hpp"
#include "runtime/cost_store.hpp"
#include "runtime/machine.hpp"
#include "runtime/route.hpp"

namespace ballast::host {

// A question only asks where a call would run. It adds no gain to the balance, because the calls that follow it do. An
// inner call is made by a LAPACK routine on the CPU, whose time has earned its allowance already. An invited call
// need not repay the one-time costs; see invitation.hpp.
enum class Occasion { call, inner_call, question, invited_call };

struct Processor {
  int cores;
  costs::Blas blas;
};

class Router {
 public:
  static constexpr std::size_t most_candidates = 8;

  // `wanted_device` is the value of BALLAST_DEVICE.
  Router(Machine& machine, Processor processor, std::string wanted_device, std::filesystem::path costs_file,
         const Log& log);

  Route route(const Call& call, Occasion occasion);
  Route route(const LapackCall& call, Occasion occasion);
  // Keeps calls like this one, which has failed on that candidate, away from it.
  void avoid(std::size_t rank, const LapackCall& call);

  // No call with fewer real operations goes to a device or changes a later route, whatever the number of threads.
  [[nodiscard]] double flop_floor() const { return flop_floor_; }

 private:
  enum class Verdict;
  struct Job;
  struct Option;

  // Holds the devices that the stored costs predict, before any driver has started.
  struct Expectation {
    std::string fingerprint;
    std::vector<costs::Candidate> candidates;
  };

  // Records which kinds of kernel this process has used on one candidate, and which have failed, with one bit for each.
  struct History {
    std::atomic<std::uint32_t> used{0};
    std::atomic<std::uint32_t> failed{0};
    // These two hold SolverParts.
    std::atomic<std::uint64_t> used_solvers{0};
    std::atomic<std::uint64_t> failed_solvers{0};

    [[nodiscard]] bool is_started() const { return used != 0 || used_solvers != 0; }
  };

  Route route(Job job, Occasion occasion);
  const Expectation& expectation();
  [[nodiscard]] double cpu_seconds(const Job& job) const;
  [[nodiscard]] bool has_failed(const Job& job, std::size_t rank) const;
  [[nodiscard]] double first_use_seconds(const Job& job, const costs::DeviceCosts& device, const Option& option) const;
  void note_use(const Job& job, std::size_t rank);
  // Returns the rate at which the device would compute this job by integer products, if it would.
  [[nodiscard]] std::optional<double> integer_rate(const Job& job, const costs::Candidate& candidate) const;
  [[nodiscard]] Option best_option(const Job& job, std::span<const costs::Candidate> candidates) const;
  [[nodiscard]] Option assess(const Job& job, const costs::Candidate& candidate, std::size_t rank,
                              std::optional<double> rival_seconds) const;
  void list_devices(const costs::Candidate& hoped_for);
  [[nodiscard]] bool lacks_cpu_rate(Type type) const;
  bool measure(const Option& option, Type type);

  Machine& machine_;
  Processor processor_;
  std::string wanted_device_;
  CostStore store_;
  bool may_use_integers_ = integer_double_setting() != IntegerDouble::off;
  double flop_floor_;
  Lazy<Expectation> expectation_;
  std::atomic<bool> listed_{false};
  std::array<History, most_candidates> histories_;
  std::atomic<std::uint32_t> cpu_tried_{0};
  std::atomic<double> balance_seconds_{0};
};

}  // namespace ballast::host
