// The router's two source files share these: routing_prices.cpp weighs the options, and routing.cpp acts on the best.
#pragma once

#include <bitset>

#include "core/call_facts.hpp"
#include "core/work.hpp"
#include "runtime/routing.hpp"
#include "tuning_db/costs/solver_costs.hpp"

namespace ballast::host {

// A device must be faster by this factor. The model is rough, so a near tie stays on the CPU.
inline constexpr double margin = 1.25;
// A triangular solve is this much slower than a product, because it handles small blocks one after another.
inline constexpr double solve_slowdown = 4;

// Calls of one kind in one type share most of their kernels.
enum class KernelKind : std::uint32_t { product, structured_product, two_products, triangular, count };

inline std::uint32_t bit_of(Type type, KernelKind kind) {
  const auto row = static_cast<std::uint32_t>(type) * static_cast<std::uint32_t>(KernelKind::count);
  return 1U << (row + static_cast<std::uint32_t>(kind));
}

inline std::uint32_t kernel_bit(const Call& call) {
  if (applies_triangle(call.operation)) return bit_of(call.type(), KernelKind::triangular);
  if (call.operation == Operation::mul2) return bit_of(call.type(), KernelKind::two_products);
  return bit_of(call.type(), call.a.dense() && call.b.dense() ? KernelKind::product : KernelKind::structured_product);
}

// Returns the bit of the kernel on which the rate for this type is measured.
inline std::uint32_t measured_bit(Type type) {
  return bit_of(needs_float64(type) ? Type::float64 : Type::float32, KernelKind::product);
}

// The verdicts are ordered from the least promising to the most.
enum class Router::Verdict { cannot_run, unknown, slower, too_dear, worth_it };

// A job is either a product or a solver.
struct Router::Job {
  const Call* product;
  const LapackCall* solver;
  int threads;
  bool is_invited = false;
  bool listed = false;
  std::bitset<most_candidates> turned_down{};

  [[nodiscard]] Type type() const { return product != nullptr ? product->type() : solver->type(); }

  [[nodiscard]] double seconds_at(const costs::Rates& thread_rates) const {
    const double rate = thread_rates.of(type());
    return product != nullptr ? flop_count(*product) / (rate * threads)
                              : costs::cpu_solver_seconds(*solver, rate, threads);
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

}  // namespace ballast::host
