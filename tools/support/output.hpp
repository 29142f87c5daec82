#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace ballast::tools {

// Bytes that are not UTF-8, as in a path, become replacement characters.
std::string json_text(const nlohmann::json& value, int indent = -1);
// Returns a member that holds a string.
std::string text_at(const nlohmann::json& object, const char* key);

// Prints lines for people to read. With --json they go to stderr, and stdout holds only the result.
class Output {
 public:
  explicit Output(bool json) : json_(json) {}

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) const {
    write(json_ ? stderr : stdout, fmt::format(format, std::forward<Args>(args)...));
  }
  // Prints nothing without --json.
  void result(const nlohmann::json& value) const;

 private:
  static void write(std::FILE* stream, const std::string& line);

  bool json_;
};

}  // namespace ballast::tools
