// This file passes LAPACK calls to a plugin, and finishes them on the CPU if that fails.
#include "backends/reference/lapack/host_primitives.hpp"
#include "core/error.hpp"
#include "core/lapack_facts.hpp"
#include "core/read_lapack_call.hpp"
#include "runtime/dispatcher.hpp"

namespace ballast::host {
namespace {

// On a matrix with Inf or NaN, LAPACK's own SVD may never return.
bool may_hang_on_cpu(LapackRoutine routine) {
  return routine == LapackRoutine::gesvd || routine == LapackRoutine::gesdd || routine == LapackRoutine::gelsd;
}

}  // namespace

const LapackServices Dispatcher::lapack_services_{
    .size = sizeof(LapackServices),
    .choose = [](ballast_backend* backend,
                 const LapackCall& call) { return static_cast<Dispatcher*>(backend)->choose_for(call); },
    .run =
        [](ballast_backend* backend, const ballast_lapack_call* call, const Route& route, const OwnCall* own) {
          return guarded([&] { static_cast<Dispatcher*>(backend)->run_lapack(read_lapack_call(call), &route, own); });
        },
    .keep_on_cpu =
        [](ballast_backend* backend, const LapackCall& call, const Route& route, OwnCall own) {
          const auto& self = *static_cast<Dispatcher*>(backend);
          const Clock::time_point start = Clock::now();
          const Occasion outer = std::exchange(occasion_, Occasion::inner_call);
          own();
          occasion_ = outer;
          self.account_for(call, self.explained({&self.cpu_account(), route.reason}, route), start);
        }};

LapackChoice Dispatcher::choose_for(const LapackCall& call) {
  if (mode_ == Mode::automatic) {
    const Route route = route_of(call);
    return {route.device.has_value(), route};
  }
  // A backend that did not load is asked too, so that strict mode can refuse the call.
  const bool is_taken =
      mode_ == Mode::reference || (!names_system_ && (!named_.plugin || named_.plugin->query(call) != Ability::unable));
  return {is_taken, {std::nullopt, named_reason}};
}

Ability Dispatcher::query_lapack(const LapackCall& call) {
  require_what_was_named();
  if (call.queue == nullptr && (mode_ != Mode::plugin || !plugin_settings_.strict)) return Ability::able;
  const Slot& slot = mode_ == Mode::automatic ? opencl() : named_;
  return slot.plugin ? slot.plugin->query(call) : Ability::unable;
}

void Dispatcher::run_lapack(const LapackCall& call, const Route* chosen, const OwnCall* own) {
  require_what_was_named();
  const Clock::time_point start = Clock::now();
  if (mode_ == Mode::plugin) return account_for(call, run_on(named_, call, own, named_reason), start);
  if (mode_ == Mode::reference) return account_for(call, {&run_on_cpu(call, nullptr), named_reason}, start);
  if (call.queue != nullptr) return account_for(call, run_on(opencl(), call, own, operands_reason), start);
  const Route route = chosen != nullptr ? *chosen : route_of(call);
  if (!route.device) return account_for(call, explained({&run_on_cpu(call, own), route.reason}, route), start);
  const Outcome outcome = run_on(candidate(*route.device), call, own, route.reason);
  if (outcome.reason == not_run_reason) router_->avoid(*route.device, call);
  account_for(call, explained(outcome, route), start);
}

Dispatcher::Outcome Dispatcher::run_on(const Slot& slot, const LapackCall& call, const OwnCall* own,
                                       std::string_view reason) {
  std::uint32_t ran_on_cpu = 0;
  LapackCall passed = call;
  passed.host_has_cpu = call.queue == nullptr;
  passed.ran_on_cpu = &ran_on_cpu;
  const Status status = slot.plugin ? slot.plugin->run(passed) : Status::failed;
  if (status == Status::done) {
    if (ran_on_cpu != 0 && call.ran_on_cpu != nullptr) *call.ran_on_cpu = 1;
    return ran_on_cpu != 0 ? Outcome{&reference_, "the device handed it back"} : Outcome{&slot.account, reason};
  }
  const bool has_lapack = slot.plugin && slot.plugin->has_lapack();
  const std::string cause = has_lapack    ? slot.plugin->last_error()
                            : slot.plugin ? "it has no LAPACK routines"
                                          : slot.failure;
  if ((status != Status::unsupported && status != Status::failed) || uses_device_memory(call))
    throw Error(status, "{}", cause);
  const bool is_unfit = has_lapack && status == Status::unsupported;
  if (plugin_settings_.strict && !is_unfit)
    throw Error(Status::refused, "strict mode forbids {} to leave the named backend: {}", summary(call), cause);

  const Account& cpu = run_on_cpu(call, is_unfit && may_hang_on_cpu(call.routine) ? nullptr : own);
  if (call.ran_on_cpu != nullptr) *call.ran_on_cpu = 1;
  if (is_unfit) {
    ledger_.stayed_on_cpu(cause);
    return {&cpu, "it is unfit for its backend", fmt::format(" ({})", cause)};
  }
  if (slot.plugin) ledger_.call_moved(call, slot.account.name, cpu.name, cause);
  return {&cpu, slot.plugin ? not_run_reason : "its backend did not load"};
}

const Account& Dispatcher::run_on_cpu(const LapackCall& call, const OwnCall* own) const {
  if (own != nullptr) {
    (*own)();
    return own_lapack_.get([this] { return ledger_.account("system"); });
  }
  if (system_.plugin && system_.plugin->run(call) == Status::done) return system_.account;
  reference::HostPrimitives().run_lapack(call);
  return reference_;
}

// The call is done, so running out of memory here must not make it look failed.
void Dispatcher::account_for(const LapackCall& call, const Outcome& outcome, Clock::time_point start) const noexcept {
  if (call.a.empty()) return;
  outcome.account->calls->add();
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  guarded([&] {
    ledger_.itemise(call, *outcome.account, seconds);
    if (!ledger_.log().shows(LogLevel::trace)) return;
    ledger_.log().trace("{} on {} in {:.3f} ms: {}{}", summary(call), outcome.account->name, seconds * 1e3,
                        outcome.reason, outcome.forecast);
  });
}

}  // namespace ballast::host
