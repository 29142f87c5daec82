// This serves the files of core/os that make a file or a folder under a name that nothing else has.
#pragma once

#include <cerrno>
#include <random>
#include <string>
#include <string_view>

namespace ballast {

// Replaces the last XXXXXX in `pattern` and calls `create`, until that succeeds or errno is other than EEXIST.
auto create_with_unique_name(std::string& pattern, const auto& create) {
  constexpr std::string_view blanks = "XXXXXX", letters = "abcdefghijklmnopqrstuvwxyz0123456789";
  const std::size_t first = pattern.rfind(blanks);
  std::random_device random;
  for (;;) {
    for (std::size_t index = 0; index < blanks.size(); ++index)
      pattern.at(first + index) = letters[random() % letters.size()];
    auto created = create();
    if (created || errno != EEXIST) return created;
  }
}

}  // namespace ballast
