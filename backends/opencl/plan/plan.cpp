#include "backends/opencl/plan/plan.hpp"

#include "support/call_facts.hpp"

namespace ballast::opencl {
namespace {

// Some drivers allow no more than 65535 work-groups in the grid's last dimension.
constexpr Index largest_batch = 32768;

Call batch_part(Call call, Index first, Index count) {
  for (View* view : {&call.a, &call.b, &call.c}) *view = view->batch_item(first);
  call.batch_count = std::min(count, call.batch_count - first);
  return call;
}

}  // namespace

Choice choose(const KernelFamily& family, const Parameters& parameters, const Call& call, const DeviceInfo& device) {
  return {&family, &parameters, family.choose_path(call, parameters, device), call.type(),
          family.classify(call, device)};
}

View PlanBuilder::scratch(Type type, Index rows, Index cols, Index batch_count) {
  if (scratch_in_use_ == plan_.scratch.size()) plan_.scratch.emplace_back();
  Scratch& slot = plan_.scratch[scratch_in_use_++];
  const Index leading = round_up(std::max<Index>(rows, 1), 16 / bytes_of(type));
  View view = dense_view(type, Memory::opencl, &slot, rows, cols, leading);
  view.batch_stride = batch_count > 1 ? leading * cols : 0;
  slot.bytes = std::max(slot.bytes, leading * std::max<Index>(cols, 1) * batch_count * bytes_of(type));
  return view;
}

void PlanBuilder::launch(Launch launch) {
  const Extents& groups = launch.groups;
  if (groups.x > 0 && groups.y > 0 && groups.z > 0) plan_.steps.push_back({std::move(launch), current_});
}

void PlanBuilder::add(const Call& call) {
  if (call.c.empty()) return;
  const RoutedCall routed = route(call);
  add(routed.call, chooser_(routed));
}

void PlanBuilder::add(const Call& call, const Choice& choice) {
  const Choice outer = std::exchange(current_, choice);
  const std::size_t outer_scratch = scratch_in_use_;
  const Index part = choice.family->plans_batches() ? largest_batch : 1;
  for (Index first = 0; first < call.batch_count; first += part) {
    choice.family->plan(batch_part(call, first, part), *choice.parameters, choice.path, *this);
    scratch_in_use_ = outer_scratch;
  }
  current_ = outer;
}

Plan make_plan(const Call& call, const DeviceInfo& device, Chooser chooser) {
  PlanBuilder builder(device, std::move(chooser));
  builder.add(call);
  return std::move(builder).finish();
}

}  // namespace ballast::opencl
