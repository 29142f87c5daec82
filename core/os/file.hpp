// What std::filesystem lacks: locks, private folders, and files that must not follow a link or raise a signal.
#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ballast {

// An open file. If opening has failed it converts to false, and errno has the cause. Each function that returns a bool
// says whether it succeeded, and likewise leaves the cause in errno.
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

  // It neither follows a link nor waits for a pipe. A folder can be opened too, to be locked.
  static File to_read(const std::filesystem::path& path);
  static File to_write(const std::filesystem::path& path);
  // Makes a private file. It replaces the last XXXXXX in `pattern`, which is then the file's path.
  static File unique(std::string& pattern);
  // A file without a name, which goes when it is closed.
  static File in_memory();

  explicit operator bool() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }

  // Whether it is a regular file that only this user can change.
  [[nodiscard]] bool is_private() const;
  [[nodiscard]] bool is_deleted() const;
  // All of it, or nothing if it is larger than `most_bytes`.
  [[nodiscard]] std::optional<std::string> read(std::uintmax_t most_bytes = UINT32_MAX) const;
  // It fails, where the system would end the process, if the file would pass the limit on file size.
  [[nodiscard]] bool write(std::string_view text, std::size_t offset = 0) const;
  // The lock lasts until the file is closed or the process ends.
  [[nodiscard]] bool lock(Lock kind) const;
  void mark_as_used_now() const;

 private:
  int descriptor_ = -1;
};

// Zeroed memory at a fixed address, which a file can stand behind for a while.
class MappedMemory {
 public:
  explicit MappedMemory(std::size_t bytes);
  MappedMemory(const MappedMemory&) = delete;
  MappedMemory& operator=(const MappedMemory&) = delete;
  ~MappedMemory();

  // It is null if the system has refused the memory.
  [[nodiscard]] char* data() const { return data_; }
  // From now on the memory shows the file, and a store changes the file. After a failure the memory is zero.
  [[nodiscard]] bool show(const File& file) const;
  // Detaches the memory from any file, and makes it zero.
  void clear() const;

 private:
  std::size_t bytes_;
  char* data_;
};

// A new private folder that is removed with all that it holds.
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

// Makes the folder for this user alone, unless it exists. Returns whether it is a folder that no other user can change.
bool make_private_folder(const std::filesystem::path& folder);

enum class Use { write, read_and_write, execute };
bool is_allowed(Use use, const std::filesystem::path& path);

struct FileFacts {
  std::uintmax_t bytes = 0;
  std::time_t written = 0;
  std::time_t placed = 0;  // When it came to this place. An installer keeps the older time of writing.
};
std::optional<FileFacts> facts_of_file(const std::filesystem::path& path);

// The space that this user may fill on the folder's disk, if the disk says.
std::optional<std::uintmax_t> free_bytes(const std::filesystem::path& folder);

// Throws a std::system_error with the cause that errno holds.
[[noreturn]] void throw_cannot_write(const std::filesystem::path& path);

// A cache can do without the wait for the disk, and must stay private.
enum class Replacing { users_file, cache_entry };

// The file changes at once or not at all. A user's file keeps its permissions. The draft has the name `draft_pattern`,
// as for File::unique, in the same folder.
void replace_file(const std::filesystem::path& file, std::string_view text, Replacing kind = Replacing::users_file,
                  std::string_view draft_pattern = ".ballast-draft-XXXXXX");

}  // namespace ballast
