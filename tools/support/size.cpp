#include "tools/support/size.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <sstream>

#include "core/text.hpp"
#include "tools/command.hpp"

namespace ballast::tools {

std::vector<Index> read_size(const std::string& word) {
  std::istringstream parts(boost::replace_all_copy(folded(word), "×", "x") + "x");
  std::vector<Index> numbers;
  for (std::string part; std::getline(parts, part, 'x');) {
    const std::string_view digits = trimmed(part);
    std::int32_t number = 0;  // The peers take 32-bit sizes.
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc() || end != digits.end() || number < 1) {
      throw UsageError(fmt::format("\"{}\" is not a size; write 4096 or 8192x64x8192, each from 1 to 2^31 - 1", word));
    }
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace ballast::tools
