// Names what is wrong with the text of a JSON file, in a few words whatever the file holds.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ballast::tuning {

// The first character that is invisible or passes for an ASCII one, as in "a no-break space (U+00A0)".
std::optional<std::string> deceptive_character(std::string_view text);

// What the parser knows when it gives up.
struct SyntaxFault {
  std::size_t bytes_read;
  std::string_view last_read;  // from the start of the last string or number
  std::string_view complaint;
  bool follows_value;
};

// The cause and its place.
std::string describe(const SyntaxFault& fault, std::string_view text);

}  // namespace ballast::tuning
