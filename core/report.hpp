#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/call_counter.hpp"
#include "core/integer_work.hpp"
#include "core/note.hpp"
#include "core/settings.hpp"

namespace ballast {

class ReportJournal;

// Records where calls ran, which kernel parameters are in use, and every fallback. It is thread-safe and fork-safe.
class Report {
 public:
  // Backends that name the same file share one report, which is written when the process exits.
  static std::shared_ptr<Report> open(const Settings& settings);
  // Reads what a process under `ballast run` has recorded so far, however that process ended.
  static std::shared_ptr<Report> read_journal(const std::filesystem::path& file);

  // The counter lasts as long as the report.
  CallCounter& calls(const std::string& backend);
  // Returns the counter of calls that `auto` kept on the CPU for this reason.
  CallCounter& stayed_on_cpu(const std::string& reason);
  // New parameters replace those of the same device, family, precision and shape. A repeated fallback is kept only
  // once. Returns whether the note was new.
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

  using WorkKey = std::pair<std::string, std::string>;  // The key is a routine and a backend.
  template <class Key, class Value>
  using Values = std::map<Key, std::shared_ptr<Value>>;

  void add_integer_work(const IntegerWork& work);

  // Makes the value at its first use, in the journal if there is one. The caller holds the lock.
  template <class Key, class Value>
  Value& kept(Values<Key, Value>& values, const char* kind, const Key& key);

  std::shared_ptr<ReportJournal> journal_;
  Values<std::string, CallCounter> calls_;
  Values<std::string, CallCounter> reasons_;
  Values<WorkKey, Work> work_;
  Values<Type, IntegerWork> integer_work_;
  std::vector<Note> notes_;
};

// Writes every report that has a file. It runs automatically at exit. Call it before an abort.
void write_reports() noexcept;

}  // namespace ballast
