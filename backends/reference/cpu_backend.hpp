// The plugins that compute on the CPU share this code.
#pragma once

#include <memory>
#include <thread>

#include "core/backend.hpp"
#include "core/lapack_facts.hpp"
#include "core/report.hpp"

namespace ballast {

// `description` must outlive the result.
inline ballast_device cpu_device(const char* description) {
  return {.size = sizeof(ballast_device),
          .kind = BALLAST_DEVICE_CPU,
          .flags = BALLAST_DEVICE_SELECTED | BALLAST_DEVICE_HAS_FLOAT64,
          .compute_units = std::thread::hardware_concurrency(),
          .memory_bytes = 0,
          .name = "host processor",
          .vendor = "",
          .platform = "host",
          .driver = description};
}

inline ballast_device reference_device() { return cpu_device("Ballast's reference routines"); }

class CpuBackend : public Backend, public LapackBackend {
 public:
  void run(const Call& call) final {
    compute(call);
    if (calls_ != nullptr && !call.c.empty()) calls_->add();
  }
  Ability query_lapack(const LapackCall& call) final {
    return uses_device_memory(call) ? Ability::unable : Ability::able;
  }
  void run_lapack(const LapackCall& call) final {
    solve(call);
    if (calls_ != nullptr && !call.a.empty()) calls_->add();
  }
  LapackBackend* lapack() final { return this; }
  Report* report() final { return report_.get(); }

 protected:
  CpuBackend(const char* name, const Settings& settings)
      : report_(settings.host.note == nullptr ? Report::open(settings) : nullptr),
        calls_(report_ ? &report_->calls(name) : nullptr) {}

  virtual void compute(const Call& call) = 0;
  virtual void solve(const LapackCall& call) = 0;

 private:
  std::shared_ptr<Report> report_;
  CallCounter* calls_;
};

}  // namespace ballast
