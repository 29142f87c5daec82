#include "core/report_journal.hpp"

#include <cstdint>
#include <cstring>
#include <fstream>
#include <iterator>

#include "core/error.hpp"
#include "core/os/process.hpp"

namespace ballast {
namespace {

// The whole address range is reserved at the start, so that no value ever moves.
constexpr std::size_t journal_capacity = std::size_t{4} << 20;
constexpr std::string_view journal_suffix = ".journal";

// An entry is this header and its label, then its value. Both parts fill whole cache lines.
struct EntryHeader {
  std::uint32_t label_bytes;
  std::uint32_t value_bytes;

  static std::size_t whole_lines(std::size_t bytes) { return (bytes + 63) / 64 * 64; }
  [[nodiscard]] std::size_t value_offset() const { return whole_lines(sizeof(EntryHeader) + label_bytes); }
  [[nodiscard]] std::size_t entry_bytes() const { return value_offset() + whole_lines(value_bytes); }
};

}  // namespace

ReportJournal::ReportJournal(std::filesystem::path folder) : folder_(std::move(folder)), memory_(journal_capacity) {
  if (memory_.data() != nullptr) start_file("start");
}

void ReportJournal::start_file(const char* origin) {
  // The process ID alone is not unique: exec keeps it, and each of our libraries in a process has its own reports.
  std::string name = (folder_ / fmt::format("{}.XXXXXX.{}{}", process_id(), origin, journal_suffix)).string();
  const File file = File::unique(name);
  if (!file) return;
  file_ = std::move(name);
  if (!write_from(file, 0) || !memory_.show(file)) abandon();
}

// The zeros are really written, because on a full disk a store into a hole of a sparse file would raise SIGBUS.
bool ReportJournal::write_from(const File& file, std::size_t offset) const {
  return file && blank_.size() <= journal_capacity && file.write(std::string_view(blank_).substr(offset), offset);
}

void ReportJournal::abandon() noexcept {
  remove_file(file_);
  file_.clear();
}

void* ReportJournal::append(const std::string& label, std::size_t value_bytes) {
  if (!is_intact()) return nullptr;
  const EntryHeader header{static_cast<std::uint32_t>(label.size()), static_cast<std::uint32_t>(value_bytes)};
  const std::size_t offset = blank_.size();
  blank_.resize(offset + header.entry_bytes());
  std::memcpy(&blank_[offset], &header, sizeof(header));
  label.copy(&blank_[offset + sizeof(header)], label.size());
  // The file is not kept open, because the program may close its descriptor and use the number for a file of its own.
  if (!write_from(File::to_write(file_), offset)) abandon();
  return is_intact() ? memory_.data() + offset + header.value_offset() : nullptr;
}

void ReportJournal::restart() noexcept {
  if (memory_.data() == nullptr) return;
  const bool was_intact = is_intact();
  file_.clear();
  memory_.clear();
  if (was_intact) guarded([&] { start_file("fork"); });
}

bool ReportJournal::is_journal(const std::filesystem::path& file) { return file.extension() == journal_suffix; }

bool ReportJournal::began_at_fork(const std::filesystem::path& file) { return file.stem().extension() == ".fork"; }

std::vector<ReportJournal::Entry> ReportJournal::read(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  const std::string contents(std::istreambuf_iterator<char>(stream), {});
  std::vector<Entry> entries;
  EntryHeader header{};
  for (std::string_view rest = contents; rest.size() >= sizeof(header); rest.remove_prefix(header.entry_bytes())) {
    std::memcpy(&header, rest.data(), sizeof(header));
    if (header.label_bytes == 0 || header.entry_bytes() > rest.size()) break;
    entries.push_back({std::string(rest.substr(sizeof(header), header.label_bytes)),
                       std::string(rest.substr(header.value_offset(), header.value_bytes))});
  }
  return entries;
}

}  // namespace ballast
