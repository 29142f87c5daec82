// What stands in for costs that have not been measured: round figures for a fast core and a modest GPU.
#pragma once

#include "tuning_db/costs/costs.hpp"

namespace ballast::costs {

// `cores` copy for a GPU. The name is left empty.
DeviceCosts estimated_gpu(int cores);
Rates estimated_thread_rates(BlasKind kind);

// The measured numbers, and estimates for the rest. The name is left empty.
DeviceCosts in_use(const Costs& measured, const Candidate& candidate, int cores);
Rates in_use(const Costs& measured, const Blas& library);

}  // namespace ballast::costs
