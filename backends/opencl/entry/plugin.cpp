// The OpenCL backend runs each call on a device, and finishes it on the CPU when the device cannot.
#include <atomic>
#include <new>

#include "backends/opencl/driver/selection.hpp"
#include "backends/opencl/entry/control/requests.hpp"
#include "backends/opencl/entry/engines.hpp"
#include "backends/opencl/entry/lent_device.hpp"
#include "backends/opencl/entry/run_call.hpp"
#include "backends/opencl/entry/run_lapack.hpp"
#include "core/backend.hpp"
#include "core/call_facts.hpp"
#include "core/os/host_process.hpp"
#include "core/os/threads.hpp"
#include "core/shipped_files.hpp"
#include "plugin_api/extensions/opencl_control.h"
#include "tuning_db/costs/estimates.hpp"

namespace ballast::opencl {
namespace {

// Returns whether the selected device is faster than all CPU cores. Without measurements it goes by the kind of device:
// a discrete GPU wins, except in double precision, which most GPUs run at a small fraction of their speed.
bool outruns_processors(Engines& engines, Type type) {
  const costs::DeviceCosts* measured = engines.measured_costs();
  if (measured == nullptr || measured->rates.of(type) == 0)
    return is_discrete(engines.selected().info) && !needs_float64(type);
  static const int cores = usable_cores();
  return measured->rates.of(type) > costs::estimated_thread_rates(costs::BlasKind::tuned).of(type) * cores;
}

// A host that loads this plugin has already chosen its backend, so BALLAST_BACKEND cannot select another. libballast
// passes an empty name.
Settings with_backend_checked(Settings settings) {
  const BackendKind kind = settings.backend_kind();
  if (kind == BackendKind::misspelt && settings.strict)
    throw Error(Status::refused, "{}", settings.backend_complaint());
  if (kind != BackendKind::automatic && kind != BackendKind::opencl &&
      !settings.backend.ends_with(plugin_file_name("opencl"))) {
    settings.log().warn("BALLAST_BACKEND=\"{}\" has no effect here: this program has loaded the OpenCL plugin itself",
                        settings.backend);
  }
  return settings;
}

class OpenClBackend final : public Backend, private LapackBackend {
 public:
  explicit OpenClBackend(Settings settings)
      : host_(with_backend_checked(std::move(settings))), engines_(std::make_unique<Engines>(host_)) {}

  ~OpenClBackend() override {
    // Once the driver is gone, its objects cannot be released. A linked list keeps them reachable for leak checkers.
    static std::atomic<void*> abandoned{nullptr};
    guarded([&] { engines_->collect_tallies(); });
    if (!driver_is_gone()) return;
    Engines* const engines = engines_.release();
    abandoned = new (std::nothrow) std::pair(engines, abandoned.load());
  }

  std::span<const ballast_device> devices() override { return engines_->descriptions(); }
  Report* report() override {
    engines_->collect_tallies();
    return host_.report();
  }

  Ability query(const Call& call) override {
    if (!has_supported_types(call)) return Ability::unable;
    if (call.queue != nullptr) return Ability::preferred;
    require_precision(call, engines_->selected().info);
    return outruns_processors(*engines_, call.type()) ? Ability::preferred : Ability::able;
  }

  void run(const Call& call) override { run_call(call, *engines_, host_); }

  DeviceBackend* device() override { return &lent_; }

  LapackBackend* lapack() override { return this; }
  Ability query_lapack(const LapackCall& call) override {
    return fits_device(call, *engines_) ? Ability::able : Ability::unable;
  }
  void run_lapack(const LapackCall& call) override { run_lapack_call(call, *engines_, host_); }

  const void* extension(std::string_view name) override {
    static constexpr ballast_opencl_control control{sizeof(control), answer_request};
    return name == BALLAST_EXTENSION_OPENCL_CONTROL ? &control : nullptr;
  }

 private:
  static ballast_status answer_request(ballast_backend* handle, const char* json, ballast_text_sink sink,
                                       void* context) {
    auto& self = *static_cast<OpenClBackend*>(handle);
    return guarded([&] { sink(context, answer(json, *self.engines_, self.host_).c_str()); });
  }

  HostLink host_;
  std::unique_ptr<Engines> engines_;
  LentDevice lent_{*engines_};
};

}  // namespace
}  // namespace ballast::opencl

const ballast_plugin* ballast_plugin_entry() { return ballast::plugin_table<ballast::opencl::OpenClBackend>("opencl"); }
