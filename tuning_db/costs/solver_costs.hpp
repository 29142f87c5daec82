// Predicts the times of LAPACK calls from the rates of matrix products.
//
//   term                           on the CPU                             on a device
//   the textbook's operations      at the rate of all threads             at two thirds of its rate
//   columns, factored in turn      at the rate of one thread              by their launches
//   a reduction's passes           at a bandwidth ~ sqrt(threads)         at a bandwidth guessed from its rates
//   copies and probes              none                                   three times the transfers
#pragma once

#include "ballast/lapack_call.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::costs {

// `thread_rate` is that of one thread's products in the call's precision.
double cpu_solver_seconds(const LapackCall& call, double thread_rate, int threads);
// The time includes the transfers and the probes. `device` must have no number left at 0.
double device_solver_seconds(const LapackCall& call, const DeviceCosts& device);

SolverParts parts_needed(const LapackCall& call);
// Returns about how many programs these parts are built from.
int program_count(const SolverParts& parts);

// A part's name is its precision and its kind, as in "d lu". A name that is not known is ignored.
std::vector<std::string> names_of(const SolverParts& parts);
SolverParts part_named(std::string_view name);

}  // namespace ballast::costs
