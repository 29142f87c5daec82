#include "tools/tune/journal.hpp"

#include <fstream>

#include "core/os/file.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {

namespace fs = std::filesystem;
using nlohmann::json;

Journal::Journal(const fs::path& folder, const json& subject) {
  if (folder.empty()) return;
  file_ = folder / fmt::format("{:016x}.jsonl", std::hash<std::string>()(json_text(subject)));
  std::ifstream lines(file_);
  for (std::string line; std::getline(lines, line);) {
    json result = json::parse(line, nullptr, false);
    if (!result.is_object()) continue;  // An interrupt can cut a line short.
    const bool whole = result["candidate"].is_string() && result["verdict"].is_string() &&
                       result["reason"].is_string() && (result["verdict"] != "passed" || result["seconds"].is_number());
    if (whole) results_[result["candidate"]] = result;
  }
}

const json* Journal::find(const std::string& candidate) const {
  const auto found = results_.find(candidate);
  return found == results_.end() ? nullptr : &found->second;
}

void Journal::record(const std::string& candidate, const json& result) {
  json& line = results_[candidate] = result;
  line["candidate"] = candidate;
  // The verdict "error" is not the candidate's fault, so it is not saved.
  if (file_.empty() || result.at("verdict") == "error") return;
  make_private_folder(file_.parent_path());
  std::ofstream(file_, std::ios::app) << '\n' << json_text(line);
}

void Journal::forget() {
  std::error_code ignored;
  fs::remove(file_, ignored);
  results_.clear();
}

}  // namespace ballast::tools
