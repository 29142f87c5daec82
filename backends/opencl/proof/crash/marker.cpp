#include "backends/opencl/proof/crash/marker.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <tuple>

namespace ballast::opencl {

Marker::Marker(const std::filesystem::path& stem, std::string_view text)
    : file_(stem.string() + ".XXXXXX"), descriptor_(mkostemp(file_.data(), O_CLOEXEC)) {
  // The text comes after the lock, so a marker that is unlocked because it is new is also empty.
  if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) == 0) std::ignore = write(descriptor_, text.data(), text.size());
}

Marker::~Marker() {
  if (descriptor_ < 0) return;
  unlink(file_.c_str());
  close(descriptor_);
}

void Marker::keep_as(const std::filesystem::path& file) {
  if (descriptor_ >= 0 && flock(descriptor_, LOCK_SH) == 0) std::rename(file_.c_str(), file.c_str());
}

std::optional<std::string> read_abandoned(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (descriptor < 0) return std::nullopt;
  constexpr std::size_t longest = 8192;
  std::string text(longest, '\0');
  // A check that has just ended gives up its lock too, but removes its file first.
  struct stat facts {};
  const bool abandoned =
      flock(descriptor, LOCK_SH | LOCK_NB) == 0 && fstat(descriptor, &facts) == 0 && facts.st_nlink > 0;
  const ssize_t length = abandoned ? read(descriptor, text.data(), text.size()) : 0;
  close(descriptor);
  return length > 0 ? std::optional(text.substr(0, length)) : std::nullopt;
}

}  // namespace ballast::opencl
