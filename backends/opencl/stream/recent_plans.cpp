#include "backends/opencl/stream/recent_plans.hpp"

#include <algorithm>
#include <bit>

namespace ballast::opencl {
namespace {

// Numbers are compared by their bits, because 0 and -0 are equal but may give different results.
template <class Numbers>
bool have_same_bits(const Numbers& one, const Numbers& other) {
  using Bits = std::array<std::uint64_t, sizeof(Numbers) / sizeof(std::uint64_t)>;
  return std::bit_cast<Bits>(one) == std::bit_cast<Bits>(other);
}

bool have_same_plan(const Call& one, const Call& other) {
  return have_same_bits(one.alpha, other.alpha) && have_same_bits(one.beta, other.beta) && one.c == other.c &&
         one.a == other.a && one.b == other.b && one.operation == other.operation &&
         have_same_bits(one.rotation, other.rotation) && one.reduction == other.reduction &&
         one.accumulator == other.accumulator && one.batch_count == other.batch_count &&
         one.alpha_times == other.alpha_times && one.beta_times == other.beta_times &&
         (!one.has_window() || have_same_bits(one.window, other.window));
}

// A plan with a list of batch offsets is never reused: it holds a copy, and the caller may change the list in place.
bool has_batch_list(const Call& call) {
  return call.a.batch_places != nullptr || call.b.batch_places != nullptr || call.c.batch_places != nullptr;
}

}  // namespace

const ProvenPlan& RecentPlans::plan_for(const Call& call) {
  Entry& entry = entry_for(call);
  if (entry.generation == ladder_.generation() && have_same_plan(entry.call, call)) return entry.plan;
  entry.generation.reset();
  entry.call = call;
  proven_.make_plan(call, entry.plan);
  if (!has_batch_list(call)) entry.generation = proven_.generation();
  return entry.plan;
}

// Each operation on a given set of buffers reuses one entry, so a call whose sizes change does not evict the others.
RecentPlans::Entry& RecentPlans::entry_for(const Call& call) {
  auto* const found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.call.c.data == call.c.data && entry.call.a.data == call.a.data && entry.call.b.data == call.b.data &&
           entry.call.operation == call.operation;
  });
  return found != entries_.end() ? *found : entries_[std::exchange(oldest_, (oldest_ + 1) % entries_.size())];
}

}  // namespace ballast::opencl
