#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace ballast::tools {

// Writes each candidate's result to a file as it arrives, so that the next run can resume the search. If the folder
// cannot be written, only the ability to resume is lost.
class Journal {
 public:
  // `subject` holds everything that the results depend on. If `folder` is an empty path, nothing is saved.
  Journal(const std::filesystem::path& folder, const nlohmann::json& subject);

  // Returns null for a candidate that has not been tried.
  [[nodiscard]] const nlohmann::json* find(const std::string& candidate) const;
  // `result` has a "verdict" and a "reason", and for "passed" the "seconds".
  void record(const std::string& candidate, const nlohmann::json& result);
  void forget();

 private:
  std::filesystem::path file_;
  std::map<std::string, nlohmann::json> results_;
};

}  // namespace ballast::tools
