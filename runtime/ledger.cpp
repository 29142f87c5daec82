#include "runtime/ledger.hpp"

#include "core/call_facts.hpp"
#include "core/lapack_facts.hpp"
#include "core/types.hpp"
#include "core/work.hpp"

namespace ballast::host {

constexpr double least_itemised_flops = 1e6;

Ledger::Ledger(const Settings& settings)
    : log_(settings.log()),
      outer_(settings.host),
      has_report_file_(!settings.report.empty()),
      report_(outer_.note == nullptr ? Report::open(settings) : std::make_shared<Report>()) {}

bool Ledger::itemises(const Call& call) const {
  return !call.c.empty() && (has_report_file_ || flop_count(call) >= least_itemised_flops);
}

bool Ledger::only_counts(const ballast_call& call) const {
  if (has_report_file_ || log_.shows(LogLevel::trace) || call.batch_count > 1) return false;
  const auto operation = static_cast<Operation>(call.operation);
  if (operation >= Operation::unfold) return false;
  const auto is_whole = [](const ballast_view* view) { return view != nullptr && view->size >= sizeof(*view); };
  if (!is_whole(call.c) || (!is_elementwise(operation) && !is_whole(call.a))) return false;
  const auto real = [](Index value) { return static_cast<double>(value); };
  double products = real(call.c->rows) * real(call.c->cols);
  if (is_reduction(operation)) products = real(call.a->rows);
  if (is_product_or_solve(operation)) products *= real(call.a->cols) * (operation == Operation::mul2 ? 2 : 1);
  const ballast_view& typed = is_reduction(operation) ? *call.a : *call.c;
  return products * (is_complex(static_cast<Type>(typed.type)) ? 8 : 2) < least_itemised_flops;
}

void Ledger::itemise(const Call& call, const Account& account, double seconds) const {
  // The call is done, so running out of memory here must not make it look failed.
  guarded([&] { report_->add_work(routine_name(call), account.name, seconds, operand_bytes(call)); });
}

void Ledger::itemise(const LapackCall& call, const Account& account, double seconds) const {
  report_->add_work(routine_name(call), account.name, seconds, operand_bytes(call));
}

void Ledger::stayed_on_cpu(std::string_view reason) const noexcept {
  guarded([&] {
    const auto look_up = [&] { return Reason{std::string(reason), &report_->stayed_on_cpu(std::string(reason))}; };
    for (Lazy<Reason>& place : reasons_) {
      if (const Reason& known = place.get(look_up); known.text == reason) return known.calls->add();
    }
    look_up().calls->add();
  });
}

void Ledger::note(const Note& note) const {
  if (outer_.note != nullptr && note.kind != NoteKind::integer_work) return send_note(note, outer_);
  report_->add(note);
}

void Ledger::backend_lost(const std::string& from, const std::string& to, const std::string& cause) const {
  log_.warn("{}; using {}", cause, to);
  note({.family = "all", .precision = "all", .from = from, .to = to, .detail = cause});
}

void Ledger::call_moved(const Call& call, const std::string& from, const std::string& to, const std::string& cause) {
  tell_of_move(call.type(), static_cast<unsigned>(call.operation), summary(call), from, to, cause);
}

void Ledger::call_moved(const LapackCall& call, const std::string& from, const std::string& to,
                        const std::string& cause) {
  tell_of_move(call.type(), 32 + static_cast<unsigned>(call.routine), summary(call), from, to, cause);
}

void Ledger::tell_of_move(Type type, unsigned kind, const std::string& subject, const std::string& from,
                          const std::string& to, const std::string& cause) {
  const std::uint64_t bit = std::uint64_t{1} << kind;
  if ((warned_.at(static_cast<std::size_t>(type)).fetch_or(bit) & bit) != 0) return;
  const std::string detail = fmt::format("{} did not run {}: {}", from, subject, cause);
  log_.warn("{}; using {}", detail, to);
  note({.family = "call", .precision = std::string(precision_name(type)), .from = from, .to = to, .detail = detail});
}

}  // namespace ballast::host
