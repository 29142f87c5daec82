#include "runtime/dispatcher.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "backends/reference/reference.hpp"
#include "core/abi_struct.hpp"
#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/read_call.hpp"

namespace ballast::host {
namespace {

// If the plugin that runs on this thread hands its call back, this points to the CPU backend that finished the call.
thread_local const Account* finished_by = nullptr;

bool allows_another_try(Status status) { return status == Status::unsupported || status == Status::failed; }

bool needs_opencl(const Call& call) { return call.queue != nullptr || !reference::supports(call); }

}  // namespace

Ability Dispatcher::query(const Call& call) {
  require_what_was_named();
  const auto ask = [&](const Slot& slot) { return slot.plugin ? slot.plugin->query(call) : Ability::unable; };
  if (mode_ == Mode::automatic) return needs_opencl(call) ? ask(opencl()) : Ability::able;
  const Ability own = ask(named_);
  const bool may_use_reference = mode_ == Mode::reference || !plugin_settings_.strict;
  return own == Ability::unable && may_use_reference && reference::supports(call) ? Ability::able : own;
}

// A call with a queue can only run on the OpenCL plugin, which validates it. So the descriptor is forwarded unchanged.
void Dispatcher::run_descriptor(const ballast_call* descriptor) {
  const bool has_queue =
      descriptor != nullptr && descriptor->size >= first_size<ballast_call> && descriptor->queue != nullptr;
  const Slot* const slot = !has_queue                 ? nullptr
                           : mode_ == Mode::automatic ? &opencl()
                           : names_opencl_            ? &named_
                                                      : nullptr;
  if (slot == nullptr || !slot->plugin) return run(read_call(descriptor));
  require_what_was_named();
  const bool only_counts = ledger_.only_counts(*descriptor);
  const Clock::time_point start = only_counts ? Clock::time_point() : Clock::now();
  finished_by = nullptr;
  const Status status = slot->plugin->run(descriptor);
  if (status == Status::done && finished_by == nullptr && only_counts) {
    if (descriptor->c->rows > 0 && descriptor->c->cols > 0) slot->account.calls->add();
    return;
  }
  const Call call = read_call(descriptor);
  account_for(call, outcome_of(*slot, call, status, names_opencl_ ? named_reason : operands_reason), start);
}

void Dispatcher::run(const Call& call, const OwnCall* own) {
  // With a queue, even an empty call must give its caller an event.
  if (call.c.empty() && call.queue == nullptr) return;
  require_what_was_named();
  const bool is_timed = ledger_.log().shows(LogLevel::trace) || ledger_.itemises(call);
  const Clock::time_point start = is_timed ? Clock::now() : Clock::time_point();
  account_for(call, dispatch(call, own), start);
}

void Dispatcher::account_for(const Call& call, const Outcome& outcome, Clock::time_point start) {
  if (!call.c.empty()) outcome.account->calls->add();
  const bool traced = ledger_.log().shows(LogLevel::trace), itemised = ledger_.itemises(call);
  if (!traced && !itemised) return;
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  if (itemised) ledger_.itemise(call, *outcome.account, seconds);
  if (!traced) return;
  ledger_.log().trace("{} on {} in {:.3f} ms: {}{}", summary(call), outcome.account->name, seconds * 1e3,
                      outcome.reason, outcome.forecast);
}

Dispatcher::Outcome Dispatcher::dispatch(const Call& call, const OwnCall* own) {
  if (mode_ == Mode::automatic) return run_automatic(call, own);
  return mode_ == Mode::plugin && own == nullptr ? run_on(named_, call, named_reason)
                                                 : Outcome{&run_on_cpu(call, own), named_reason};
}

Dispatcher::Outcome Dispatcher::run_automatic(const Call& call, const OwnCall* own) {
  if (needs_opencl(call)) return run_on(opencl(), call, operands_reason);
  const Route route = route_of(call);
  return explained(route.device ? run_on(candidate(*route.device), call, route.reason)
                                : Outcome{&run_on_cpu(call, own), route.reason},
                   route);
}

Dispatcher::Outcome Dispatcher::explained(Outcome outcome, const Route& route) const {
  if (!route.device) ledger_.stayed_on_cpu(route.reason);
  if (route.cpu_seconds > 0 && ledger_.log().shows(LogLevel::trace)) {
    outcome.forecast += fmt::format(" (expected: CPU {:.3f} ms, device {:.3f} ms)", route.cpu_seconds * 1e3,
                                    route.device_seconds * 1e3);
  }
  return outcome;
}

Dispatcher::Outcome Dispatcher::run_on(const Slot& slot, const Call& call, std::string_view reason) {
  finished_by = nullptr;
  return outcome_of(slot, call, slot.plugin ? slot.plugin->run(call) : Status::unsupported, reason);
}

// Finishes the call on the CPU if the plugin has not run it.
Dispatcher::Outcome Dispatcher::outcome_of(const Slot& slot, const Call& call, Status status, std::string_view reason) {
  if (status == Status::done) {
    return finished_by != nullptr ? Outcome{finished_by, "the device handed it back"} : Outcome{&slot.account, reason};
  }
  if (status == Status::finished_on_cpu) (finished_by != nullptr ? *finished_by : cpu_account()).calls->add();
  const std::string cause = slot.plugin ? slot.plugin->last_error() : slot.failure;
  if (!allows_another_try(status) || !reference::supports(call)) throw Error(status, "{}", cause);
  if (plugin_settings_.strict) {
    throw Error(Status::refused, "strict mode forbids {} to leave the named backend: {}", summary(call), cause);
  }
  const Account& cpu = run_on_cpu(call);
  if (slot.plugin) ledger_.call_moved(call, slot.account.name, cpu.name, cause);
  return {&cpu, slot.plugin ? not_run_reason : "its backend did not load"};
}

void Dispatcher::run_without_cpu(const Plugin& plugin, const Call& call) {
  finished_by = nullptr;
  if (plugin.run(call) != Status::done) throw Error(Status::failed, "{}", plugin.last_error());
  if (finished_by != nullptr) throw Error(Status::failed, "it handed {} back to the CPU", summary(call));
}

const Account& Dispatcher::run_on_cpu(const Call& call, const OwnCall* own) const {
  if (own != nullptr) {
    (*own)();
    return cpu_account();
  }
  if (system_.plugin && system_.plugin->run(call) == Status::done) return system_.account;
  reference::run(call);
  return reference_;
}

ballast_status Dispatcher::finish_for_plugin(const ballast_call* descriptor) const noexcept {
  return guarded([&] { finished_by = &run_on_cpu(read_call(descriptor)); });
}

}  // namespace ballast::host
