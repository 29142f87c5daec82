#include "core/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <locale>

namespace ballast {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string folded(std::string_view text) {
  return boost::to_lower_copy(std::string(trimmed(text)), std::locale::classic());
}

bool has_folder(std::string_view word) {
  constexpr auto separator = static_cast<char>(std::filesystem::path::preferred_separator);
  return word.find('/') != std::string_view::npos || word.find(separator) != std::string_view::npos;
}

}  // namespace ballast
