#include "tools/support/output.hpp"

#include <nlohmann/json.hpp>
#include <system_error>

namespace ballast::tools {

std::string json_text(const nlohmann::json& value, int indent) {
  return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string text_at(const nlohmann::json& object, const char* key) { return object.at(key); }

void Output::result(const nlohmann::json& value) const {
  if (json_) write(stdout, json_text(value, 2));
}

void Output::write(std::FILE* stream, const std::string& line) {
  fmt::print(stream, "{}\n", line);
  if (std::fflush(stream) != 0) throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

}  // namespace ballast::tools
