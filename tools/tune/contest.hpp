#pragma once

#include <optional>
#include <vector>

#include "backends/opencl/model/call_json.hpp"
#include "tools/tune/journal.hpp"

namespace ballast::tools {

using tuning::Parameters;

// The candidates for one family, precision and shape class, and how they stand.
class Contest {
 public:
  // `key` has the family and the precision; `job` is one of the shapes of the plugin's tuning_job.
  Contest(nlohmann::json key, const nlohmann::json& job, Journal journal);

  // As in "gemm d large".
  [[nodiscard]] std::string title() const;
  [[nodiscard]] const Parameters& current() const { return candidates_.front(); }
  [[nodiscard]] std::size_t size() const { return candidates_.size(); }
  [[nodiscard]] std::size_t untried() const;

  // The next candidate to try: the current parameters first, then the likeliest winners.
  std::optional<Parameters> take();
  void record(const Parameters& candidate, const nlohmann::json& result) {
    journal_.record(to_text(candidate), result);
  }
  // The fastest few that have passed so far, and the current parameters unless they failed.
  [[nodiscard]] std::vector<Parameters> finalists() const;

  // Requests for a worker.
  [[nodiscard]] nlohmann::json prove_request(const Parameters& candidate) const;
  [[nodiscard]] nlohmann::json full_check_request(const Parameters& candidate, int part, int parts) const;
  [[nodiscard]] nlohmann::json time_request(const std::vector<Parameters>& candidates, int rounds,
                                            double seconds) const;

  // The key, the workload, how many candidates had each verdict, and why each that failed did.
  [[nodiscard]] nlohmann::json account() const;
  // With nothing left to try, the next run starts afresh.
  void close();

 private:
  [[nodiscard]] const nlohmann::json* result_of(const Parameters& candidate) const;
  [[nodiscard]] nlohmann::json request(const char* name, const nlohmann::json& fields) const;

  nlohmann::json key_;
  nlohmann::json calls_;
  std::string current_source_;
  Journal journal_;
  std::vector<Parameters> candidates_;
  std::map<Parameters, nlohmann::json> misfits_;
  std::size_t next_ = 0;
};

}  // namespace ballast::tools
