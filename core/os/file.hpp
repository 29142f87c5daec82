// This header adds what std::filesystem lacks: locks, private folders, and file access that neither follows a symbolic
// link nor raises a signal.
#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ballast {

// Owns an open file. If opening has failed it converts to false, and errno has the cause. Each function that returns a
// bool says whether it succeeded, and likewise leaves the cause in errno.
class File {
 public:
  enum class Lock { exclusive, shared, shared_if_free };

  File() = default;
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  // Opens a file without following a symbolic link or blocking on a pipe.
  static File to_read(const std::filesystem::path& path);
  static File to_write(const std::filesystem::path& path);
  // Makes a private file. It replaces the last XXXXXX in `pattern`, which is then the file's path.
  static File unique(std::string& pattern);
  // Makes an anonymous file, in memory if the system can, which disappears when it is closed.
  static File in_memory();
  // Returns a second handle to this process's standard error, for a child to write to.
  static File standard_error();
  // Waits until no other process holds the folder's lock, and holds it until the result is closed.
  static File lock_of_folder(const std::filesystem::path& folder);

  explicit operator bool() const { return descriptor_ >= 0; }
  // On Windows this is a handle, of which only 32 bits are significant.
  [[nodiscard]] int descriptor() const { return descriptor_; }

  // Returns whether it is a regular file that only this user can change.
  [[nodiscard]] bool is_private() const;
  [[nodiscard]] bool is_deleted() const;
  // Returns the whole contents, or nullopt if reading fails or the file is larger than `most_bytes`.
  [[nodiscard]] std::optional<std::string> read(std::uintmax_t most_bytes = UINT32_MAX) const;
  // Fails if the file would exceed the limit on file size, for which the system would otherwise kill the process.
  [[nodiscard]] bool write(std::string_view text, std::size_t offset = 0) const;
  // The lock lasts until the file is closed or the process ends.
  [[nodiscard]] bool lock(Lock kind) const;
  void mark_as_used_now() const;

 private:
  int descriptor_ = -1;
};

// Owns zeroed memory. A file can be mapped over it, and detached again.
class MappedMemory {
 public:
  explicit MappedMemory(std::size_t bytes);
  MappedMemory(const MappedMemory&) = delete;
  MappedMemory& operator=(const MappedMemory&) = delete;
  ~MappedMemory();

  // It is null if the system has refused the memory.
  [[nodiscard]] char* data() const { return data_; }
  // Maps the file over the memory, so that a store changes the file. After a failure the memory is zero. The address
  // never changes, except here on Windows, where the file also grows to the size of the memory.
  [[nodiscard]] bool show(const File& file);
  // Detaches the memory from any file, and makes it zero.
  void clear();

 private:
  std::size_t bytes_;
  char* data_;
};

// Creates a private folder, which the destructor removes with all its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] std::filesystem::path path() const { return name_; }
  std::filesystem::path operator/(std::string_view name) const { return path() / name; }

 private:
  std::string name_;
};

// Opens a file as fopen does for writing, but so that no child inherits it.
std::FILE* open_for_printing(const std::filesystem::path& file);

// These two also work on a file that is open. `rename_file` replaces any file that has the new name.
void remove_file(const std::string& file) noexcept;
bool rename_file(const std::filesystem::path& file, const std::filesystem::path& new_name);

// Makes the folder for this user alone, unless it exists. Returns whether it is a folder that no other user can change.
bool make_private_folder(const std::filesystem::path& folder);

enum class Use { write, read_and_write, execute };
bool is_allowed(Use use, const std::filesystem::path& path);

struct FileFacts {
  std::uintmax_t bytes = 0;
  std::time_t written = 0;
  // This is when the file was put in place (its ctime, or its creation time on Windows). An installer preserves the
  // older modification time.
  std::time_t placed = 0;
};
std::optional<FileFacts> facts_of_file(const std::filesystem::path& path);

// Returns the space that this user may fill on the folder's file system, or nullopt if that is unknown.
std::optional<std::uintmax_t> free_bytes(const std::filesystem::path& folder);

// Throws a std::system_error with the cause that errno holds.
[[noreturn]] void throw_cannot_write(const std::filesystem::path& path);

// Unlike a user's file, a cache entry is not synced to disk, and is always private.
enum class Replacing { users_file, cache_entry };

// Replaces the file atomically. A user's file keeps its permissions. The text is first written to a temporary file in
// the same folder, which is named from `draft_pattern` as in File::unique.
void replace_file(const std::filesystem::path& file, std::string_view text, Replacing kind = Replacing::users_file,
                  std::string_view draft_pattern = ".ballast-draft-XXXXXX");

}  // namespace ballast
