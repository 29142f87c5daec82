#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>

#include "ballast/call.hpp"
#include "core/report.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// Whether the CPU computes a call within `run`, or on another thread after `run` has returned.
enum class CpuTiming { now, later };

// The host's services, each replaced by our own where the host lends none: the report and the CPU to fall back on.
class HostLink {
 public:
  using Cpu = std::function<void(const Call&)>;

  explicit HostLink(Settings settings);
  HostLink(const HostLink&) = delete;
  HostLink& operator=(const HostLink&) = delete;
  ~HostLink();

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Log& log() const { return log_; }
  // Null when the host keeps the report.
  [[nodiscard]] Report* report() const { return report_.get(); }

  void note(const Note& note) const;
  // Whether this is the first time for `topic`, so that a cause that stays is told once.
  bool is_news(const std::string& topic);
  void count_device_call() const;

  // What a call that leaves the device runs on: "none" in strict mode.
  [[nodiscard]] std::string cpu_name(CpuTiming timing = CpuTiming::now) const;
  // The end of a warning about such a call.
  [[nodiscard]] std::string cpu_remedy(CpuTiming timing = CpuTiming::now) const;
  // The parts of one call, in order.
  void run_on_cpu(std::span<const Call> parts) const;

  // The ABI lends the host's CPU only within `run`. A host that lends it for longer says so before its first call.
  void allow_late_use_of_cpu();
  // Computes on any thread, even after this object has gone: on the host's CPU while that is allowed, and otherwise on
  // the reference. It counts nothing.
  [[nodiscard]] Cpu late_cpu() const;
  // Within `run`, for a call that `late_cpu` is to compute.
  void count_late_call(Type type) const;

 private:
  struct Loan;

  Settings settings_;
  Log log_;
  std::shared_ptr<Report> report_;
  CallCounter* device_calls_ = nullptr;
  std::set<std::string> topics_;
  std::shared_ptr<Loan> loan_;  // null unless the host allows late use of its CPU
};

}  // namespace ballast::opencl
