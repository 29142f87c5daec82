#include "tools/run/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "support/error.hpp"
#include "support/report.hpp"

namespace ballast::tools {
namespace {

// Entries of a list speak of the same thing when they differ in their numbers alone.
bool same_subject(const nlohmann::json& left, const nlohmann::json& right) {
  const auto members = left.items();
  return std::all_of(members.begin(), members.end(), [&](const auto& member) {
    return member.value().is_number() || member.value() == right.value(member.key(), nlohmann::json());
  });
}

// Numbers add up, and lists keep one entry for each subject.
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

void print_summary(const nlohmann::json& report) {
  const auto text = [](const nlohmann::json& entry, const char* key) { return entry.value(key, ""); };
  fmt::print(stderr, "\nWhere the BLAS calls ran\n");
  std::int64_t total = 0;
  for (const auto& backend : report.at("calls").items()) {
    fmt::print(stderr, "  {:<10} {:>9}\n", backend.key(), backend.value().get<std::int64_t>());
    total += backend.value().get<std::int64_t>();
  }
  if (total == 0) {
    fmt::print(stderr,
               "No call was reported: the program made none, has a BLAS of its own (see --preload), or ended "
               "by a signal or _exit.\n");
  }
  std::map<std::string, std::map<std::string, std::set<std::string>>> kernels;  // by device, then by source
  for (const nlohmann::json& entry : report.at("parameters")) {
    kernels[text(entry, "device")][text(entry, "source")].insert(text(entry, "precision") + " " +
                                                                 text(entry, "family"));
  }
  for (const auto& [device, sources] : kernels) {
    fmt::print(stderr, "Device: {}\n", device);
    for (const auto& [source, names] : sources)
      fmt::print(stderr, "  {} parameters: {}\n", source, fmt::join(names, ", "));
  }
  for (const nlohmann::json& entry : report.at("fallbacks")) {
    fmt::print(stderr, "Fallback: {} {} from {} to {}: {}\n", text(entry, "precision"), text(entry, "family"),
               text(entry, "from"), text(entry, "to"), text(entry, "reason"));
  }
}

}  // namespace

ProcessReports::ProcessReports(std::string target) : target_(std::move(target)) {
  if (!target_.empty() && target_.find("%p") == std::string::npos) {
    sum_file_.reset(std::fopen(target_.c_str(), "we"));
    if (!sum_file_) throw Error(Status::failed, "cannot write the report {}: {}", target_, std::strerror(errno));
  }
  setenv("BALLAST_REPORT", (folder_.path() / "%p").c_str(), 1);
}

void ProcessReports::finish(bool with_summary) const noexcept {
  namespace fs = std::filesystem;
  const ballast_status status = guarded([&] {
    nlohmann::json sum = nlohmann::json::parse(Report().json());
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_.path())) {
      const fs::path& file = entry.path();
      const auto part = nlohmann::json::parse(std::ifstream(file), nullptr, false);
      if (!part.is_object()) continue;  // its process was killed while writing, or is still at it
      add_report(sum, part);
      if (target_.empty() || sum_file_) continue;
      fs::copy_file(file, boost::replace_all_copy(target_, "%p", file.filename().string()),
                    fs::copy_options::overwrite_existing);
    }
    if (with_summary) print_summary(sum);
    if (!sum_file_) return;
    fmt::print(sum_file_.get(), "{}\n", sum.dump(2));
    if (std::fflush(sum_file_.get()) != 0) throw Error(Status::failed, "{}", std::strerror(errno));
  });
  if (status != BALLAST_DONE) std::fprintf(stderr, "ballast: warning: cannot write the report: %s\n", last_error());
}

}  // namespace ballast::tools
