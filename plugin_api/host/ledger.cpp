#include "host/ledger.hpp"

#include "support/call_facts.hpp"
#include "support/types.hpp"

namespace ballast::host {

Ledger::Ledger(const Settings& settings)
    : log_(settings.log()),
      outer_(settings.host),
      report_(outer_.note == nullptr ? Report::open(settings) : std::make_shared<Report>()) {}

void Ledger::note(const Note& note) const {
  if (outer_.note != nullptr) return send_note(note, outer_);
  report_->add(note);
}

void Ledger::backend_lost(const std::string& from, const std::string& to, const std::string& cause) const {
  log_.warn("{}; using {}", cause, to);
  note({.family = "all", .precision = "all", .from = from, .to = to, .detail = cause});
}

void Ledger::call_moved(const Call& call, const std::string& from, const std::string& to, const std::string& cause) {
  const std::uint32_t bit = 1U << static_cast<std::uint32_t>(call.operation);
  if ((warned_.at(static_cast<std::size_t>(call.type())).fetch_or(bit) & bit) != 0) return;
  const std::string detail = fmt::format("{} did not run {}: {}", from, summary(call), cause);
  log_.warn("{}; using {}", detail, to);
  note({.family = "call",
        .precision = std::string(precision_name(call.type())),
        .from = from,
        .to = to,
        .detail = detail});
}

}  // namespace ballast::host
