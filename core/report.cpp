#include "core/report.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/os/process.hpp"
#include "core/report_journal.hpp"
#include "core/types.hpp"

namespace ballast {
namespace {

// One mutex guards every report, so that fork has one lock to take. This file has no function-local statics, because a
// fork could leave their initialisation guards locked.
std::mutex report_mutex;

std::string journal_label(const nlohmann::json& words) {
  return words.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

// Holds the reports that are written at exit. The list is never destroyed, as calls may come from any static
// destructor.
class ReportFiles {
 public:
  static std::shared_ptr<Report> at(const std::filesystem::path& path, LogLevel level) {
    const std::lock_guard lock(report_mutex);
    if (files_ == nullptr) files_ = new Files;
    if (const auto known = files_->find(path); known != files_->end()) return known->second.report;
    auto report = std::make_shared<Report>();
    const auto folder = variable(journal_folder_variable);
    if (folder && path.parent_path() == *folder) report->journal_ = std::make_shared<ReportJournal>(*folder);
    files_->emplace(path, File{report, process_id(), level});
    return report;
  }

  static void write_all() {
    for (const auto& [pattern, file] : without_journal()) {
      const std::string path = boost::replace_all_copy(pattern.string(), "%p", std::to_string(process_id()));
      const bool belongs_to_parent = file.owner != process_id() && path == pattern.string();
      // /dev/stdout may stand for a file that holds the program's own output, which comes first.
      const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
      if (is_stream) std::fflush(nullptr);
      if (belongs_to_parent || std::ofstream(std::filesystem::path(path), is_stream ? std::ios::app : std::ios::out)
                                   << file.report->json() << '\n'
                                   << std::flush)
        continue;
      // The host's log function may be gone by now.
      Log(file.log_level, {}).warn("cannot write the report {}: {}", path, std::strerror(errno));
    }
  }

  // Resets the counts in a forked child. The caller holds the lock.
  static void start_child() noexcept {
    if (files_ == nullptr) return;
    for (const auto& [path, file] : *files_) {
      Report& report = *file.report;
      // This must come first, because until then the counts in a journal are shared with the parent.
      if (report.journal_) report.journal_->restart();
      for (const auto& [backend, counter] : report.calls_) counter->reset();
      for (const auto& [reason, counter] : report.reasons_) counter->reset();
      for (const auto& [key, work] : report.work_) *work = {};
      for (const auto& [type, work] : report.integer_work_) *work = {};
    }
  }

 private:
  struct File {
    std::shared_ptr<Report> report;
    ProcessId owner;
    LogLevel log_level;
  };
  using Files = std::map<std::filesystem::path, File>;

  static Files without_journal() {
    const std::lock_guard lock(report_mutex);
    Files files = files_ != nullptr ? *files_ : Files();
    std::erase_if(files, [](const auto& entry) {
      const auto& journal = entry.second.report->journal_;
      return journal && journal->is_intact();
    });
    return files;
  }

  static inline Files* files_ = nullptr;
};

// Runs when the library is loaded, so the handlers are in place before any thread can take the lock.
__attribute__((constructor)) static void guard_reports_at_fork() {
  on_fork([] { report_mutex.lock(); }, [] { report_mutex.unlock(); },
          [] {
            ReportFiles::start_child();
            report_mutex.unlock();
          });
}

// Runs after the host's atexit handlers and static destructors, so their calls are counted too.
__attribute__((destructor)) void write_reports() noexcept { guarded(ReportFiles::write_all); }

std::shared_ptr<Report> Report::open(const Settings& settings) {
  if (settings.report.empty()) return std::make_shared<Report>();
  return ReportFiles::at(settings.report, settings.log_level);
}

std::shared_ptr<Report> Report::read_journal(const std::filesystem::path& file) {
  auto report = std::make_shared<Report>();
  for (const ReportJournal::Entry& entry : ReportJournal::read(file)) {
    const auto label = nlohmann::json::parse(entry.label);
    const auto restore = [&](auto& value) { entry.value.copy(reinterpret_cast<char*>(&value), sizeof(value)); };
    if (label.at(0) == "calls") {
      restore(report->calls(label.at(1)));
    } else if (label.at(0) == "stayed_on_cpu") {
      restore(report->stayed_on_cpu(label.at(1)));
    } else if (label.at(0) == "routine") {
      restore(*(report->work_[label.at(1).get<WorkKey>()] = std::make_shared<Work>()));
    } else if (label.at(0) == "integer_double") {
      restore(*(report->integer_work_[label.at(1).get<Type>()] = std::make_shared<IntegerWork>()));
    } else {
      report->add(
          {label.at(1), label.at(2), label.at(3), label.at(4), label.at(5), label.at(6), label.at(7), label.at(8)});
    }
  }
  return report;
}

template <class Key, class Value>
Value& Report::kept(Values<Key, Value>& values, const char* kind, const Key& key) {
  if (const auto known = values.find(key); known != values.end()) return *known->second;
  void* const place = journal_ ? journal_->append(journal_label({kind, key}), sizeof(Value)) : nullptr;
  auto value = place != nullptr ? std::shared_ptr<Value>(journal_, new (place) Value) : std::make_shared<Value>();
  return *values.emplace(key, std::move(value)).first->second;
}

CallCounter& Report::calls(const std::string& backend) {
  const std::lock_guard lock(report_mutex);
  return kept(calls_, "calls", backend);
}

CallCounter& Report::stayed_on_cpu(const std::string& reason) {
  const std::lock_guard lock(report_mutex);
  return kept(reasons_, "stayed_on_cpu", reason);
}

void Report::add_integer_work(const IntegerWork& work) {
  const std::lock_guard lock(report_mutex);
  IntegerWork& sum = kept(integer_work_, "integer_double", work.type);
  sum = {work.type, sum.products + work.products, sum.elements + work.elements, sum.recomputed + work.recomputed};
}

bool Report::add(const Note& note) {
  if (note.kind == NoteKind::integer_work) {
    add_integer_work(integer_work_in(note));
    return true;
  }
  const std::lock_guard lock(report_mutex);
  if (std::find(notes_.begin(), notes_.end(), note) != notes_.end()) return false;
  // New parameters replace older ones. A fallback also removes the parameters that it abandons.
  std::erase_if(notes_, [&](const Note& old) {
    return old.kind == NoteKind::parameters && (note.kind == NoteKind::parameters || old.to == note.from) &&
           std::tie(old.device, old.family, old.precision, old.shape) ==
               std::tie(note.device, note.family, note.precision, note.shape);
  });
  notes_.push_back(note);
  if (journal_) {
    journal_->append(journal_label({"note", note.kind, note.device, note.family, note.precision, note.shape, note.from,
                                    note.to, note.detail}),
                     0);
  }
  return true;
}

void Report::add_work(const std::string& routine, const std::string& backend, double seconds, double bytes) {
  const std::lock_guard lock(report_mutex);
  Work& work = kept(work_, "routine", WorkKey(routine, backend));
  work = {work.calls + 1, work.seconds + seconds, work.bytes + bytes};
}

std::string Report::json() const {
  using Json = nlohmann::ordered_json;
  Json report{{"calls", {{"opencl", 0}, {"system", 0}, {"reference", 0}}},
              {"parameters", Json::array()},
              {"fallbacks", Json::array()},
              {"routines", Json::array()},
              {"stayed_on_cpu", Json::array()},
              {"integer_double", Json::array()}};
  const std::lock_guard lock(report_mutex);
  for (const auto& [backend, counter] : calls_) report["calls"][backend] = counter->total();
  for (const auto& [key, work] : work_) {
    if (work->calls == 0) continue;  // Only the parent process called this routine.
    report["routines"].push_back({{"routine", key.first},
                                  {"backend", key.second},
                                  {"calls", work->calls},
                                  {"seconds", work->seconds},
                                  {"bytes", static_cast<std::uint64_t>(work->bytes)}});
  }
  for (const auto& [reason, counter] : reasons_) {
    if (counter->total() > 0) report["stayed_on_cpu"].push_back({{"reason", reason}, {"calls", counter->total()}});
  }
  for (const auto& [type, work] : integer_work_) {
    if (work->products == 0) continue;
    report["integer_double"].push_back({{"precision", precision_name(type)},
                                        {"products", work->products},
                                        {"elements", work->elements},
                                        {"recomputed", work->recomputed}});
  }
  for (const Note& note : notes_) {
    Json entry{{"family", note.family}, {"precision", note.precision}, {"shape", note.shape}, {"device", note.device}};
    if (note.kind == NoteKind::parameters) {
      entry.update({{"source", note.to}, {"values", note.detail}});
      // The values start with the variant's name, except those of the solvers, which have no variants.
      if (const std::string word = note.detail.substr(0, note.detail.find(' ')); word.find('=') == std::string::npos)
        entry["variant"] = word;
      report["parameters"].push_back(entry);
    } else if (note.kind == NoteKind::fallback) {
      entry.update({{"from", note.from}, {"to", note.to}, {"reason", note.detail}});
      report["fallbacks"].push_back(entry);
    }
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ballast
