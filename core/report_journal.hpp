// A journal keeps a report in a file that is always up to date, so that the report survives _exit, exec and any signal.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "core/os/file.hpp"

namespace ballast {

// `ballast run` sets this to its private folder. A report whose path is in that folder is kept as a journal.
inline constexpr const char* journal_folder_variable = "BALLAST_JOURNAL_FOLDER";

// A journal is an append-only list of labelled values. The values are mapped from the file, so changing one is a plain
// store. Only the build that wrote a journal reads it. The caller does the locking.
class ReportJournal {
 public:
  struct Entry {
    std::string label;
    std::string value;
  };

  // The file's name starts with the process ID and a dot.
  explicit ReportJournal(std::filesystem::path folder);

  // After any failure, such as a full disk, the file is deleted. Values that were appended before then stay usable.
  [[nodiscard]] bool is_intact() const { return !file_.empty(); }
  // Returns zeroed memory that is aligned to a cache line, or null if the journal is not intact.
  void* append(const std::string& label, std::size_t value_bytes);
  // Moves a forked child to a file of its own. Every value becomes zero and keeps its address.
  void restart() noexcept;

  static bool is_journal(const std::filesystem::path& file);
  static bool began_at_fork(const std::filesystem::path& file);
  // Leaves out an entry whose writer was killed halfway.
  static std::vector<Entry> read(const std::filesystem::path& file);

 private:
  void start_file(const char* origin);
  bool write_from(const File& file, std::size_t offset) const;
  void abandon() noexcept;

  std::filesystem::path folder_;
  std::string file_;
  std::string blank_;  // This is a copy of the file's contents with every value zero.
  MappedMemory memory_;
};

}  // namespace ballast
