#pragma once

#include <array>
#include <optional>

#include "backends/opencl/stream/proven_kernels.hpp"

namespace ballast::opencl {

// Keeps the plans of the latest few calls. The body of an iterative solver's loop makes the same calls on the same
// buffers in every turn, and only those whose sizes or scalars have changed are planned again.
class RecentPlans {
 public:
  RecentPlans(Device& device, Ladder& ladder) : ladder_(ladder), proven_(device, ladder) {}

  // The result lasts until the next call. It throws as ProvenKernels::make_plan does.
  const ProvenPlan& plan_for(const Call& call);

 private:
  struct Entry {
    Call call;
    std::optional<std::uint64_t> generation;  // The ladder's generation for which the plan holds, if it may be reused.
    ProvenPlan plan;
  };

  Entry& entry_for(const Call& call);

  Ladder& ladder_;
  ProvenKernels proven_;
  std::array<Entry, 8> entries_;
  std::size_t oldest_ = 0;
};

}  // namespace ballast::opencl
