#include "core/os/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "core/os/unique_name.hpp"

namespace ballast {
namespace {

namespace fs = std::filesystem;

bool only_we_can_write(const struct stat& facts) {
  return facts.st_uid == geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Maps zeroed memory. If `address` is not null, the mapping replaces whatever is there.
void* map_zeros(void* address, std::size_t bytes) {
  const int placement = address != nullptr ? MAP_FIXED : 0;
  void* const memory = mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | placement, -1, 0);
  return memory != MAP_FAILED ? memory : nullptr;
}

// Unlike mkstemp, this can leave the permissions to the user's umask.
File create_unique(std::string& pattern, mode_t permissions) {
  return create_with_unique_name(
      pattern, [&] { return File(open(pattern.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions)); });
}

}  // namespace

File::~File() {
  const int cause = errno;
  if (*this) close(descriptor_);
  errno = cause;
}

File File::to_read(const fs::path& path) {
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
}

File File::to_write(const fs::path& path) { return File(open(path.c_str(), O_WRONLY | O_CLOEXEC)); }

File File::unique(std::string& pattern) { return create_unique(pattern, S_IRUSR | S_IWUSR); }

File File::standard_error() { return File(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)); }

File File::lock_of_folder(const fs::path& folder) {
  File opened = to_read(folder);
  return opened.lock(Lock::exclusive) ? std::move(opened) : File();
}

bool File::is_private() const {
  struct stat facts {};
  return fstat(descriptor_, &facts) == 0 && S_ISREG(facts.st_mode) && only_we_can_write(facts);
}

bool File::is_deleted() const {
  struct stat facts {};
  return fstat(descriptor_, &facts) != 0 || facts.st_nlink == 0;
}

std::optional<std::string> File::read(std::uintmax_t most_bytes) const {
  struct stat facts {};
  if (fstat(descriptor_, &facts) != 0 || std::cmp_greater(facts.st_size, most_bytes)) return std::nullopt;
  std::string text(facts.st_size, '\0');
  if (pread(descriptor_, text.data(), text.size(), 0) != facts.st_size) return std::nullopt;
  return text;
}

bool File::write(std::string_view text, std::size_t offset) const {
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && offset + text.size() > limit.rlim_cur) {
    errno = EFBIG;
    return false;
  }
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t written = pwrite(descriptor_, &text[done], text.size() - done, static_cast<off_t>(offset + done));
    if (written < 0 && errno != EINTR) return false;
    done += std::max<ssize_t>(written, 0);
  }
  return true;
}

bool File::lock(Lock kind) const {
  return flock(descriptor_, kind == Lock::exclusive ? LOCK_EX
                            : kind == Lock::shared  ? LOCK_SH
                                                    : LOCK_SH | LOCK_NB) == 0;
}

void File::mark_as_used_now() const { futimens(descriptor_, nullptr); }

MappedMemory::MappedMemory(std::size_t bytes) : bytes_(bytes), data_(static_cast<char*>(map_zeros(nullptr, bytes))) {}

MappedMemory::~MappedMemory() {
  if (data_ != nullptr) munmap(data_, bytes_);
}

bool MappedMemory::show(const File& file) {
  if (mmap(data_, bytes_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file.descriptor(), 0) != MAP_FAILED)
    return true;
  // A failed mmap may have unmapped the range.
  clear();
  return false;
}

void MappedMemory::clear() { map_zeros(data_, bytes_); }

TemporaryFolder::TemporaryFolder() : name_(fs::temp_directory_path() / "ballast-XXXXXX") {
  if (mkdtemp(name_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name_);
}

std::FILE* open_for_printing(const fs::path& file) { return std::fopen(file.c_str(), "we"); }

void remove_file(const std::string& file) noexcept { unlink(file.c_str()); }

bool rename_file(const fs::path& file, const fs::path& new_name) { return rename(file.c_str(), new_name.c_str()) == 0; }

bool make_private_folder(const fs::path& folder) {
  mkdir(folder.c_str(), S_IRWXU);
  struct stat facts {};
  return lstat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && only_we_can_write(facts);
}

bool is_allowed(Use use, const fs::path& path) {
  return access(path.c_str(), use == Use::write ? W_OK : use == Use::execute ? X_OK : R_OK | W_OK) == 0;
}

std::optional<FileFacts> facts_of_file(const fs::path& path) {
  struct stat facts {};
  if (stat(path.c_str(), &facts) != 0) return std::nullopt;
  return FileFacts{static_cast<std::uintmax_t>(facts.st_size), facts.st_mtime, facts.st_ctime};
}

std::optional<std::uintmax_t> free_bytes(const fs::path& folder) {
  struct statvfs disk {};
  if (statvfs(folder.c_str(), &disk) != 0 || disk.f_blocks == 0) return std::nullopt;
  return (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize;
}

void replace_file(const fs::path& file, std::string_view text, Replacing kind, std::string_view draft_pattern) {
  const bool is_users = kind == Replacing::users_file;
  std::string name = file.parent_path() / draft_pattern;
  const File draft = create_unique(name, is_users ? DEFFILEMODE : S_IRUSR | S_IWUSR);
  if (!draft) throw_cannot_write(file);
  if (struct stat old{}; is_users && stat(file.c_str(), &old) == 0) fchmod(draft.descriptor(), old.st_mode & ALLPERMS);
  if (draft.write(text) && (!is_users || fsync(draft.descriptor()) == 0) && rename_file(name, file)) return;
  const int cause = errno;
  remove_file(name);
  errno = cause;
  throw_cannot_write(file);
}

}  // namespace ballast
