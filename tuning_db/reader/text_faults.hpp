// Names what is wrong with the text of a JSON file, in a few words whatever the file holds.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ballast::tuning {

// Names the first character that is invisible or looks like an ASCII one, as in "a no-break space (U+00A0)".
std::optional<std::string> deceptive_character(std::string_view text);

// Holds what the parser knows when it fails.
struct SyntaxFault {
  std::size_t bytes_read;
  std::string_view last_read;  // This text begins at the start of the last string or number.
  std::string_view complaint;
  bool follows_value;
};

// Returns a message with the cause and its line and column.
std::string describe(const SyntaxFault& fault, std::string_view text);

}  // namespace ballast::tuning
