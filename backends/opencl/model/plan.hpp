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

// Holds the family, parameters and path with which one routed call runs. The parameters must outlive the plan.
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
  ParameterValues values;  // These are the same parameters, in the representation that the family reads.
  Path path{};
  Type type = Type::none;
  ShapeClass shape = ShapeClass::large;
  std::size_t record = 0;  // The chooser may set this to recognise its choice in the steps of a plan.
};

// A chooser picks the parameters and path for a routed call. It is asked once for the call itself, and again for each
// call that the plan delegates to another family.
using Chooser = std::function<Choice(const RoutedCall&)>;

// Returns the choice for this call, with the path and shape class that the family picks under `parameters`.
Choice choose(const KernelFamily& family, const Parameters& parameters, const Call& call, const DeviceInfo& device);

// Describes a scratch buffer. The code that runs the plan must supply it.
struct Scratch {
  Index bytes = 0;
  std::vector<std::uint32_t> contents{};  // If not empty, this is written to the buffer before the first step.
};

// Until the plan runs, views and arguments hold a placeholder instead of a scratch buffer's cl_mem. These functions
// convert between the placeholder and the index in Plan::scratch.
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
  std::optional<std::size_t> tally{};  // This scratch buffer counts recomputed elements, in 64 bits.
};

// A family writes its plan through this builder.
class PlanBuilder {
 public:
  // Clears `plan` but keeps its memory, so that a repeated call allocates nothing.
  PlanBuilder(const DeviceInfo& device, const Chooser& chooser, Plan& plan)
      : device_(device), chooser_(chooser), plan_(plan) {
    plan.steps.clear();
    plan.scratch.clear();
    plan.tally.reset();
  }
  PlanBuilder(const DeviceInfo& device, Chooser&& chooser, Plan& plan) = delete;

  [[nodiscard]] const DeviceInfo& device() const { return device_; }

  // Returns uninitialised, dense, column-major matrices whose columns are aligned to 16 bytes. They stay reserved until
  // the KernelFamily::plan that asked for them returns.
  View scratch(Type type, Index rows, Index cols = 1, Index batch_count = 1);
  // Returns where the view's list of batch offsets lies in the buffer that every kernel gets as its last argument, or
  // -1 if it has no list. Pass the result as `list` to place_in_batch() in kernels/element.cl.
  Index batch_list(const View& view) { return view.batch_places == nullptr ? -1 : add_batch_list(view); }

  void launch(const Launch& launch);
  // Routes a part of the work to the family that it belongs to, which plans it with its own parameters.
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
  Index batch_count_ = 1;  // This is the batch count of the call that is being planned.
  std::size_t scratch_in_use_ = 0;
  std::vector<std::uint32_t> batch_lists_;
  std::map<std::pair<const Index*, Index>, Index> list_starts_;
};

Plan make_plan(const Call& call, const DeviceInfo& device, const Chooser& chooser);
// Plans a routed call whose choice is already made. `others` chooses for the calls that it delegates.
Plan make_plan(const Call& call, const Choice& choice, const DeviceInfo& device, const Chooser& others);

}  // namespace ballast::opencl
