// A plan lists the kernel launches of one call. It is a pure function of the call, the parameters and the device's
// limits. Real calls, the self-check and the tuner all get their plans here.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "backends/opencl/model/kernel_family.hpp"
#include "backends/opencl/model/launch.hpp"
#include "backends/opencl/model/route.hpp"

namespace ballast::opencl {

// The family, parameters and path on which one routed call is to run. The parameters must outlive the plan.
struct Choice {
  Choice() = default;
  Choice(const KernelFamily& chosen_family, const Parameters& named, Path chosen_path, Type precision)
      : family(&chosen_family),
        parameters(&named),
        values(chosen_family.values_of(named)),
        path(chosen_path),
        type(precision) {}

  const KernelFamily* family = nullptr;
  const Parameters* parameters = nullptr;
  ParameterValues values;  // The same parameters, as the family reads them.
  Path path{};
  Type type = Type::none;
  ShapeClass shape = ShapeClass::large;
  std::size_t record = 0;  // For the chooser's own use, to recognise its choice in the steps of a plan.
};

// It is asked once for a call, and again for each call that the plan hands on to another family.
using Chooser = std::function<Choice(const RoutedCall&)>;

// The choice that `parameters` lead to for this call.
Choice choose(const KernelFamily& family, const Parameters& parameters, const Call& call, const DeviceInfo& device);

// A scratch buffer that whoever runs the plan must supply.
struct Scratch {
  Index bytes = 0;
  std::vector<std::uint32_t> contents{};  // What it must hold before the first step, if anything.
};

// Until then, views and arguments hold a placeholder instead of its cl_mem. These convert to and from its index.
void* scratch_placeholder(std::size_t index);
std::optional<std::size_t> scratch_index(const void* buffer);

struct Step {
  Step(const Launch& planned, const Choice& chosen) : launch(planned), choice(chosen) {}

  Launch launch;
  Choice choice;
};

// The steps run one after the other.
struct Plan {
  std::vector<Step> steps;
  std::vector<Scratch> scratch;
};

// What a family writes its plan into.
class PlanBuilder {
 public:
  // It replaces the contents of `plan`, and keeps its memory, so that a repeated call allocates nothing.
  PlanBuilder(const DeviceInfo& device, const Chooser& chooser, Plan& plan)
      : device_(device), chooser_(chooser), plan_(plan) {
    plan.steps.clear();
    plan.scratch.clear();
  }
  PlanBuilder(const DeviceInfo& device, Chooser&& chooser, Plan& plan) = delete;

  [[nodiscard]] const DeviceInfo& device() const { return device_; }

  // Dense column-major matrices of unknown content, with columns aligned to 16 bytes. They last until the `plan` that
  // asked for them returns.
  View scratch(Type type, Index rows, Index cols = 1, Index batch_count = 1);
  // Says where the view's list of batch offsets lies in the buffer that every kernel gets as its last argument. It is
  // the `list` that place_in_batch() in kernels/element.cl takes.
  Index batch_list(const View& view) { return view.batch_places == nullptr ? -1 : add_batch_list(view); }

  void launch(const Launch& launch);
  // Hands a part of the work to whichever family it belongs to, on that family's own parameters.
  void add(const Call& call);
  // Adds a routed call with the choice already made.
  void add(const Call& call, const Choice& choice);

  // Call it once, after everything has been added.
  void finish();

 private:
  Index add_batch_list(const View& view);

  const DeviceInfo& device_;
  const Chooser& chooser_;
  Plan& plan_;
  const Choice* current_ = nullptr;
  Index batch_count_ = 1;  // That of the call which is being planned.
  std::size_t scratch_in_use_ = 0;
  std::vector<std::uint32_t> batch_lists_;
  std::map<std::pair<const Index*, Index>, Index> list_starts_;
};

Plan make_plan(const Call& call, const DeviceInfo& device, const Chooser& chooser);
// The same for a routed call whose choice is given. `others` chooses for the calls that it hands on.
Plan make_plan(const Call& call, const Choice& choice, const DeviceInfo& device, const Chooser& others);

}  // namespace ballast::opencl
