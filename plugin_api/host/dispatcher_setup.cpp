// Which plugins a Dispatcher loads, and what it lends them.
#include <limits>

#include "backends/cpu_backend.hpp"
#include "backends/system/routines_extension.hpp"
#include "host/dispatcher.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/threads.hpp"

namespace ballast::host {
namespace {

const SystemRoutines* system_routines(const Plugin& plugin) {
  return static_cast<const SystemRoutines*>(plugin.extension(system_routines_extension));
}

}  // namespace

Dispatcher::Dispatcher(Settings settings)
    : ledger_(settings), plugin_settings_(std::move(settings)), reference_(ledger_.account("reference")) {
  plugin_settings_.host = services();
  choose_backend(plugin_settings_.backend);
  offer_direct_blas();
}

void Dispatcher::choose_backend(const std::string& given) {
  const std::string word = folded(given);
  if (word == "reference") {
    mode_ = Mode::reference;
  } else if (word == "opencl" || word == "system") {
    use_plugin(word, shipped_plugin(word));
  } else if (word.find('/') != std::string::npos || word.find(".so") != std::string::npos) {
    use_plugin(given, std::filesystem::absolute(given));
  } else {
    if (!word.empty() && word != "auto") {
      ledger_.log().warn(
          "BALLAST_BACKEND=\"{}\" is not valid (use auto, opencl, reference, system or a plugin's path); using auto",
          given);
    }
    use_automatic();
  }
}

void Dispatcher::use_automatic() {
  plugin_settings_.strict = false;
  system_ = load(shipped_plugin("system"));
  router_ = std::make_unique<Router>(Processor{usable_cores(), system_.plugin != nullptr},
                                     read_costs(costs_file(), ledger_.log()));
  if (system_.plugin) return;
  // A machine need not have a BLAS, but one that the user named must be there.
  if (plugin_settings_.system_blas.empty()) return ledger_.log().info("{}; using reference", system_.failure);
  ledger_.backend_lost("system", reference_.name, system_.failure);
}

void Dispatcher::use_plugin(const std::string& name, const std::filesystem::path& file) {
  mode_ = Mode::plugin;
  named_ = load(file);
  // In strict mode each call's refusal carries the cause.
  if (!named_.plugin && !plugin_settings_.strict) ledger_.backend_lost(name, reference_.name, named_.failure);
}

void Dispatcher::offer_direct_blas() {
  const Slot& slot = mode_ == Mode::automatic ? system_ : named_;
  if (!slot.plugin || system_routines(*slot.plugin) == nullptr) return;
  constexpr double no_limit = std::numeric_limits<double>::infinity();
  direct_source_ = &slot;
  direct_ = {.size = sizeof(DirectBlas),
             .flop_limit = router_ ? router_->flop_floor() : no_limit,
             .element_limit = plugin_settings_.report.empty() ? no_limit : 1e5,
             .calls = slot.account.calls,
             .find =
                 [](ballast_backend* backend, const char* name) {
                   const Plugin& plugin = *static_cast<Dispatcher*>(backend)->direct_source_->plugin;
                   return system_routines(plugin)->find(plugin.backend(), name);
                 },
             .prefers_device =
                 [](ballast_backend* backend, const Call& call) {
                   auto& self = *static_cast<Dispatcher*>(backend);
                   bool to_device = false;
                   if (self.router_) guarded([&] { to_device = self.route(call).to_device; });
                   return to_device;
                 },
             .kept_on_cpu =
                 [](ballast_backend* backend, const char* routine, const char* reason) {
                   const auto& self = *static_cast<Dispatcher*>(backend);
                   const Account& account = self.direct_source_->account;
                   account.calls->add();
                   self.ledger_.stayed_on_cpu(reason);
                   guarded([&] { self.ledger_.log().trace("{} on {}: {}", routine, account.name, reason); });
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

Dispatcher::Slot Dispatcher::load(const std::filesystem::path& file) const {
  Slot slot;
  try {
    slot.plugin = std::make_unique<Plugin>(file, plugin_settings_);
    slot.account = ledger_.account(slot.plugin->name());
  } catch (const Error& error) {
    slot.failure = error.what();
  }
  return slot;
}

const Dispatcher::Slot& Dispatcher::opencl() {
  return opencl_.get([this] {
    Slot slot = load(shipped_plugin("opencl"));
    if (!slot.plugin) ledger_.log().info("{}; staying on the CPU", slot.failure);
    return slot;
  });
}

std::span<const ballast_device> Dispatcher::devices() {
  return devices_.get([this] {
    std::vector<ballast_device> found;
    const auto add_devices_of = [&](const Slot& slot) {
      const auto devices = slot.plugin ? slot.plugin->devices() : std::vector<ballast_device>();
      found.insert(found.end(), devices.begin(), devices.end());
      return !devices.empty();
    };
    // OpenCL's come first, so that their indices are those of BALLAST_DEVICE.
    if (mode_ == Mode::automatic) add_devices_of(opencl());
    if (!add_devices_of(mode_ == Mode::automatic ? system_ : named_)) found.push_back(reference_device());
    return found;
  });
}

const void* Dispatcher::extension(std::string_view name) {
  return name == direct_blas_extension && direct_source_ != nullptr ? &direct_ : nullptr;
}

}  // namespace ballast::host

const ballast_plugin* ballast_plugin_entry() { return ballast::plugin_table<ballast::host::Dispatcher>("ballast"); }
