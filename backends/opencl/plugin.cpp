// The OpenCL backend: runs each call on a device, and finishes it on the CPU when it cannot.
#include <atomic>
#include <new>

#include "backends/opencl/control.h"
#include "backends/opencl/control/requests.hpp"
#include "backends/opencl/device/host_process.hpp"
#include "backends/opencl/engine/engines.hpp"
#include "backends/opencl/engine/run_call.hpp"
#include "support/backend.hpp"
#include "support/call_facts.hpp"

namespace ballast::opencl {
namespace {

// Most GPUs do double precision at a small fraction of their speed, and integrated ones are small.
bool outruns_processors(const DeviceInfo& device, Type type) {
  constexpr std::array fast_in_double{"sm_60",  "sm_70",  "sm_80",  "sm_90", "sm_100",
                                      "gfx906", "gfx908", "gfx90a", "gfx942"};
  return device.identity.kind == DeviceKind::gpu && !device.shares_host_memory &&
         (!needs_float64(type) || std::ranges::count(fast_in_double, device.identity.architecture) > 0);
}

class OpenClBackend final : public Backend {
 public:
  explicit OpenClBackend(Settings settings) : host_(std::move(settings)), engines_(std::make_unique<Engines>(host_)) {}

  ~OpenClBackend() override {
    // Releasing the driver's objects would call it. They stay in a chain, where a leak checker finds them.
    static std::atomic<void*> abandoned{nullptr};
    if (!driver_is_gone()) return;
    Engines* const engines = engines_.release();
    abandoned = new (std::nothrow) std::pair(engines, abandoned.load());
  }

  std::span<const ballast_device> devices() override { return engines_->descriptions(); }
  Report* report() override { return host_.report(); }

  Ability query(const Call& call) override {
    if (!has_supported_types(call)) return Ability::unable;
    if (call.queue != nullptr) return Ability::preferred;
    const DeviceInfo& device = engines_->selected().info;
    require_precision(call, device);
    return outruns_processors(device, call.type()) ? Ability::preferred : Ability::able;
  }

  void run(const Call& call) override { run_call(call, *engines_, host_); }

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
};

}  // namespace
}  // namespace ballast::opencl

const ballast_plugin* ballast_plugin_entry() { return ballast::plugin_table<ballast::opencl::OpenClBackend>("opencl"); }
