#include "tools/run/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.hpp"
#include "core/os/process.hpp"
#include "core/report.hpp"
#include "core/report_journal.hpp"
#include "core/text.hpp"

namespace ballast::tools {
namespace {

// Two list entries have the same subject if they differ only in their numbers.
bool same_subject(const nlohmann::json& left, const nlohmann::json& right) {
  const auto members = left.items();
  return std::all_of(members.begin(), members.end(), [&](const auto& member) {
    return member.value().is_number() || member.value() == right.value(member.key(), nlohmann::json());
  });
}

// Merges `part` into `sum`. Numbers are added, and lists keep one entry for each subject.
void add_report(nlohmann::json& sum, const nlohmann::json& part) {
  if (part.is_object()) {
    for (const auto& member : part.items()) add_report(sum[member.key()], member.value());
  } else if (part.is_array() && sum.is_array()) {
    for (const nlohmann::json& entry : part) {
      const auto known =
          std::find_if(sum.begin(), sum.end(), [&](const auto& old) { return same_subject(old, entry); });
      add_report(known != sum.end() ? *known : sum.emplace_back(), entry);
    }
  } else if (part.is_number_integer() && sum.is_number_integer()) {
    sum = sum.get<std::int64_t>() + part.get<std::int64_t>();
  } else if (part.is_number() && sum.is_number()) {
    sum = sum.get<double>() + part.get<double>();
  } else {
    sum = part;
  }
}

std::int64_t total_calls(const nlohmann::json& report) {
  std::int64_t total = 0;
  for (const nlohmann::json& calls : report.at("calls")) total += calls.get<std::int64_t>();
  return total;
}

// Returns the merged report of each process ID. A process may leave several files: one before each exec, and one for
// each library that keeps its own report.
std::map<std::string, nlohmann::json> reports_in(const std::filesystem::path& folder) {
  std::map<std::string, nlohmann::json> reports;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    const auto part = ReportJournal::is_journal(file) ? nlohmann::json::parse(Report::read_journal(file)->json())
                                                      : nlohmann::json::parse(std::ifstream(file), nullptr, false);
    if (!part.is_object()) continue;  // Its process was killed while writing, or is still writing.
    // Most children that make no call are forked only to run another program.
    if (ReportJournal::began_at_fork(file) && total_calls(part) == 0) continue;
    const std::string name = file.filename().string();
    add_report(reports[name.substr(0, name.find('.'))], part);
  }
  return reports;
}

void print_reasons_for_cpu(const nlohmann::json& report, const std::string& backend) {
  const nlohmann::json& calls = report.at("calls");
  std::int64_t unexplained = calls.at("system").get<std::int64_t>() + calls.at("reference").get<std::int64_t>();
  const nlohmann::json& reasons = report.at("stayed_on_cpu");
  if (unexplained == 0 && reasons.empty()) return;
  fmt::print(stderr, "Why calls stayed on the CPU\n");
  for (const nlohmann::json& entry : reasons) {
    fmt::print(stderr, "  {:>9}  {}\n", entry.at("calls").get<std::int64_t>(), entry.value("reason", ""));
    unexplained -= entry.at("calls").get<std::int64_t>();
  }
  if (unexplained <= 0) return;
  const bool has_fallbacks = !report.at("fallbacks").empty();
  if (backend == "system" || backend == "reference") {
    fmt::print(stderr, "  The backend {} was named, and it computes on the CPU.\n", backend);
  } else if (backend.empty() || backend == "auto") {
    // libblas.so.3 passes these straight to the CPU's BLAS, without asking for a reason.
    fmt::print(stderr, "  {:>9}  too small or memory-bound{}\n", unexplained,
               has_fallbacks ? ", or moved by a fallback below" : "");
  } else {
    fmt::print(stderr, "  {:>9}  the named backend did not run them{}\n", unexplained,
               has_fallbacks ? "; see the fallbacks below" : "");
  }
}

void print_summary(const nlohmann::json& report) {
  const auto text = [](const nlohmann::json& entry, const char* key) { return entry.value(key, ""); };
  fmt::print(stderr, "\nWhere the BLAS calls ran\n");
  for (const auto& backend : report.at("calls").items())
    fmt::print(stderr, "  {:<10} {:>9}\n", backend.key(), backend.value().get<std::int64_t>());
  if (total_calls(report) == 0)
    fmt::print(stderr, "No call was reported: the program made no BLAS call, or links its BLAS statically.\n");
  // The keys are the device, then the source of the parameters.
  std::map<std::string, std::map<std::string, std::set<std::string>>> kernels;
  for (const nlohmann::json& entry : report.at("parameters")) {
    kernels[text(entry, "device")][text(entry, "source")].insert(text(entry, "precision") + " " +
                                                                 text(entry, "family"));
  }
  for (const auto& [device, sources] : kernels) {
    fmt::print(stderr, "Device: {}\n", device);
    for (const auto& [source, names] : sources)
      fmt::print(stderr, "  {} parameters: {}\n", source, fmt::join(names, ", "));
  }
  for (const nlohmann::json& entry : report.at("integer_double")) {
    fmt::print(stderr, "By integer products: {} of {}gemm, with {} of {} elements recomputed\n",
               entry.value("products", 0ULL), text(entry, "precision"), entry.value("recomputed", 0ULL),
               entry.value("elements", 0ULL));
  }
  print_reasons_for_cpu(report, folded(variable("BALLAST_BACKEND").value_or("")));
  for (const nlohmann::json& entry : report.at("fallbacks")) {
    fmt::print(stderr, "Fallback: {} {} from {} to {}: {}\n", text(entry, "precision"), text(entry, "family"),
               text(entry, "from"), text(entry, "to"), text(entry, "reason"));
  }
}

}  // namespace

ProcessReports::ProcessReports(std::string target) : target_(std::move(target)) {
  if (!target_.empty() && target_.find("%p") == std::string::npos) {
    sum_file_.reset(open_for_printing(target_));
    if (!sum_file_) throw Error(Status::failed, "cannot write the report {}: {}", target_, std::strerror(errno));
  }
  const std::filesystem::path folder = std::filesystem::absolute(folder_.path());
  set_variable("BALLAST_REPORT", (folder / "%p").string().c_str());
  set_variable(journal_folder_variable, folder.string().c_str());
}

bool ProcessReports::has_any() const { return !std::filesystem::is_empty(folder_.path()); }

void ProcessReports::finish(bool with_summary) const noexcept {
  const ballast_status status = guarded([&] {
    nlohmann::json sum = nlohmann::json::parse(Report().json());
    for (const auto& [process, part] : reports_in(folder_.path())) {
      add_report(sum, part);
      if (target_.empty() || sum_file_) continue;
      const std::string file = boost::replace_all_copy(target_, "%p", process);
      if (!(std::ofstream(std::filesystem::path(file)) << part.dump(2) << '\n' << std::flush))
        throw Error(Status::failed, "{}: {}", file, std::strerror(errno));
    }
    if (with_summary) print_summary(sum);
    if (!sum_file_) return;
    fmt::print(sum_file_.get(), "{}\n", sum.dump(2));
    if (std::fflush(sum_file_.get()) != 0) throw Error(Status::failed, "{}", std::strerror(errno));
  });
  if (status != BALLAST_DONE) std::fprintf(stderr, "ballast: warning: cannot write the report: %s\n", last_error());
}

}  // namespace ballast::tools
