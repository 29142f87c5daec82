#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "backends/opencl/driver/topics.hpp"
#include "ballast/call.hpp"
#include "core/report.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// Says whether the CPU computes a call within `run`, or on another thread after `run` has returned.
enum class CpuTiming { now, later };

// Gives access to the host program's report and CPU fallback, or to our own where the host provides none.
class HostLink {
 public:
  using Cpu = std::function<void(const Call&)>;

  explicit HostLink(Settings settings);
  HostLink(const HostLink&) = delete;
  HostLink& operator=(const HostLink&) = delete;
  ~HostLink();

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Log& log() const { return log_; }
  // Returns null when the host keeps the report.
  [[nodiscard]] Report* report() const { return report_.get(); }

  void note(const Note& note) const;
  // Returns true only the first time that it sees `topic`, so that a lasting problem is reported once.
  bool is_news(const std::string& topic) { return topics_.add(topic); }
  void count_device_call() const;
  // A host that keeps the report hears of integer products only after it has asked to.
  void allow_notes_on_integers() { wants_notes_on_integers_ = true; }
  void tell_of(const IntegerWork& work) const;

  // Returns the name of the backend that a call falls back to, or "none" in strict mode.
  [[nodiscard]] std::string cpu_name(CpuTiming timing = CpuTiming::now) const;
  // Returns the closing words of a warning about such a fallback.
  [[nodiscard]] std::string cpu_remedy(CpuTiming timing = CpuTiming::now) const;
  // Computes the parts of one call on the CPU, in order.
  void run_on_cpu(std::span<const Call> parts) const;

  // The ABI allows the host's CPU callback only within `run`. A host may lift that limit before its first call.
  void allow_late_use_of_cpu();
  // Returns a function that computes a call on any thread, even after this object is destroyed. It uses the host's CPU
  // backend while that is allowed, and otherwise the reference. It does not count calls.
  [[nodiscard]] Cpu late_cpu() const;
  // Counts a call that `late_cpu` will compute. Call it within `run`.
  void count_late_call(Type type) const;

 private:
  struct Loan;

  Settings settings_;
  Log log_;
  std::shared_ptr<Report> report_;
  CallCounter* device_calls_ = nullptr;
  std::atomic<bool> wants_notes_on_integers_{false};
  Topics topics_;
  std::shared_ptr<Loan> loan_;  // This is null unless the host allows late use of its CPU.
};

}  // namespace ballast::opencl
