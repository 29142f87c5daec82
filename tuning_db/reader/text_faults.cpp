#include "tuning_db/reader/text_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>

namespace ballast::tuning {
namespace {

namespace utf = boost::locale::utf;

struct CharacterRange {
  utf::code_point first;
  utf::code_point last;
  std::string_view name;
};

// The first range that holds a character names it.
constexpr auto deceptive_ranges = std::to_array<CharacterRange>({
    {0x0000, 0x001F, "a control character"},        {0x007F, 0x009F, "a control character"},
    {0x00A0, 0x00A0, "a no-break space"},           {0x00AD, 0x00AD, "a soft hyphen"},
    {0x00D7, 0x00D7, "a multiplication sign"},      {0x0300, 0x036F, "a combining mark"},
    {0x0370, 0x052F, "a Greek or Cyrillic letter"}, {0x2000, 0x200A, "a typographic space"},
    {0x2010, 0x2015, "a typographic dash"},         {0x2018, 0x201F, "a curly quote"},
    {0x2020, 0x2027, "a typographic mark"},         {0x202F, 0x202F, "a no-break space"},
    {0x2030, 0x205E, "a typographic mark"},         {0x200B, 0x206F, "an invisible character"},
    {0x2212, 0x2212, "a typographic minus sign"},   {0x3000, 0x3000, "a full-width space"},
    {0xFE00, 0xFE0F, "an invisible character"},     {0xFEFF, 0xFEFF, "a byte-order mark"},
    {0xFF01, 0xFF5E, "a full-width character"},     {0xFFFD, 0xFFFD, "a replacement character"},
});

// Takes the first character off `text`, which must not be empty.
utf::code_point take_character(std::string_view& text) {
  const char* next = text.data();
  const utf::code_point character = utf::utf_traits<char>::decode(next, text.data() + text.size());
  text.remove_prefix(next - text.data());
  return character;
}

std::optional<std::string> name_if_deceptive(utf::code_point character) {
  for (const auto& [first, last, name] : deceptive_ranges) {
    if (character >= first && character <= last) return fmt::format("{} (U+{:04X})", name, character);
  }
  return std::nullopt;
}

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Returns the parser's message without its preamble, and without its quotation of the file, which may be of any length.
std::string_view gist_of(std::string_view complaint) {
  if (complaint.starts_with("[json.exception.out_of_range")) return "a number is too large";
  complaint = complaint.substr(0, complaint.find("; last read"));
  constexpr std::string_view preamble_end = " - ";
  const std::size_t preamble = complaint.find(preamble_end);
  return preamble == std::string_view::npos ? complaint : complaint.substr(preamble + preamble_end.size());
}

// `rest` starts at the byte that the parser could not take.
std::string cause_of(const SyntaxFault& fault, std::string_view rest) {
  const std::string_view gist = gist_of(fault.complaint);
  if (holds(gist, "ill-formed UTF-8")) return "a character is in another encoding; save the file as UTF-8";
  const bool wants_item = gist.ends_with("expected string literal") || gist.ends_with("or a literal");
  if (fault.follows_value && wants_item && (gist.starts_with("unexpected '}'") || gist.starts_with("unexpected ']'")))
    return fmt::format("a trailing comma comes before this '{}'", rest.front());
  if (!rest.empty() && holds(gist, "invalid ") && static_cast<unsigned char>(rest.front()) > '~') {
    const utf::code_point character = take_character(rest);
    if (!utf::is_valid_codepoint(character)) return "a character is in another encoding; save the file as UTF-8";
    return fmt::format("{} stands outside straight double quotes",
                       name_if_deceptive(character).value_or(fmt::format("the character U+{:04X}", character)));
  }
  if (rest.starts_with('\'')) return "text needs double quotes, not single ones";
  // A curly closing quote lets its string run on, so the parser fails later.
  const std::string_view hint = holds(fault.last_read, "\u201D") ? "; a curly quote (U+201D) does not end text" : "";
  const bool is_unclosed = holds(gist, "missing closing quote") || holds(gist, "(LF)") || holds(gist, "(CR)");
  return fmt::format("{}{}", is_unclosed ? "a string has no closing quote" : gist, hint);
}

}  // namespace

std::optional<std::string> deceptive_character(std::string_view text) {
  while (!text.empty()) {
    if (auto name = name_if_deceptive(take_character(text))) return name;
  }
  return std::nullopt;
}

std::string describe(const SyntaxFault& fault, std::string_view text) {
  if (text.empty()) return "it is not JSON: it is empty";
  // JSON starts with an ASCII character, to which these encodings add a zero byte.
  if (text.substr(0, 4).find('\0') != std::string_view::npos)
    return "it is in UTF-16 or UTF-32, or is not text; save it as UTF-8";
  const std::string_view before = text.substr(0, fault.bytes_read - 1);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
  return fmt::format("it is not JSON: at line {}, column {}, {}", std::ranges::count(before, '\n') + 1,
                     std::ranges::count_if(line, starts_character) + 1, cause_of(fault, text.substr(before.size())));
}

}  // namespace ballast::tuning
