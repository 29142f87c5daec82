#include "backends/reference/cpu_backend.hpp"
#include "backends/reference/lapack/host_primitives.hpp"
#include "backends/reference/reference.hpp"

namespace ballast::reference {
namespace {

constexpr const char* plugin_name = "reference";

class ReferenceBackend final : public CpuBackend {
 public:
  explicit ReferenceBackend(const Settings& settings) : CpuBackend(plugin_name, settings) {}

  std::span<const ballast_device> devices() override { return {&device_, 1}; }
  Ability query(const Call& call) override { return supports(call) ? Ability::able : Ability::unable; }

 private:
  void compute(const Call& call) override { reference::run(call); }
  void solve(const LapackCall& call) override { HostPrimitives().run_lapack(call); }

  ballast_device device_ = reference_device();
};

}  // namespace
}  // namespace ballast::reference

const ballast_plugin* ballast_plugin_entry() {
  return ballast::plugin_table<ballast::reference::ReferenceBackend>(ballast::reference::plugin_name);
}
