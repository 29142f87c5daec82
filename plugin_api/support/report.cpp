#include "support/report.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <boost/algorithm/string/replace.hpp>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>
#include "support/error.hpp"

namespace ballast {

// The reports that are due at exit. Never destroyed, as calls may come from any static destructor.
class ReportFiles {
 public:
  static ReportFiles& instance() {
    static auto* const files = new ReportFiles;
    return *files;
  }

  static bool exist() { return made_; }

  std::mutex& mutex() { return mutex_; }

  std::shared_ptr<Report> at(const std::filesystem::path& path, LogLevel level) {
    const std::lock_guard lock(mutex_);
    return files_.try_emplace(path, File{std::make_shared<Report>(), getpid(), level}).first->second.report;
  }

  void write_all() {
    std::unique_lock lock(mutex_);
    const auto files = files_;
    lock.unlock();
    for (const auto& [pattern, file] : files) {
      const std::string path = boost::replace_all_copy(pattern.string(), "%p", std::to_string(getpid()));
      const bool belongs_to_parent = file.owner != getpid() && path == pattern.string();
      // /dev/stdout may stand for a file that holds the program's own output, which comes first.
      const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
      if (is_stream) std::fflush(nullptr);
      if (belongs_to_parent || std::ofstream(path, is_stream ? std::ios::app : std::ios::out)
                                   << file.report->json() << std::endl)
        continue;
      // The host's log function may be gone by now.
      Log(file.log_level, {}).warn("cannot write the report {}: {}", path, std::strerror(errno));
    }
  }

 private:
  struct File {
    std::shared_ptr<Report> report;
    pid_t owner;
    LogLevel log_level;
  };

  ReportFiles() {
    pthread_atfork([] { instance().mutex_.lock(); }, [] { instance().mutex_.unlock(); },
                   [] { instance().start_child(); });
    made_ = true;
  }

  void start_child() {
    for (auto& [path, file] : files_) {
      for (auto& [backend, counter] : file.report->calls_) counter.reset();
      for (auto& [reason, counter] : file.report->reasons_) counter.reset();
      file.report->work_.clear();
    }
    mutex_.unlock();
  }

  static inline std::atomic<bool> made_{false};
  std::mutex mutex_;  // guards every report, so that fork has one lock to take
  std::map<std::filesystem::path, File> files_;
};

// Runs after the host's atexit handlers and static destructors, so their calls are counted too.
__attribute__((destructor)) void write_reports() noexcept {
  // Made at exit, the list would be out of a leak checker's sight.
  if (ReportFiles::exist()) guarded([] { ReportFiles::instance().write_all(); });
}

std::shared_ptr<Report> Report::open(const Settings& settings) {
  if (settings.report.empty()) return std::make_shared<Report>();
  return ReportFiles::instance().at(settings.report, settings.log_level);
}

CallCounter& Report::calls(const std::string& backend) {
  const std::lock_guard lock(ReportFiles::instance().mutex());
  return calls_[backend];
}

CallCounter& Report::stayed_on_cpu(const std::string& reason) {
  const std::lock_guard lock(ReportFiles::instance().mutex());
  return reasons_[reason];
}

bool Report::add(const Note& note) {
  const std::lock_guard lock(ReportFiles::instance().mutex());
  if (std::find(notes_.begin(), notes_.end(), note) != notes_.end()) return false;
  // What is in use now outdates an older choice; so does a step down, until its successor is noted.
  std::erase_if(notes_, [&](const Note& old) {
    return old.kind == NoteKind::parameters && (note.kind == NoteKind::parameters || old.to == note.from) &&
           std::tie(old.device, old.family, old.precision, old.shape) ==
               std::tie(note.device, note.family, note.precision, note.shape);
  });
  notes_.push_back(note);
  return true;
}

void Report::add_work(const std::string& routine, const std::string& backend, double seconds, double bytes) {
  const std::lock_guard lock(ReportFiles::instance().mutex());
  Work& work = work_[{routine, backend}];
  work = {work.calls + 1, work.seconds + seconds, work.bytes + bytes};
}

std::string Report::json() const {
  using Json = nlohmann::ordered_json;
  Json report{{"calls", {{"opencl", 0}, {"system", 0}, {"reference", 0}}},
              {"parameters", Json::array()},
              {"fallbacks", Json::array()},
              {"routines", Json::array()},
              {"stayed_on_cpu", Json::array()}};
  const std::lock_guard lock(ReportFiles::instance().mutex());
  for (const auto& [backend, counter] : calls_) report["calls"][backend] = counter.total();
  for (const auto& [key, work] : work_) {
    report["routines"].push_back({{"routine", key.first},
                                  {"backend", key.second},
                                  {"calls", work.calls},
                                  {"seconds", work.seconds},
                                  {"bytes", static_cast<std::uint64_t>(work.bytes)}});
  }
  for (const auto& [reason, counter] : reasons_) {
    if (counter.total() > 0) report["stayed_on_cpu"].push_back({{"reason", reason}, {"calls", counter.total()}});
  }
  for (const Note& note : notes_) {
    Json entry{{"family", note.family}, {"precision", note.precision}, {"shape", note.shape}, {"device", note.device}};
    if (note.kind == NoteKind::parameters) {
      entry.update({{"source", note.to}, {"values", note.detail}});
      report["parameters"].push_back(entry);
    } else if (note.kind == NoteKind::fallback) {
      entry.update({{"from", note.from}, {"to", note.to}, {"reason", note.detail}});
      report["fallbacks"].push_back(entry);
    }
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ballast
