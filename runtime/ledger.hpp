// The ledger does libballast's bookkeeping. It writes the log, counts the calls of each backend, and keeps the report
// or passes its notes on to the host.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "ballast/call.hpp"
#include "ballast/lapack_call.hpp"
#include "core/lazy.hpp"
#include "core/report.hpp"

namespace ballast::host {

// An account holds a backend's name, as the report and the trace show it, and its call counter.
struct Account {
  std::string name;
  CallCounter* calls = nullptr;
};

class Ledger {
 public:
  explicit Ledger(const Settings& settings);

  [[nodiscard]] const Log& log() const { return log_; }
  // Returns null if our host keeps the report.
  [[nodiscard]] Report* report() const { return outer_.note == nullptr ? report_.get() : nullptr; }
  [[nodiscard]] Account account(const std::string& backend) const { return {backend, &report_->calls(backend)}; }

  // Returns whether the call is itemised, which means that the report records its routine, time and bytes. That takes a
  // lock, so small calls are itemised only if there is a report file.
  [[nodiscard]] bool itemises(const Call& call) const;
  // Returns true only if the call is sure to be neither traced nor itemised. This is cheaper than read_call.
  [[nodiscard]] bool only_counts(const ballast_call& call) const;
  void itemise(const Call& call, const Account& account, double seconds) const;
  // LAPACK calls are always itemised.
  void itemise(const LapackCall& call, const Account& account, double seconds) const;

  // Counts a call that `auto` kept on the CPU. A reason that has been seen before needs no lock or allocation.
  void stayed_on_cpu(std::string_view reason) const noexcept;

  void note(const Note& note) const;
  void backend_lost(const std::string& from, const std::string& to, const std::string& cause) const;
  // These warn once for each operation or routine in each precision.
  void call_moved(const Call& call, const std::string& from, const std::string& to, const std::string& cause);
  void call_moved(const LapackCall& call, const std::string& from, const std::string& to, const std::string& cause);

 private:
  void tell_of_move(Type type, unsigned kind, const std::string& subject, const std::string& from,
                    const std::string& to, const std::string& cause);

  struct Reason {
    std::string text;
    CallCounter* calls;
  };

  Log log_;
  ballast_host outer_;
  bool has_report_file_;
  std::shared_ptr<Report> report_;
  mutable std::array<Lazy<Reason>, 32> reasons_;  // These are in the order of their first use.
  // Each type has one bit for each operation, and from bit 32 for each routine, that has been warned about.
  std::array<std::atomic<std::uint64_t>, static_cast<std::size_t>(Type::int64) + 1> warned_{};
};

}  // namespace ballast::host
