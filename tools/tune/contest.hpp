#pragma once

#include <optional>
#include <vector>

#include "backends/opencl/model/call_json.hpp"
#include "tools/tune/journal.hpp"

namespace ballast::tools {

using tuning::Parameters;

// A contest holds the candidate parameters for one family, precision and shape class, and their results so far.
class Contest {
 public:
  // `key` has the family and the precision. `job` is one of the "shapes" in the plugin's reply to "tuning_job".
  Contest(nlohmann::json key, const nlohmann::json& job, Journal journal);

  // Returns a title such as "gemm d large".
  [[nodiscard]] std::string title() const;
  [[nodiscard]] const Parameters& current() const { return candidates_.front(); }
  [[nodiscard]] std::size_t size() const { return candidates_.size(); }
  [[nodiscard]] std::size_t untried() const;

  // Returns the next untried candidate. The current parameters come first, then the likeliest winners.
  std::optional<Parameters> take();
  void record(const Parameters& candidate, const nlohmann::json& result) {
    journal_.record(to_text(candidate), result);
  }
  // Returns the fastest few candidates that have passed so far, and the current parameters unless they failed.
  [[nodiscard]] std::vector<Parameters> finalists() const;

  // These build requests for a worker.
  [[nodiscard]] nlohmann::json prove_request(const Parameters& candidate) const;
  [[nodiscard]] nlohmann::json full_check_request(const Parameters& candidate, int part, int parts) const;
  [[nodiscard]] nlohmann::json time_request(const std::vector<Parameters>& candidates, int rounds,
                                            double seconds) const;

  // Returns the key, the workload, the number of candidates with each verdict, and the reason for each failure.
  [[nodiscard]] nlohmann::json account() const;
  // Deletes the journal if every candidate has been tried, so that the next run starts afresh.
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
