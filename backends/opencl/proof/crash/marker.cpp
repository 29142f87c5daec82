#include "backends/opencl/proof/crash/marker.hpp"

#include <tuple>

namespace ballast::opencl {

Marker::Marker(const std::filesystem::path& stem, std::string_view text)
    : name_(stem.string() + ".XXXXXX"), file_(File::unique(name_)) {
  // The text is written after the lock is taken, so a new marker that is not yet locked is also empty.
  if (file_.lock(File::Lock::exclusive)) std::ignore = file_.write(text);
}

Marker::~Marker() {
  if (file_) remove_file(name_);
}

void Marker::keep_as(const std::filesystem::path& file) {
  if (file_.lock(File::Lock::shared)) rename_file(name_, file);
}

std::optional<std::string> read_abandoned(const std::filesystem::path& path) {
  constexpr std::size_t longest = 8192;
  const File file = File::to_read(path);
  // A check that has just ended releases its lock too, but removes its file first.
  if (!file.lock(File::Lock::shared_if_free) || file.is_deleted()) return std::nullopt;
  const auto text = file.read(longest);
  return text && !text->empty() ? text : std::nullopt;
}

}  // namespace ballast::opencl
