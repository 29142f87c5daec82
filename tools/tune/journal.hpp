#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace ballast::tools {

// What the candidates of one search came to, written down as it happens so that the next run can go on from there.
// A folder that cannot be written costs only that.
class Journal {
 public:
  // `subject` is all that the results depend on. An empty folder keeps nothing.
  Journal(const std::filesystem::path& folder, const nlohmann::json& subject);

  // Null for a candidate that is yet to be tried.
  [[nodiscard]] const nlohmann::json* find(const std::string& candidate) const;
  // `result` has a "verdict" and a "reason", and for "passed" the "seconds".
  void record(const std::string& candidate, const nlohmann::json& result);
  void forget();

 private:
  std::filesystem::path file_;
  std::map<std::string, nlohmann::json> results_;
};

}  // namespace ballast::tools
