#include "core/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>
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

}  // namespace ballast
