// Every way in which the shipped parameters launch portable kernels, on devices that exist only on paper.
#pragma once

#include <set>
#include <vector>

#include "backends/opencl/model/plan.hpp"

namespace ballast::test {

struct Setup {
  const opencl::KernelFamily* family;
  Type type;
  opencl::Parameters parameters;
  opencl::DeviceInfo device;
  bool is_generic;  // what an unknown GPU or CPU gets unasked, rather than one vendor or model
  bool is_first_choice = false;
};

// The portable parameters and those of each shipped entry, less the variants that are one vendor's code.
std::vector<Setup> shipped_setups(opencl::Family family, Type type);

// The default parameters of this device, on every rung of its ladders, if integer products had won on it.
std::vector<Setup> default_setups(opencl::DeviceInfo device, opencl::Family family, Type type);

struct Case {
  Call call;  // without data
  opencl::Path path;
  bool is_ragged;
};

// Each sample call on each of its paths, at the self-check's sizes.
std::vector<Case> cases_of(const Setup& setup);

// The programs of the setup's own family, for all those cases.
std::set<opencl::Program> programs_of(const Setup& setup);

// Calls that the family hands on get portable parameters.
opencl::Plan plan_case(const Setup& setup, const Call& call, opencl::Path path);

}  // namespace ballast::test
