// Reads a tuning file as a whole, and checks its limits, syntax and format version.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

namespace ballast::tuning {

inline constexpr int format_version = 1;
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_depth = 16;

// Every function here throws an Error that names the cause, but not the file.
std::string read_tuning_file(const std::filesystem::path& file);

// Parses any JSON file of the user's, with comments allowed. A syntax error is reported in one short line, with its
// position.
nlohmann::json parse_json(std::string_view text);

struct Document {
  nlohmann::json entries;
  // Maps an entry's index to a key that it repeats. The parser keeps only the last value of such a key.
  std::map<std::size_t, std::string> repeated_keys;
};

Document parse_document(std::string_view text);

// Formats a user's value for a message. It is escaped and truncated, and any invisible or look-alike character is
// named.
std::string shown(const nlohmann::json& value);

// Looks up an object's members by the `keyword` form of their keys. Any key outside `known` is an error.
class Members {
 public:
  Members(const nlohmann::json& object, std::string_view what, std::span<const std::string_view> known);

  [[nodiscard]] const nlohmann::json* find(std::string_view key) const;
  [[nodiscard]] const nlohmann::json& required(std::string_view key) const;

 private:
  std::map<std::string, const nlohmann::json*, std::less<>> values_;
};

}  // namespace ballast::tuning
