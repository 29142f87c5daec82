#pragma once

#include <set>
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/plan.hpp"

namespace ballast::test {

// Returns a chooser that picks the portable parameters for the calls that a plan delegates.
inline opencl::Chooser on_portable_parameters(const opencl::DeviceInfo& device) {
  return [device](const opencl::RoutedCall& routed) {
    static std::set<opencl::Parameters> lasting;
    const opencl::KernelFamily& family = opencl::kernel_family(routed.family);
    return opencl::choose(family, *lasting.insert(family.portable(routed.call.type(), device)).first, routed.call,
                          device);
  };
}

}  // namespace ballast::test
