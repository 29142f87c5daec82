// Estimates the costs that have not been measured, with round figures for a fast core and a modest GPU.
#pragma once

#include "tuning_db/costs/costs.hpp"

namespace ballast::costs {

// `cores` is the number of host cores that copy data for the GPU. The device's name is left empty.
DeviceCosts estimated_gpu(int cores);
Rates estimated_thread_rates(BlasKind kind);

// These return the measured numbers, with estimates for the rest. The device's name is left empty.
DeviceCosts in_use(const Costs& measured, const Candidate& candidate, int cores);
Rates in_use(const Costs& measured, const Blas& library);

}  // namespace ballast::costs
