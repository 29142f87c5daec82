// A tuning file as a whole: its limits, its syntax and its version.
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

// Any JSON file of the user's, with comments allowed. A fault is told in one short line, with its place.
nlohmann::json parse_json(std::string_view text);

struct Document {
  nlohmann::json entries;
  std::map<std::size_t, std::string>
      repeated_keys;  // by the entry that holds one; the parser keeps only its last value
};

Document parse_document(std::string_view text);

// A user's value as messages show it: escaped, cut short, and with any deceptive character named.
std::string shown(const nlohmann::json& value);

// The members of an object under their keywords. Any key outside `known` is an error.
class Members {
 public:
  Members(const nlohmann::json& object, std::string_view what, std::span<const std::string_view> known);

  [[nodiscard]] const nlohmann::json* find(std::string_view key) const;
  [[nodiscard]] const nlohmann::json& required(std::string_view key) const;

 private:
  std::map<std::string, const nlohmann::json*, std::less<>> values_;
};

}  // namespace ballast::tuning
