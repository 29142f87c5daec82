#include "core/os/file.hpp"

#include <algorithm>
#include <cerrno>

#include "core/error.hpp"
#include "core/os/unique_name.hpp"
#include "core/os/windows/privacy.hpp"

namespace ballast {
namespace {

namespace fs = std::filesystem;
using namespace windows;

// Others may read, write, rename and delete the file while it is open, as on POSIX.
File open_file(const fs::path& path, DWORD access, DWORD disposition = OPEN_EXISTING, DWORD flags = 0,
               SECURITY_ATTRIBUTES* security = nullptr) {
  return owned(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, security,
                           disposition, flags, nullptr));
}

File create_unique(std::string& pattern, SECURITY_ATTRIBUTES* security, DWORD flags = 0) {
  return create_with_unique_name(
      pattern, [&] { return open_file(pattern, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, flags, security); });
}

// Returns FILE_ATTRIBUTE_DIRECTORY for a folder and 0 for a regular file. A link or a failure gives neither.
DWORD kind_of(const File& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandle(handle_of(file), &facts) == FALSE) return INVALID_FILE_ATTRIBUTES;
  return facts.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

std::time_t unix_time(const FILETIME& time) {
  constexpr std::int64_t ticks_per_second = 10'000'000, seconds_from_1601_to_1970 = 11'644'473'600;
  return static_cast<std::int64_t>(joined(time.dwHighDateTime, time.dwLowDateTime)) / ticks_per_second -
         seconds_from_1601_to_1970;
}

// A file cannot be replaced while another process, such as a virus scanner, has it open. That lasts only a moment.
bool succeeds_soon(const auto& attempt) {
  constexpr int most_attempts = 50, pause_ms = 10;
  for (int count = 1; !attempt(); ++count) {
    const DWORD error = GetLastError();
    if (count == most_attempts || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) return false;
    Sleep(pause_ms);
  }
  return true;
}

char* map_memory(HANDLE file, std::uint64_t bytes) {
  const File section = owned(CreateFileMappingW(file, nullptr, PAGE_READWRITE, static_cast<DWORD>(bytes >> 32),
                                                static_cast<DWORD>(bytes), nullptr));
  return section ? static_cast<char*>(MapViewOfFile(handle_of(section), FILE_MAP_WRITE, 0, 0, bytes)) : nullptr;
}

}  // namespace

File::~File() {
  if (*this) CloseHandle(handle_of(*this));
}

File File::to_read(const fs::path& path) {
  // mark_as_used_now needs the second right, which a read-only disk refuses.
  File file = open_file(path, GENERIC_READ | FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  if (!file) file = open_file(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  return file;
}

File File::to_write(const fs::path& path) { return open_file(path, GENERIC_WRITE); }

File File::unique(std::string& pattern) { return create_unique(pattern, for_this_user_alone()); }

// The system keeps such a file in its cache for as long as there is room.
File File::in_memory() {
  std::error_code ignored;
  std::string name = (fs::temp_directory_path(ignored) / "ballast-XXXXXX").string();
  return create_unique(name, for_this_user_alone(), FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

File File::standard_error() { return duplicate(GetStdHandle(STD_ERROR_HANDLE)); }

// A folder cannot be locked. A file in it stands for the lock: it is shared with nobody, and goes when it is closed.
File File::lock_of_folder(const fs::path& folder) {
  const fs::path name = folder / ".ballast-lock";
  File lock;
  const auto take = [&] {
    lock = owned(CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    return static_cast<bool>(lock);
  };
  while (!succeeds_soon(take) && GetLastError() == ERROR_SHARING_VIOLATION) continue;
  return lock;
}

bool File::is_private() const { return kind_of(*this) == 0 && only_we_can_write(*this); }

bool File::is_deleted() const {
  FILE_STANDARD_INFO facts{};
  return GetFileInformationByHandleEx(handle_of(*this), FileStandardInfo, &facts, sizeof(facts)) == FALSE ||
         facts.DeletePending != FALSE || facts.NumberOfLinks == 0;
}

std::optional<std::string> File::read(std::uintmax_t most_bytes) const {
  LARGE_INTEGER size{};
  if (!succeeded(GetFileSizeEx(handle_of(*this), &size)) ||
      std::cmp_greater(size.QuadPart, std::min<std::uintmax_t>(most_bytes, MAXDWORD)))
    return std::nullopt;
  std::string text(size.QuadPart, '\0');
  OVERLAPPED start = at_offset(0);
  DWORD count = 0;
  if (!text.empty()) succeeded(ReadFile(handle_of(*this), text.data(), size.LowPart, &count, &start));
  return count == text.size() ? std::optional(std::move(text)) : std::nullopt;
}

bool File::write(std::string_view text, std::size_t offset) const {
  for (std::size_t done = 0; done < text.size();) {
    OVERLAPPED place = at_offset(offset + done);
    DWORD count = static_cast<DWORD>(std::min<std::size_t>(text.size() - done, MAXDWORD));
    if (!succeeded(WriteFile(handle_of(*this), &text[done], count, &count, &place))) return false;
    done += count;
  }
  return true;
}

// A lock also stops others from reading its bytes, so it covers one byte that no file reaches.
bool File::lock(Lock kind) const {
  OVERLAPPED place = at_offset(std::uint64_t{1} << 62);
  UnlockFileEx(handle_of(*this), 0, 1, 0, &place);
  const DWORD flags = kind == Lock::exclusive ? LOCKFILE_EXCLUSIVE_LOCK
                      : kind == Lock::shared  ? 0
                                              : LOCKFILE_FAIL_IMMEDIATELY;
  return succeeded(LockFileEx(handle_of(*this), flags, 0, 1, 0, &place));
}

void File::mark_as_used_now() const {
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  SetFileTime(handle_of(*this), nullptr, &now, &now);
}

MappedMemory::MappedMemory(std::size_t bytes) : bytes_(bytes), data_(map_memory(INVALID_HANDLE_VALUE, bytes)) {}

MappedMemory::~MappedMemory() {
  if (data_ != nullptr) UnmapViewOfFile(data_);
}

bool MappedMemory::show(const File& file) {
  char* const view = file ? map_memory(handle_of(file), bytes_) : nullptr;
  if (view == nullptr) {
    clear();
    return false;
  }
  UnmapViewOfFile(std::exchange(data_, view));
  return true;
}

void MappedMemory::clear() { UnmapViewOfFile(std::exchange(data_, map_memory(INVALID_HANDLE_VALUE, bytes_))); }

TemporaryFolder::TemporaryFolder() : name_((fs::temp_directory_path() / "ballast-XXXXXX").string()) {
  const auto create = [&] { return succeeded(CreateDirectoryW(wide(name_).c_str(), for_this_user_alone())); };
  if (!create_with_unique_name(name_, create))
    throw std::system_error(errno, std::generic_category(), "cannot make " + name_);
}

std::FILE* open_for_printing(const fs::path& file) { return _wfopen(file.c_str(), L"wN"); }

void remove_file(const std::string& file) noexcept {
  // Unlike DeleteFile, this also works on a file that is mapped.
  guarded([&] { open_file(file, DELETE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT); });
}

bool rename_file(const fs::path& file, const fs::path& new_name) {
  return succeeds_soon(
      [&] { return succeeded(MoveFileExW(file.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING)); });
}

bool make_private_folder(const fs::path& folder) {
  CreateDirectoryW(folder.c_str(), for_this_user_alone());
  const File opened = open_file(folder, READ_CONTROL | FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
  return kind_of(opened) == FILE_ATTRIBUTE_DIRECTORY && only_we_can_write(opened);
}

bool is_allowed(Use use, const fs::path& path) {
  const DWORD access = use == Use::write     ? FILE_WRITE_DATA
                       : use == Use::execute ? FILE_EXECUTE
                                             : FILE_READ_DATA | FILE_WRITE_DATA;
  return static_cast<bool>(open_file(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
}

std::optional<FileFacts> facts_of_file(const fs::path& path) {
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (!succeeded(GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &facts))) return std::nullopt;
  const std::time_t written = unix_time(facts.ftLastWriteTime);
  return FileFacts{joined(facts.nFileSizeHigh, facts.nFileSizeLow), written,
                   std::max(written, unix_time(facts.ftCreationTime))};
}

std::optional<std::uintmax_t> free_bytes(const fs::path& folder) {
  ULARGE_INTEGER bytes{};
  if (GetDiskFreeSpaceExW(folder.c_str(), &bytes, nullptr, nullptr) == FALSE) return std::nullopt;
  return bytes.QuadPart;
}

void replace_file(const fs::path& file, std::string_view text, Replacing kind, std::string_view draft_pattern) {
  const bool is_users = kind == Replacing::users_file;
  std::string name = (file.parent_path() / draft_pattern).string();
  File draft = create_unique(name, is_users ? nullptr : for_this_user_alone());
  if (!draft) throw_cannot_write(file);
  const bool is_written = draft.write(text) && (!is_users || succeeded(FlushFileBuffers(handle_of(draft))));
  draft = File();
  if (is_users) copy_rights(file, name);
  if (is_written && rename_file(name, file)) return;
  const int cause = errno;
  remove_file(name);
  errno = cause;
  throw_cannot_write(file);
}

}  // namespace ballast
