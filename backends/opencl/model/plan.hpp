// A launch plan is a pure function of a call, parameters and device limits. Real calls, the self-check and the tuner
// all get theirs here.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "backends/opencl/model/kernel_family.hpp"
#include "backends/opencl/model/launch.hpp"
#include "backends/opencl/model/route.hpp"

namespace ballast::opencl {

// How one routed call is to run. The parameters must outlive the plan.
struct Choice {
  const KernelFamily* family = nullptr;
  const Parameters* parameters = nullptr;
  Path path{};
  Type type = Type::none;
  ShapeClass shape = ShapeClass::large;
};

// Asked once for a call, and again for each call that its plan hands on.
using Chooser = std::function<Choice(const RoutedCall&)>;

// The choice that `parameters` lead to for this call.
Choice choose(const KernelFamily& family, const Parameters& parameters, const Call& call, const DeviceInfo& device);

// A scratch buffer that the runner is to supply. Views and arguments hold its address in place of a cl_mem.
struct Scratch {
  Index bytes = 0;
  std::vector<std::uint32_t> contents{};  // what it must hold before the first step, if anything
};

struct Step {
  Launch launch;
  Choice choice;
};

// Steps run one after the other.
struct Plan {
  std::vector<Step> steps;
  std::deque<Scratch> scratch;

  Plan() = default;
  Plan(Plan&&) = default;  // a copy would point at the original's scratch
  Plan& operator=(Plan&&) = default;
};

// What a family writes its plan into.
class PlanBuilder {
 public:
  PlanBuilder(const DeviceInfo& device, Chooser chooser) : device_(device), chooser_(std::move(chooser)) {}

  [[nodiscard]] const DeviceInfo& device() const { return device_; }

  // Dense column-major matrices of unknown content, with columns aligned to 16 bytes. They last until the `plan` that
  // asked for them returns.
  View scratch(Type type, Index rows, Index cols = 1, Index batch_count = 1);
  // The `list` that `place_in_batch` takes for a view of the current call, with the buffer that every kernel gets last.
  Index batch_list(const View& view);

  void launch(Launch launch);
  // Hands a part of the work to whichever family it belongs to, on that family's own parameters.
  void add(const Call& call);
  // Adds a routed call with the choice already made.
  void add(const Call& call, const Choice& choice);

  Plan finish() &&;

 private:
  const DeviceInfo& device_;
  Chooser chooser_;
  Plan plan_;
  Choice current_;
  Index batch_count_ = 1;  // of the current call
  std::size_t scratch_in_use_ = 0;
  std::vector<std::uint32_t> batch_lists_;
  std::map<std::pair<const Index*, Index>, Index> list_starts_;
};

Plan make_plan(const Call& call, const DeviceInfo& device, Chooser chooser);

}  // namespace ballast::opencl
