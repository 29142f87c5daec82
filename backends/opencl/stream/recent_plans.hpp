#pragma once

#include <array>
#include <optional>

#include "backends/opencl/stream/proven_kernels.hpp"

namespace ballast::opencl {

// Caches the plans of the last few calls. An iterative solver makes the same calls on the same buffers in every
// iteration, so only those whose sizes or scalars have changed are planned again.
class RecentPlans {
 public:
  RecentPlans(Device& device, Ladder& ladder) : ladder_(ladder), proven_(device, ladder) {}

  // Returns a plan that is valid until the next call. It throws as ProvenKernels::make_plan does.
  const ProvenPlan& plan_for(const Call& call);

 private:
  struct Entry {
    Call call;
    // The plan is valid in this generation of the ladder. If this is empty, the plan must not be reused.
    std::optional<std::uint64_t> generation;
    ProvenPlan plan;
  };

  Entry& entry_for(const Call& call);

  Ladder& ladder_;
  ProvenKernels proven_;
  std::array<Entry, 8> entries_;
  std::size_t oldest_ = 0;
};

}  // namespace ballast::opencl
