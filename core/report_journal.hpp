// A report as a file that is up to date at every moment, so that it outlives _exit, exec and any signal.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "core/os/file.hpp"

namespace ballast {

// `ballast run` sets this to its private folder. A report whose path is in that folder is kept as a journal.
inline constexpr const char* journal_folder_variable = "BALLAST_JOURNAL_FOLDER";

// A list of labelled values that only grows. The values are mapped from the file, so changing one is a plain store.
// Only the build that wrote a journal reads it. The caller does the locking.
class ReportJournal {
 public:
  struct Entry {
    std::string label;
    std::string value;
  };

  // The file's name starts with the process's number and a dot.
  explicit ReportJournal(std::filesystem::path folder);

  // Once a step has failed, as on a full disk, the file is gone. Values given before then stay usable.
  [[nodiscard]] bool is_intact() const { return !file_.empty(); }
  // Gives zeroed memory that starts a cache line, or null if the journal is not intact.
  void* append(const std::string& label, std::size_t value_bytes);
  // For a forked child: moves to a file of its own, with every value zero and at its old address.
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
  std::string blank_;  // The file's contents, with every value zero.
  MappedMemory memory_;
};

}  // namespace ballast
