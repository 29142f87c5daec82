// This file chooses the plugins that a Dispatcher loads, and defines the callbacks that it offers them.
#include <limits>
#include <utility>

#include "backends/reference/cpu_backend.hpp"
#include "core/error.hpp"
#include "core/read_call.hpp"
#include "plugin_api/extensions/system_routines.hpp"
#include "runtime/dispatcher.hpp"
#include "runtime/invitation.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::host {
namespace {

const SystemRoutines* system_routines(const Plugin& plugin) {
  return static_cast<const SystemRoutines*>(plugin.extension(system_routines_extension));
}

}  // namespace

Dispatcher::Dispatcher(Settings settings)
    : ledger_(settings), plugin_settings_(std::move(settings)), reference_(ledger_.account("reference")) {
  plugin_settings_.host = services();
  choose_backend();
  offer_direct_blas();
}

void Dispatcher::choose_backend() {
  switch (plugin_settings_.backend_kind()) {
    case BackendKind::automatic: return use_automatic();
    case BackendKind::opencl: names_opencl_ = true; return use_plugin("opencl", shipped_plugin("opencl"));
    case BackendKind::system: return use_plugin("system", shipped_plugin("system"));
    case BackendKind::plugin_path:
      return use_plugin(plugin_settings_.backend, std::filesystem::absolute(plugin_settings_.backend));
    case BackendKind::reference: mode_ = Mode::reference; return;
    case BackendKind::misspelt:
      setting_failure_ = plugin_settings_.backend_complaint();
      if (!plugin_settings_.strict) ledger_.log().warn("{}; using auto", setting_failure_);
      return use_automatic();
  }
}

void Dispatcher::use_automatic() {
  // Under `auto` a call may run on any backend, so the plugins are never strict.
  is_strict_ = std::exchange(plugin_settings_.strict, false);
  system_ = load(shipped_plugin("system"), plugin_settings_);
  if (system_.plugin) library_ = system_routines(*system_.plugin);
  router_ = std::make_unique<Router>(static_cast<Machine&>(*this), Processor{available_cores(), blas_of(library_)},
                                     plugin_settings_.device, costs::costs_file(), ledger_.log());
  if (system_.plugin) return;
  // A machine need not have a BLAS, but one that the user named must be there.
  if (plugin_settings_.system_blas.empty()) return ledger_.log().info("{}; using reference", system_.failure);
  if (!is_strict_) return ledger_.backend_lost("system", reference_.name, system_.failure);
  if (setting_failure_.empty()) setting_failure_ = system_.failure;
}

void Dispatcher::use_plugin(const std::string& name, const std::filesystem::path& file) {
  mode_ = Mode::plugin;
  named_ = load(file, plugin_settings_);
  // In strict mode there is no warning, because each refused call reports the cause.
  if (!named_.plugin && !plugin_settings_.strict) ledger_.backend_lost(name, reference_.name, named_.failure);
}

void Dispatcher::offer_direct_blas() {
  names_system_ = named_.plugin && system_routines(*named_.plugin) != nullptr;
  if (mode_ != Mode::automatic && !names_system_) return;
  constexpr double no_limit = std::numeric_limits<double>::infinity();
  direct_ = {.size = sizeof(DirectBlas),
             .flop_limit = router_ ? router_->flop_floor() : no_limit,
             .element_limit = plugin_settings_.report.empty() ? no_limit : 1e5,
             .calls = cpu_account().calls,
             .find =
                 [](ballast_backend* backend, const char* name) {
                   const auto& plugin = static_cast<Dispatcher*>(backend)->system().plugin;
                   return plugin ? system_routines(*plugin)->find(plugin->backend(), name) : nullptr;
                 },
             .run =
                 [](ballast_backend* backend, const ballast_call* call, OwnCall own) {
                   return guarded([&] { static_cast<Dispatcher*>(backend)->run(read_call(call), &own); });
                 },
             .prefers_device =
                 [](ballast_backend* backend, const Call& call) {
                   auto& self = *static_cast<Dispatcher*>(backend);
                   bool to_device = false;
                   if (self.router_)
                     guarded([&] { to_device = self.router_->route(call, Occasion::question).device.has_value(); });
                   return to_device;
                 }};
  if (ledger_.log().shows(LogLevel::trace)) direct_.flop_limit = direct_.element_limit = 0;
}

ballast_host Dispatcher::services() {
  return {
      .size = sizeof(ballast_host),
      .context = this,
      .log =
          [](void* self, std::uint32_t level, const char* message) {
            const Log& log = static_cast<Dispatcher*>(self)->ledger_.log();
            guarded([&] { log.write(static_cast<LogLevel>(level), message != nullptr ? message : ""); });
          },
      .note =
          [](void* self, const ballast_note* note) {
            guarded([&] { static_cast<Dispatcher*>(self)->ledger_.note(read_note(note)); });
          },
      .run_on_cpu = [](void* self,
                       const ballast_call* call) { return static_cast<Dispatcher*>(self)->finish_for_plugin(call); },
      .cpu_name = [](void* self) { return static_cast<Dispatcher*>(self)->cpu_account().name.c_str(); }};
}

Dispatcher::Slot Dispatcher::load(const std::filesystem::path& file, const Settings& settings) const {
  Slot slot;
  try {
    slot.plugin = std::make_unique<Plugin>(file, settings);
    slot.account = ledger_.account(slot.plugin->name());
    ask_about_integers(slot);
  } catch (const Error& error) {
    slot.failure = error.what();
  }
  return slot;
}

void Dispatcher::ask_about_integers(const Slot& slot) {
  if (slot.plugin) std::ignore = slot.plugin->control(R"({"request": "tell_of_integers"})");
}

Report* Dispatcher::report() {
  if (const Slot* slot = mode_ == Mode::automatic ? opencl_.peek() : &named_) ask_about_integers(*slot);
  return ledger_.report();
}

const Dispatcher::Slot& Dispatcher::opencl() {
  return opencl_.get([this] {
    Slot slot = load(shipped_plugin("opencl"), plugin_settings_);
    if (!slot.plugin) ledger_.log().info("{}; staying on the CPU", slot.failure);
    if (slot.plugin) std::ignore = slot.plugin->control(R"({"request": "late_cpu"})");
    return slot;
  });
}

void Dispatcher::require_what_was_named() {
  if (!is_strict_) return;
  const std::string& failure =
      !setting_failure_.empty() ? setting_failure_ : device_failure_.get([this] { return why_device_is_absent(); });
  if (!failure.empty()) throw Error(Status::refused, "strict mode forbids going on: {}", failure);
}

std::string Dispatcher::why_device_is_absent() const {
  if (plugin_settings_.device.empty()) return "";
  Settings settings = plugin_settings_;
  settings.strict = true;
  const Slot slot = load(shipped_plugin("opencl"), settings);
  if (slot.plugin && !slot.plugin->devices().empty()) return "";
  return fmt::format("there is no device \"{}\": {}", settings.device,
                     slot.plugin ? slot.plugin->last_error() : slot.failure);
}

std::span<const ballast_device> Dispatcher::devices() {
  require_what_was_named();
  return devices_.get([this] {
    std::vector<ballast_device> found;
    const auto add_devices_of = [&](const Slot& slot) {
      const auto devices = slot.plugin ? slot.plugin->devices() : std::vector<ballast_device>();
      found.insert(found.end(), devices.begin(), devices.end());
      return !devices.empty();
    };
    // The OpenCL devices come first, so that their indices match those of BALLAST_DEVICE.
    if (mode_ == Mode::automatic) add_devices_of(opencl());
    if (add_devices_of(mode_ == Mode::automatic ? system_ : named_)) return found;
    if (mode_ == Mode::plugin && plugin_settings_.strict) {
      throw Error(Status::refused, "strict mode forbids leaving the named backend: {}",
                  named_.plugin ? named_.plugin->last_error() : named_.failure);
    }
    found.push_back(reference_device());
    return found;
  });
}

const void* Dispatcher::extension(std::string_view name) {
  static constexpr Invitation invitation{
      sizeof(Invitation), [](bool is_invited) { occasion_ = is_invited ? Occasion::invited_call : Occasion::call; }};
  if (name == invitation_extension) return &invitation;
  if (name == lapack_services_extension) return &lapack_services_;
  if (name != direct_blas_extension || direct_.size == 0) return nullptr;
  // If this throws, the caller gets no table. Every call then goes through `run`, which refuses it.
  require_what_was_named();
  return &direct_;
}

}  // namespace ballast::host

const ballast_plugin* ballast_plugin_entry() { return ballast::plugin_table<ballast::host::Dispatcher>("ballast"); }
