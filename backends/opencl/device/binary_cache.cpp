#include "backends/opencl/device/binary_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <vector>

namespace ballast::opencl {
namespace {

namespace fs = std::filesystem;

std::string digest(std::string_view text) { return fmt::format("{:016x}", std::hash<std::string_view>{}(text)); }

// An entry is the digest of its binary, its key, then the binary.
constexpr std::size_t digest_length = 16;

}  // namespace

fs::path private_folder(const fs::path& cache_dir, std::string_view name) {
  if (cache_dir.empty()) return {};
  std::error_code ignored;
  fs::create_directories(cache_dir.parent_path(), ignored);
  fs::path folder = cache_dir / name;
  for (const fs::path& level : {cache_dir, folder}) mkdir(level.c_str(), S_IRWXU);
  // A binary is code that runs in the host's process.
  struct stat facts {};
  const bool is_private = lstat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid() &&
                          (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private ? folder : fs::path();
}

BinaryCache::BinaryCache(const fs::path& cache_dir, const Log& log)
    : folder_(private_folder(cache_dir, "programs")), log_(log) {
  if (!usable())
    log.info("compiled programs are not kept: there is no private folder under \"{}\"", cache_dir.string());
}

fs::path BinaryCache::file_of(const std::string& key) const { return folder_ / (digest(key) + ".bin"); }

std::optional<std::string> BinaryCache::load(const std::string& key) const {
  if (!usable()) return std::nullopt;
  const fs::path file = file_of(key);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error || size <= digest_length + key.size() || size > capacity_bytes) return std::nullopt;
  std::string entry(size, '\0');
  std::ifstream(file, std::ios::binary).read(entry.data(), std::ssize(entry));
  std::string binary = entry.substr(digest_length + key.size());
  if (!entry.starts_with(digest(binary) + key)) return std::nullopt;
  fs::last_write_time(file, fs::file_time_type::clock::now(), error);
  return binary;
}

void BinaryCache::store(const std::string& key, std::string_view binary) const {
  if (!usable()) return;
  std::string draft = folder_ / "draft-XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor >= 0) close(descriptor);
  const bool stored = descriptor >= 0 &&
                      std::ofstream(draft, std::ios::binary) << digest(binary) << key << binary << std::flush &&
                      std::rename(draft.c_str(), file_of(key).c_str()) == 0;
  if (!stored) {
    log_.info("cannot keep a compiled program in {}: {}", folder_.string(), std::strerror(errno));
    if (descriptor >= 0) unlink(draft.c_str());
  }
  prune();
}

void BinaryCache::prune() const {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder_, error); !error && file != fs::directory_iterator(); file.increment(error)) {
    std::error_code gone;
    const std::uintmax_t size = file->file_size(gone);
    if (!gone) entries.emplace_back(file->last_write_time(gone), size, file->path());
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [used, size, path] : entries) {
    total += size;
    if (total > capacity_bytes) fs::remove(path, error);
  }
}

}  // namespace ballast::opencl
