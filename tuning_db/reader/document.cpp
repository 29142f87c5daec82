#include "tuning_db/reader/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <set>
#include <vector>

#include "core/error.hpp"
#include "tuning_db/reader/parameters.hpp"
#include "tuning_db/reader/text_faults.hpp"

namespace ballast::tuning {
namespace {

using nlohmann::json;

// Walks the text before it is built into values, to stop at once on deep nesting and to see repeated keys.
class Survey final : public json::json_sax_t {
 public:
  std::optional<std::string> repeated_top_key;
  std::map<std::size_t, std::string> repeated_keys;

  json parse(std::string_view text) {
    constexpr bool ignore_comments = true;
    text_ = text;
    json::sax_parse(text, static_cast<json::json_sax_t*>(this), json::input_format_t::json, true, ignore_comments);
    return json::parse(text, nullptr, true, ignore_comments);
  }

  bool null() override { return value(); }
  bool boolean(bool /*flag*/) override { return value(); }
  bool number_integer(number_integer_t /*number*/) override { return value(); }
  bool number_unsigned(number_unsigned_t /*number*/) override { return value(); }
  bool number_float(number_float_t /*number*/, const string_t& /*text*/) override { return value(); }
  bool string(string_t& /*text*/) override { return value(); }
  bool binary(binary_t& /*bytes*/) override { return value(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    follows_value_ = false;
    const bool repeated = !keys_.back().insert(name).second;
    if (keys_.size() == 1) {
      if (repeated) repeated_top_key = name;
      in_entries_ = keyword(name) == "entries";
    } else if (repeated && in_entries_) {
      repeated_keys.emplace(entry_count_ - 1, name);
    }
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token, const json::exception& error) override {
    throw Error(Status::invalid, "{}", describe({position, token, error.what(), follows_value_}, text_));
  }

 private:
  bool value() {
    if (in_entries_ && keys_.size() == 2) ++entry_count_;
    follows_value_ = true;
    return true;
  }
  bool enter() {
    if (keys_.size() == max_depth) throw Error(Status::invalid, "it is nested more than {} levels deep", max_depth);
    value();
    keys_.emplace_back();
    follows_value_ = false;
    return true;
  }
  bool leave() {
    keys_.pop_back();
    follows_value_ = true;
    return true;
  }

  std::string_view text_;
  bool follows_value_ = false;
  std::vector<std::set<std::string>> keys_;  // There is one set for each open object or list.
  bool in_entries_ = false;
  std::size_t entry_count_ = 0;
};

// This must run before any other check, because a newer format may have keys that this one lacks.
void require_known_format(const json& root) {
  if (!root.is_object()) throw Error(Status::invalid, R"(it must be an object with "format" and "entries")");
  for (const auto& member : root.items()) {
    if (keyword(member.key()) != "format") continue;
    const json& format = member.value();
    if (format == format_version) return;
    if (format.is_number_integer() && format > format_version) {
      throw Error(Status::unsupported, "it has format {}, which needs a newer Ballast; this one reads format {}",
                  shown(format), format_version);
    }
    throw Error(Status::invalid, R"("format" is {}, but must be the number {})", shown(format), format_version);
  }
  for (const auto& member : root.items()) {
    if (deceptive_character(member.key()))
      throw Error(Status::invalid, "the file has the unknown key {}", shown(member.key()));
  }
  throw Error(Status::invalid, R"("format": {} is missing)", format_version);
}

}  // namespace

std::string read_tuning_file(const std::filesystem::path& file) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (error) throw Error(Status::failed, "{}", error.message());
  if (!is_regular_file(status)) throw Error(Status::invalid, "it is not a regular file");
  const auto size = std::filesystem::file_size(file);
  if (size > max_file_bytes) throw Error(Status::invalid, "it has {} bytes; the limit is {}", size, max_file_bytes);
  std::string text(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size))) {
    throw Error(Status::failed, "it cannot be read: {}", std::generic_category().message(errno));
  }
  return text;
}

json parse_json(std::string_view text) { return Survey().parse(text); }

Document parse_document(std::string_view text) {
  Survey survey;
  const json root = survey.parse(text);
  if (survey.repeated_top_key)
    throw Error(Status::invalid, "the key {} is given twice", shown(*survey.repeated_top_key));
  require_known_format(root);
  constexpr std::array<std::string_view, 4> keys{"format", "entries", "provenance", "$schema"};
  const Members members(root, "the file", keys);
  const json& entries = members.required("entries");
  if (!entries.is_array()) throw Error(Status::invalid, R"("entries" must be a list)");
  return {entries, std::move(survey.repeated_keys)};
}

std::string shown(const json& value) {
  constexpr std::size_t longest = 60;
  std::string text = value.dump(-1, ' ', true);
  if (text.size() > longest) text = text.substr(0, longest) + "...";
  const auto character = value.is_string() ? deceptive_character(value.get_ref<const std::string&>()) : std::nullopt;
  return character ? fmt::format("{} with {}", text, *character) : text;
}

Members::Members(const json& object, std::string_view what, std::span<const std::string_view> known) {
  if (!object.is_object()) throw Error(Status::invalid, "{} must be an object, not {}", what, shown(object));
  for (const auto& member : object.items()) {
    const std::string key = keyword(member.key());
    if (std::find(known.begin(), known.end(), key) == known.end()) {
      throw Error(Status::invalid, "{} has the unknown key {} (use {})", what, shown(member.key()),
                  fmt::join(known, ", "));
    }
    if (!values_.emplace(key, &member.value()).second) {
      throw Error(Status::invalid, "the key {} is given twice", shown(key));
    }
  }
}

const json* Members::find(std::string_view key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? nullptr : found->second;
}

const json& Members::required(std::string_view key) const {
  const json* value = find(key);
  if (value == nullptr) throw Error(Status::invalid, R"("{}" is missing)", key);
  return *value;
}

}  // namespace ballast::tuning
