#include "backends/opencl/model/plan.hpp"

#include <numeric>

#include "backends/opencl/model/composite.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

// Some drivers allow no more than 65535 work-groups in the grid's last dimension.
constexpr Index largest_batch = 32768;

// The addresses of these bytes serve as scratch placeholders, because no real cl_mem can equal one.
std::array<std::byte, 64> placeholders;

Call batch_part(Call call, Index first, Index count) {
  for (View* view : {&call.a, &call.b, &call.c}) *view = view->batch_from(first);
  call.batch_count = std::min(count, call.batch_count - first);
  return call;
}

// Appends batch offsets in the encoding that place_in_batch() reads. If they all fit in 32 bits, each takes one word,
// which halves the time of the upload.
Index append_list(std::vector<std::uint32_t>& words, std::span<const Index> places) {
  const Index start = std::ssize(words);
  if (std::reduce(places.begin(), places.end(), Index{0}, std::bit_or()) >> 32 == 0) {
    words.insert(words.end(), places.begin(), places.end());
    return 2 * start;
  }
  for (const Index place : places)
    words.insert(words.end(), {static_cast<std::uint32_t>(place), static_cast<std::uint32_t>(place >> 32)});
  return 2 * start + 1;
}

}  // namespace

Choice choose(const KernelFamily& family, const Parameters& parameters, const Call& call, const DeviceInfo& device) {
  Choice choice(family, parameters, {}, call.type());
  choice.path = family.choose_path(call, choice.values, device);
  choice.shape = family.classify(call, device);
  return choice;
}

void* scratch_placeholder(std::size_t index) { return &placeholders.at(index); }

std::optional<std::size_t> scratch_index(const void* buffer) {
  const auto distance = reinterpret_cast<std::uintptr_t>(buffer) - reinterpret_cast<std::uintptr_t>(&placeholders);
  return distance < placeholders.size() ? std::optional(distance) : std::nullopt;
}

View PlanBuilder::scratch(Type type, Index rows, Index cols, Index batch_count) {
  if (scratch_in_use_ == plan_.scratch.size()) plan_.scratch.emplace_back();
  Scratch& slot = plan_.scratch[scratch_in_use_];
  const Index leading = round_up(std::max<Index>(rows, 1), 16 / bytes_of(type));
  View view = dense_view(type, Memory::opencl, scratch_placeholder(scratch_in_use_++), rows, cols, leading);
  view.batch_stride = batch_count > 1 ? leading * cols : 0;
  slot.bytes = std::max(slot.bytes, leading * std::max<Index>(cols, 1) * batch_count * bytes_of(type));
  return view;
}

Index PlanBuilder::add_batch_list(const View& view) {
  const auto [entry, is_new] = list_starts_.try_emplace({view.batch_places, batch_count_});
  batch_lists_.reserve(3 * batch_count_);  // This leaves room for one list per operand.
  if (is_new) entry->second = append_list(batch_lists_, std::span(view.batch_places, batch_count_));
  return entry->second;
}

void PlanBuilder::launch(const Launch& launch) {
  const Extents& groups = launch.groups;
  if (groups.x > 0 && groups.y > 0 && groups.z > 0) plan_.steps.emplace_back(launch, *current_);
}

void PlanBuilder::add(const Call& call) {
  if (call.c.empty()) return;
  if (is_composite(call)) {
    const std::size_t outer_scratch = scratch_in_use_;
    add_composite(call, *this);
    scratch_in_use_ = outer_scratch;
    return;
  }
  RoutedCall routed = route(call);
  // Only the integer products run without doubles, so they also take a tile of a product that is one column wide.
  if (!device_.computes_in(call.type()) && routed.call.operation == Operation::mul && call.a.dense() && call.b.dense())
    routed.family = Family::gemm;
  add(routed.call, chooser_(routed));
}

void PlanBuilder::add(const Call& call, const Choice& choice) {
  const Choice* const outer = std::exchange(current_, &choice);
  const std::size_t outer_scratch = scratch_in_use_;
  const Index outer_count = batch_count_;
  const auto plan = [&](const Call& part) {
    batch_count_ = part.batch_count;
    choice.family->plan(part, choice.values, choice.path, *this);
    scratch_in_use_ = outer_scratch;
  };
  if (call.batch_count <= largest_batch) {
    plan(call);
  } else {
    for (Index first = 0; first < call.batch_count; first += largest_batch)
      plan(batch_part(call, first, largest_batch));
  }
  batch_count_ = outer_count;
  current_ = outer;
}

void PlanBuilder::finish() {
  for (Step& step : plan_.steps) {
    if (step.launch.tallied_elements == 0) continue;
    if (!plan_.tally) {
      plan_.tally = plan_.scratch.size();
      plan_.scratch.push_back({sizeof(std::uint64_t), {0, 0}});
    }
    step.launch.arguments.append(View{.data = scratch_placeholder(*plan_.tally)});
  }
  View lists;
  if (!batch_lists_.empty()) {
    const Index bytes = std::ssize(std::as_bytes(std::span(batch_lists_)));
    lists.data = scratch_placeholder(plan_.scratch.size());
    plan_.scratch.push_back({bytes, std::move(batch_lists_)});
  }
  for (Step& step : plan_.steps) step.launch.arguments.append(lists);
}

Plan make_plan(const Call& call, const DeviceInfo& device, const Chooser& chooser) {
  Plan plan;
  PlanBuilder builder(device, chooser, plan);
  builder.add(call);
  builder.finish();
  return plan;
}

Plan make_plan(const Call& call, const Choice& choice, const DeviceInfo& device, const Chooser& others) {
  Plan plan;
  PlanBuilder builder(device, others, plan);
  builder.add(call, choice);
  builder.finish();
  return plan;
}

}  // namespace ballast::opencl
