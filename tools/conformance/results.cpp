// Compares a backend's results with those of the reference backend.
#include <future>

#include "core/call_facts.hpp"
#include "tools/conformance/probe.hpp"

namespace ballast::tools::conformance {
namespace {

std::vector<opencl::Round> rounds_for(const Call& call) {
  std::vector<opencl::Round> rounds = opencl::integer_rounds(call);
  std::ranges::copy(opencl::precision_rounds(call), std::back_inserter(rounds));
  if (has_alpha(call.operation) && call.a.type != Type::none) {
    rounds.push_back({.name = "NaN inputs with alpha = 0", .c = rounds.front().c, .alpha = 0, .beta = -1});
  }
  return rounds;
}

// Returns whether the backend computed the call.
bool run_and_compare(const OpenedBackend& opened, const Call& sized, const opencl::Round& round) {
  Probe probe(sized, round);
  const std::string context = fmt::format("{} on {}", summary(sized), round.name);
  const bool able = opened.is_able(probe.call());
  probe.require_untouched(context + ", after query");
  const ballast_status status = opened.table().run(opened.backend(), opened.abi_form(probe.call()).get());
  demand(status == (able ? BALLAST_DONE : BALLAST_UNSUPPORTED), "{}: query says {}, but run gives status {} ({})",
         context, able ? "able" : "unable", status, opened.table().last_error());
  able ? probe.require_right(context) : probe.require_untouched(context + ", which it does not support");
  return able;
}

}  // namespace

std::string check_results(const Subject& subject, Type type) {
  const OpenedBackend opened = subject.open();
  int right = 0, unsupported = 0;
  for (const Call& call : probe_calls(subject.selection, type)) {
    for (const opencl::Round& round : rounds_for(call)) ++(run_and_compare(opened, call, round) ? right : unsupported);
  }
  return fmt::format("{} right, {} unsupported", right, unsupported);
}

std::string check_threads(const Subject& subject) {
  constexpr int thread_count = 8, calls_each = 50;
  const OpenedBackend opened = subject.open();
  const Call call = supported_call(subject, opened);
  const auto work = [&] {
    for (int turn = 0; turn < calls_each; ++turn) run_and_compare(opened, call, opencl::integer_rounds(call).front());
  };
  std::array<std::future<void>, thread_count> threads;
  for (auto& thread : threads) thread = std::async(std::launch::async, work);
  for (auto& thread : threads) thread.get();
  return fmt::format("{} at once", thread_count);
}

}  // namespace ballast::tools::conformance
