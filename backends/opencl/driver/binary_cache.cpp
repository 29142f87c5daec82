#include "backends/opencl/driver/binary_cache.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>
#include "backends/opencl/driver/cache_folder.hpp"

namespace ballast::opencl {
namespace {

namespace fs = std::filesystem;

std::string digest(std::string_view text) { return fmt::format("{:016x}", std::hash<std::string_view>{}(text)); }

// An entry is the digest of its binary, its key, then the binary.
constexpr std::size_t digest_length = 16;
constexpr std::string_view entry_suffix = ".program";
constexpr std::string_view draft_suffix = ".program-draft";

bool is_entry_or_draft(const fs::path& file) {
  const std::string name = file.filename(), any_digest(digest_length, '#');
  return (has_pattern(name, any_digest + std::string(entry_suffix)) ||
          has_pattern(name, fmt::format("??????{}", draft_suffix))) &&
         has_pattern(start_of(file, digest_length).value_or(""), any_digest);
}

// It is judged by the open file, since whoever owns a folder above ours can swap what a path names.
std::optional<std::string> read_own_file(const fs::path& path, std::uintmax_t most_bytes) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (descriptor < 0) return std::nullopt;
  const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor, [](const int* open) { close(*open); });
  struct stat facts {};
  if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) || !only_we_can_write(facts) ||
      std::cmp_greater(facts.st_size, most_bytes)) {
    return std::nullopt;
  }
  std::string text(facts.st_size, '\0');
  if (read(descriptor, text.data(), text.size()) != facts.st_size) return std::nullopt;
  futimens(descriptor, nullptr);  // the time of last use
  return text;
}

// Gives an errno value.
int write_all(int descriptor, std::string_view text) {
  // To write past this limit would kill the host with SIGXFSZ.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && text.size() > limit.rlim_cur) return EFBIG;
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return errno;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return 0;
}

// Other processes see all of the file or none. Gives an errno value.
int replace_file(const fs::path& path, std::string_view text) {
  std::string draft = path.parent_path() / fmt::format("XXXXXX{}", draft_suffix);
  const int descriptor = mkostemps(draft.data(), static_cast<int>(draft_suffix.size()), O_CLOEXEC);
  if (descriptor < 0) return errno;
  int error = write_all(descriptor, text);
  if (close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0 && std::rename(draft.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) unlink(draft.c_str());
  return error;
}

}  // namespace

BinaryCache::BinaryCache(const fs::path& cache_dir, const Log& log, std::uintmax_t capacity_bytes)
    : folder_(private_folder(cache_dir, "programs")), log_(log), capacity_bytes_(capacity_bytes) {
  if (!usable())
    log.info("compiled programs are not kept: there is no private folder under \"{}\"", cache_dir.string());
}

fs::path BinaryCache::file_of(const std::string& key) const { return folder_ / digest(key).append(entry_suffix); }

std::optional<std::string> BinaryCache::load(const std::string& key) const {
  if (!usable()) return std::nullopt;
  const auto entry = read_own_file(file_of(key), capacity_bytes_);
  if (!entry || entry->size() <= digest_length + key.size()) return std::nullopt;
  std::string binary = entry->substr(digest_length + key.size());
  if (!entry->starts_with(digest(binary) + key)) return std::nullopt;
  return binary;
}

void BinaryCache::store(const std::string& key, std::string_view binary) const {
  const std::string entry = digest(binary).append(key).append(binary);
  if (!usable() || binary.empty() || entry.size() > capacity_bytes_) return;
  if (const int error = replace_file(file_of(key), entry))
    log_.info("cannot keep a compiled program in {}: {}", folder_.string(), std::strerror(error));
  prune();
}

void BinaryCache::prune() const {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  for (const fs::path& file : files_in(folder_)) {
    if (!is_entry_or_draft(file)) continue;
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(file, gone);
    if (!gone) entries.emplace_back(fs::last_write_time(file, gone), size, file);
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  std::error_code ignored;
  for (const auto& [used, size, path] : entries) {
    total += size;
    if (total > capacity_bytes_) fs::remove(path, ignored);
  }
}

}  // namespace ballast::opencl
