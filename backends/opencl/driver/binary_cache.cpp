#include "backends/opencl/driver/binary_cache.hpp"

#include <algorithm>
#include <vector>

#include "backends/opencl/driver/cache_folder.hpp"
#include "core/os/file.hpp"

namespace ballast::opencl {
namespace {

namespace fs = std::filesystem;

std::string digest(std::string_view text) { return fmt::format("{:016x}", std::hash<std::string_view>{}(text)); }

// An entry holds the digest of its binary, then its key, then the binary.
constexpr std::size_t digest_length = 16;
constexpr std::string_view entry_suffix = ".program";
constexpr std::string_view draft_suffix = ".program-draft";

bool is_entry_or_draft(const fs::path& file) {
  const std::string name = file.filename().string(), any_digest(digest_length, '#');
  return (has_pattern(name, any_digest + std::string(entry_suffix)) ||
          has_pattern(name, fmt::format("??????{}", draft_suffix))) &&
         has_pattern(start_of(file, digest_length).value_or(""), any_digest);
}

// Checks the owner and permissions on the open file, not on the path, since whoever owns a parent folder can swap the
// file that a path names.
std::optional<std::string> read_own_file(const fs::path& path, std::uintmax_t most_bytes) {
  const File file = File::to_read(path);
  if (!file.is_private()) return std::nullopt;
  file.mark_as_used_now();
  return file.read(most_bytes);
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
  try {
    replace_file(file_of(key), entry, Replacing::cache_entry, fmt::format("XXXXXX{}", draft_suffix));
  } catch (const std::system_error& error) {
    log_.info("cannot keep a compiled program in {}: {}", folder_.string(), error.code().message());
  }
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
