// The OpenCL backend: runs each call on a device, and finishes it on the CPU when it cannot.
#include <atomic>
#include <new>

#include "backends/opencl/control.h"
#include "backends/opencl/control/requests.hpp"
#include "backends/opencl/device/host_process.hpp"
#include "backends/opencl/engine/engines.hpp"
#include "backends/opencl/transfer/caller_buffers.hpp"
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

  void run(const Call& call) override {
    if (!has_supported_types(call))
      throw Error(Status::unsupported, "{}: this combination of types is not supported", summary(call));
    if (call.queue != nullptr && was_forked())
      throw Error(Status::failed, "a queue cannot be used in a process that was forked after OpenCL started");
    if (call.queue != nullptr) check_caller_objects(call);
    if (call.c.empty()) return finish_empty(call);
    bool output_touched = false;
    try {
      run_or_fall_back(call, output_touched);
    } catch (const std::exception& error) {
      if (!output_touched || status_of(error) == Status::output_lost) throw;
      throw Error(Status::output_lost, "the output is partly written: {}", error.what());
    }
  }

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

  void run_or_fall_back(const Call& call, bool& output_touched) {
    try {
      engines_->for_call(call)->run(call, output_touched);
      return host_.count_device_call();
    } catch (const LadderExhausted& error) {
      refuse_if_strict(error);
    } catch (const Unfinished& error) {
      return finish_on_cpu(call, error);
    } catch (const std::exception& error) {
      if (status_of(error) == Status::output_lost) throw;
      tell_of_leaving(call, error.what());
      refuse_if_strict(error);
    }
    if (call.queue == nullptr) return host_.run_on_cpu({&call, 1});
    run_through_host(call, [&](const Call& on_host) { host_.run_on_cpu({&on_host, 1}); });
  }

  static void finish_empty(const Call& call) {
    if (call.queue == nullptr) return;
    Sequence sequence(*call.queue);
    pass_done_event(call, sequence);
  }

  // Even in strict mode: to stop here would lose the host's output.
  void finish_on_cpu(const Call& call, const Unfinished& failure) {
    host_.run_on_cpu(failure.rest());
    tell_of_leaving(call, failure.what());
    if (host_.settings().strict) throw Error(Status::finished_on_cpu, "{}; the CPU finished the call", failure.what());
  }

  void refuse_if_strict(const std::exception& cause) const {
    if (host_.settings().strict) throw Error(Status::refused, "{}; {}", cause.what(), host_.cpu_remedy());
  }

  void tell_of_leaving(const Call& call, const std::string& reason) {
    const Note note{.family = std::string(name_of(route(call).family)),
                    .precision = std::string(precision_name(call.type())),
                    .from = "opencl",
                    .to = host_.cpu_name(),
                    .detail = reason};
    if (host_.is_news(note.family + note.precision + reason)) host_.note(note);
    if (host_.is_news(reason)) host_.log().warn("{}; {}", reason, host_.cpu_remedy());
  }

  HostLink host_;
  std::unique_ptr<Engines> engines_;
};

}  // namespace
}  // namespace ballast::opencl

const ballast_plugin* ballast_plugin_entry() { return ballast::plugin_table<ballast::opencl::OpenClBackend>("opencl"); }
