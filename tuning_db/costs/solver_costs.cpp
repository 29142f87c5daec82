#include "tuning_db/costs/solver_costs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/lapack_facts.hpp"
#include "core/lapack_work.hpp"

namespace ballast::costs {
namespace {

enum class PartKind : std::size_t { common, lu, cholesky, qr, eigen, svd };

struct PartFacts {
  std::string_view name;
  int programs;
};
constexpr std::array<PartFacts, 6> part_facts{
    {{"common", 7}, {"lu", 4}, {"cholesky", 1}, {"qr", 8}, {"eigen", 3}, {"svd", 3}}};
static_assert(blas_types.size() * part_facts.size() == SolverParts().size());

std::string part_name(std::size_t bit) {
  return fmt::format("{} {}", precision_name(blas_types.at(bit / part_facts.size())),
                     part_facts.at(bit % part_facts.size()).name);
}

double element_bytes(const LapackCall& call) { return static_cast<double>(bytes_of(call.type())); }

}  // namespace

// The constants favour the CPU, so that a better LAPACK than OpenBLAS's still does not lose by a move.
double cpu_solver_seconds(const LapackCall& call, double thread_rate, int threads) {
  constexpr double flops_for_serial_element = 256;
  const LapackWork work = work_of(call);
  const double bytes_per_second = thread_rate * std::sqrt(threads) / (needs_float64(call.type()) ? 2 : 4);
  return (work.flops / threads + work.serial_elements * flops_for_serial_element) / thread_rate +
         work.reduction_elements * element_bytes(call) / bytes_per_second;
}

double device_solver_seconds(const LapackCall& call, const DeviceCosts& device) {
  // The host copies and probes each operand, beside the transfer itself.
  constexpr double passes = 3;
  constexpr double product_slowdown = 1.5;
  // Every work-group repeats a panel's arithmetic, which shows on a card with slow doubles.
  constexpr double flops_for_serial_element = 1000;
  const LapackWork work = work_of(call);
  const auto longest = static_cast<double>(std::max({call.a.rows, call.a.cols, call.b.cols}));
  const double shortest = static_cast<double>(std::min(call.a.rows, call.a.cols));
  const double launches = 100 + shortest / 2 + longest / 10 + work.serial_columns * 0.6 + work.reduction_steps * 5;
  const double launch_seconds = std::max(4e-6, device.call_seconds / 25);
  // The memory's speed is not measured. Few GPUs have less than this for their rates.
  const double bytes_per_second =
      std::max(device.rates.float32 / 80, needs_float64(call.type()) ? device.rates.float64 / 12 : 0);
  return passes * operand_bytes(call) / device.transfer_rate + launches * launch_seconds +
         (work.flops * product_slowdown + work.serial_elements * flops_for_serial_element) /
             device.rates.of(call.type()) +
         work.reduction_elements * element_bytes(call) / bytes_per_second;
}

SolverParts parts_needed(const LapackCall& call) {
  const auto row = static_cast<std::size_t>(std::ranges::find(blas_types, call.type()) - blas_types.begin());
  SolverParts parts;
  const auto add = [&](PartKind kind, bool is_needed) {
    parts.set(row * part_facts.size() + static_cast<std::size_t>(kind), is_needed);
  };
  const LapackRoutine routine = call.routine;
  using enum LapackRoutine;
  add(PartKind::common, true);
  add(PartKind::lu, routine == getrf || routine == gesv);
  add(PartKind::cholesky, routine == potrf || routine == posv || routine == sygv || routine == sygvd);
  add(PartKind::qr, routine >= geqrf);
  add(PartKind::eigen, routine >= syev && routine < gesvd);
  add(PartKind::svd, routine == gelsd || routine >= gesvd);
  return parts;
}

int program_count(const SolverParts& parts) {
  int count = 0;
  for (std::size_t bit = 0; bit < parts.size(); ++bit)
    count += parts[bit] ? part_facts.at(bit % part_facts.size()).programs : 0;
  return count;
}

std::vector<std::string> names_of(const SolverParts& parts) {
  std::vector<std::string> names;
  for (std::size_t bit = 0; bit < parts.size(); ++bit) {
    if (parts[bit]) names.push_back(part_name(bit));
  }
  return names;
}

SolverParts part_named(std::string_view name) {
  SolverParts parts;
  for (std::size_t bit = 0; bit < parts.size(); ++bit) parts[bit] = name == part_name(bit);
  return parts;
}

}  // namespace ballast::costs
