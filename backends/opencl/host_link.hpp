#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>

#include "ballast/call.hpp"
#include "support/report.hpp"
#include "support/settings.hpp"

namespace ballast::opencl {

// The host's services, each replaced by our own where the host lends none: the report and the CPU to fall back on.
class HostLink {
 public:
  explicit HostLink(Settings settings);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Log& log() const { return log_; }
  // Null when the host keeps the report.
  [[nodiscard]] Report* report() const { return report_.get(); }

  void note(const Note& note) const;
  // Whether this is the first time for `topic`, so that a cause that stays is told once.
  bool is_news(const std::string& topic);
  void count_device_call() const;

  // What a call that leaves the device runs on: "none" in strict mode.
  [[nodiscard]] std::string cpu_name() const;
  // The end of a warning about such a call.
  [[nodiscard]] std::string cpu_remedy() const;
  // The parts of one call, in order.
  void run_on_cpu(std::span<const Call> parts) const;

 private:
  Settings settings_;
  Log log_;
  std::shared_ptr<Report> report_;
  CallCounter* device_calls_ = nullptr;
  std::set<std::string> topics_;
};

}  // namespace ballast::opencl
