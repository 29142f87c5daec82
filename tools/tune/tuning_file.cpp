#include "tools/tune/tuning_file.hpp"

#include "core/error.hpp"
#include "core/os/file.hpp"
#include "tuning_db/reader/document.hpp"
#include "tuning_db/reader/entry.hpp"

namespace ballast::tools {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using nlohmann::ordered_json;

// Resolves symbolic links, so that saving replaces a link's target and not the link.
fs::path real_place(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)); }

std::string present_text(const fs::path& file) {
  if (!fs::exists(file) || (fs::is_regular_file(file) && fs::is_empty(file))) {
    return fmt::format(R"({{"format": {}, "entries": []}})", tuning::format_version);
  }
  try {
    std::string text = tuning::read_tuning_file(file);
    tuning::parse_document(text);
    return text;
  } catch (const Error& error) {
    throw Error(Status::failed, "{} is left as it is: {}; repair it, or give another --output", file.string(),
                error.what());
  }
}

bool has_scope(const json& entry, const tuning::Scope& scope) {
  try {
    return tuning::read_scope(entry) == scope;
  } catch (const Error&) {
    return false;  // An invalid entry is kept for the user to repair.
  }
}

fs::path unused_backup_name(const fs::path& file) {
  fs::path name = file.string() + ".bak";
  for (int number = 2; fs::exists(name); ++number) name = fmt::format("{}.bak{}", file.string(), number);
  return name;
}

}  // namespace

void require_savable(const fs::path& file) {
  const fs::path place = real_place(file);
  present_text(place);
  fs::create_directories(place.parent_path());
  if (!is_allowed(Use::write, place.parent_path())) throw_cannot_write(place);
  if (fs::exists(place) && !is_allowed(Use::write, place)) throw_cannot_write(place);
}

void save_entry(const fs::path& file, const json& entry, const Output& out) {
  const fs::path place = real_place(file);
  // Two tuners may share a file. The lock is on its folder, because the file is replaced.
  const File lock = File::lock_of_folder(place.parent_path());
  const std::string before = present_text(place);
  const tuning::Document parsed = tuning::parse_document(before);
  ordered_json document = ordered_json::parse(before, nullptr, true, true);
  auto member = document.begin();
  while (tuning::keyword(member.key()) != "entries") ++member;
  ordered_json& entries = *member;
  const tuning::Scope scope = tuning::read_scope(entry);
  for (std::size_t index = parsed.entries.size(); index-- > 0;) {
    if (has_scope(parsed.entries[index], scope)) entries.erase(index);
  }
  ordered_json& added = entries.emplace_back();
  for (const char* key : {"device", "family", "precision", "shape", "variant", "parameters", "provenance"}) {
    added[key] = ordered_json::parse(json_text(entry.at(key)));
  }

  const std::string after = document.dump(2) + '\n';
  if (after.size() > tuning::max_file_bytes)
    throw Error(Status::failed, "{} is full; give another --output", file.string());
  if (!json::accept(before) || !parsed.repeated_keys.empty()) {
    const fs::path backup = unused_backup_name(place);
    fs::copy_file(place, backup);
    out.line("The file as it was, with its comments, is kept in {}", backup.string());
  }
  replace_file(place, after);
}

}  // namespace ballast::tools
