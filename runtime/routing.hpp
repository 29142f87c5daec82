// Where `auto` runs a call on host memory. No clock has a say, so that once the costs are stored a program's calls run
// in the same places, and round alike, every time.
//
// Starting a driver, measuring a device and the first use of a kernel all take time. A call does them only if its own
// gain, and the balance, cover that time. The balance grows by a small allowance on every call, and by part of what
// devices have saved. So by the model a program is never more than the allowance slower, wherever it ends.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string_view>

#include "core/lazy.hpp"
#include "runtime/cost_store.hpp"
#include "runtime/machine.hpp"

namespace ballast::host {

struct Route {
  std::optional<std::size_t> device;  // a candidate's rank; none for the CPU
  std::string_view reason;
  // What the model expects; 0 where it had no need to ask.
  double cpu_seconds = 0;
  double device_seconds = 0;
};

// A question stands for calls that follow it, and they bring the gain.
enum class Occasion { call, question };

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

  // No call with fewer real operations goes to a device or changes a later route, whatever the number of threads.
  [[nodiscard]] double flop_floor() const { return flop_floor_; }

 private:
  enum class Verdict;
  struct Job;
  struct Option;

  // The devices that the stored costs lead one to expect, before any driver has started.
  struct Expectation {
    std::string fingerprint;
    std::vector<costs::Candidate> candidates;
  };

  // What this process has done with one candidate, as a bit for each kind of kernel.
  struct History {
    std::atomic<std::uint32_t> used{0};
    std::atomic<std::uint32_t> failed{0};
  };

  const Expectation& expectation();
  [[nodiscard]] double cpu_seconds(const Job& job) const;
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
  double flop_floor_;
  Lazy<Expectation> expectation_;
  std::atomic<bool> listed_{false};
  std::array<History, most_candidates> histories_;
  std::atomic<std::uint32_t> cpu_tried_{0};
  std::atomic<double> balance_seconds_{0};
};

}  // namespace ballast::host
