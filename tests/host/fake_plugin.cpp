// A plugin that claims to be OpenCL on a GPU, and misbehaves as the variable FAKE_PLUGIN says.
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

#include "backends/reference/reference.hpp"
#include "core/backend.hpp"
#include "core/error.hpp"
#include "core/report.hpp"
#include "plugin_api/extensions/opencl_control.h"

namespace ballast {
namespace {

bool behaves(std::string_view how) {
  const char* chosen = std::getenv("FAKE_PLUGIN");
  return chosen != nullptr && chosen == how;
}

class FakeBackend final : public Backend {
 public:
  explicit FakeBackend(const Settings& settings) : host_(settings.host), strict_(settings.strict) {
    if (behaves("open_fails")) throw Error(Status::failed, "the fake has no licence");
  }

  std::span<const ballast_device> devices() override { return {&device_, 1}; }
  Ability query(const Call&) override { return Ability::preferred; }

  const void* extension(std::string_view name) override {
    static constexpr ballast_opencl_control control{
        sizeof(control), [](ballast_backend*, const char*, ballast_text_sink sink, void* context) -> ballast_status {
          sink(context, R"({"candidates": [{"index": 0, "device": "fake"}]})");
          return BALLAST_DONE;
        }};
    return name == BALLAST_EXTENSION_OPENCL_CONTROL ? &control : nullptr;
  }

  void run(const Call& call) override {
    if (behaves("fails")) throw Error(Status::failed, "the fake is out of memory");
    if (behaves("loses_output")) throw Error(Status::output_lost, "the fake stopped halfway");
    if (behaves("crashes")) std::raise(SIGSEGV);
    if (behaves("exits")) _exit(0);
    if (behaves("ignores_beta") || behaves("rounds_alpha")) {
      Call changed = call;
      if (behaves("ignores_beta")) changed.beta = 0;
      if (behaves("rounds_alpha")) changed.alpha.real(std::round(call.alpha.real() * 0x1p24) / 0x1p24);
      return reference::run(changed);
    }
    if (call.queue != nullptr) return;
    if (!behaves("hands_back")) return reference::run(call);
    send_note({.family = "gemm", .from = "opencl", .to = host_.cpu_name(host_.context)}, host_);
    host_.run_on_cpu(host_.context, AbiCall(call).get());
    if (strict_) throw Error(Status::finished_on_cpu, "the fake let the CPU finish");
  }

 private:
  ballast_host host_;
  bool strict_;
  ballast_device device_{.size = sizeof(device_), .kind = BALLAST_DEVICE_GPU, .name = "fake"};
};

}  // namespace
}  // namespace ballast

const ballast_plugin* ballast_plugin_entry() {
  using ballast::behaves;
  thread_local ballast_plugin table;
  table = *ballast::plugin_table<ballast::FakeBackend>("opencl");
  if (behaves("newer_major")) ++table.abi_major;
  if (behaves("newer_minor")) ++table.abi_minor;
  if (behaves("short_table")) table.size = offsetof(ballast_plugin, run);
  if (behaves("trusts_calls")) {
    table.run = [](ballast_backend* backend, const ballast_call* call) -> ballast_status {
      ballast::plugin_table<ballast::FakeBackend>("opencl")->run(backend, call);
      return BALLAST_DONE;
    };
  }
  if (behaves("null_entry")) table.run = nullptr;
  return behaves("no_table") ? nullptr : &table;
}
