#include "core/report_journal.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "core/error.hpp"

namespace ballast {
namespace {

// Addresses are reserved once, so that no value ever moves.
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

// With an address, it replaces what is there.
void* map_private_zeros(void* address) {
  const int placement = address != nullptr ? MAP_FIXED : 0;
  return mmap(address, journal_capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | placement, -1, 0);
}

}  // namespace

ReportJournal::ReportJournal(std::filesystem::path folder) : folder_(std::move(folder)) {
  void* const memory = map_private_zeros(nullptr);
  if (memory == MAP_FAILED) return;
  memory_ = static_cast<char*>(memory);
  start_file("start");
}

ReportJournal::~ReportJournal() {
  if (memory_ != nullptr) munmap(memory_, journal_capacity);
}

void ReportJournal::start_file(const char* origin) {
  // The number alone is not unique: exec keeps it, and each of our libraries in a process has its own reports.
  std::string name = folder_ / fmt::format("{}.XXXXXX.{}{}", getpid(), origin, journal_suffix);
  const int descriptor = mkostemps(name.data(), static_cast<int>(name.size() - name.rfind("XXXXXX") - 6), O_CLOEXEC);
  if (descriptor < 0) return;
  file_ = std::move(name);
  if (!write_from(descriptor, 0) ||
      mmap(memory_, journal_capacity, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
    map_private_zeros(memory_);  // a failed mmap may have left a hole
    abandon();
  }
  close(descriptor);
}

// The zeros are written out, because a store into a hole of a full disk would raise SIGBUS.
bool ReportJournal::write_from(int descriptor, std::size_t offset) const {
  rlimit file_size{};  // writing beyond it would raise SIGXFSZ
  getrlimit(RLIMIT_FSIZE, &file_size);
  if (blank_.size() > journal_capacity || blank_.size() > file_size.rlim_cur) return false;
  const std::size_t bytes = blank_.size() - offset;
  return pwrite(descriptor, blank_.data() + offset, bytes, static_cast<off_t>(offset)) == static_cast<ssize_t>(bytes);
}

void ReportJournal::abandon() noexcept {
  unlink(file_.c_str());
  file_.clear();
}

void* ReportJournal::append(const std::string& label, std::size_t value_bytes) {
  if (!is_intact()) return nullptr;
  const EntryHeader header{static_cast<std::uint32_t>(label.size()), static_cast<std::uint32_t>(value_bytes)};
  const std::size_t offset = blank_.size();
  blank_.resize(offset + header.entry_bytes());
  std::memcpy(&blank_[offset], &header, sizeof(header));
  label.copy(&blank_[offset + sizeof(header)], label.size());
  // No descriptor is kept, as the program may close it and use its number for a file of its own.
  const int descriptor = open(file_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0 || !write_from(descriptor, offset)) abandon();
  if (descriptor >= 0) close(descriptor);
  return is_intact() ? memory_ + offset + header.value_offset() : nullptr;
}

void ReportJournal::restart() noexcept {
  if (memory_ == nullptr) return;
  const bool was_intact = is_intact();
  file_.clear();
  map_private_zeros(memory_);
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
