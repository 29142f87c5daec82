#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/call_counter.hpp"
#include "support/note.hpp"
#include "support/settings.hpp"

namespace ballast {

// Where calls ran, which parameters are in use and every step down. Safe across threads and fork.
class Report {
 public:
  // Backends that name the same file share one report, which is written when the process exits.
  static std::shared_ptr<Report> open(const Settings& settings);

  // The counter lasts as long as the report.
  CallCounter& calls(const std::string& backend);
  // The calls that `auto` kept on the CPU for this reason.
  CallCounter& stayed_on_cpu(const std::string& reason);
  // New parameters replace those of the same device, family, precision and shape; a repeated fallback is kept once.
  // Returns whether the note is news.
  bool add(const Note& note);
  void add_work(const std::string& routine, const std::string& backend, double seconds, double bytes);
  [[nodiscard]] std::string json() const;

 private:
  friend class ReportFiles;

  struct Work {
    std::uint64_t calls = 0;
    double seconds = 0;
    double bytes = 0;
  };

  std::map<std::string, CallCounter> calls_;
  std::map<std::string, CallCounter> reasons_;
  std::map<std::pair<std::string, std::string>, Work> work_;  // by routine and backend
  std::vector<Note> notes_;
};

// Writes every report that has a file. It runs by itself at exit; call it before an abort.
void write_reports() noexcept;

}  // namespace ballast
