#include "tuning_db/reader/database.hpp"

#include <algorithm>
#include <iterator>

#include "core/error.hpp"
#include "core/settings.hpp"
#include "core/text.hpp"
#include "tuning_db/reader/document.hpp"
#include "tuning_db/reader/entry.hpp"
#include "tuning_db/reader/shipped_files.hpp"

namespace ballast::tuning {

struct FiledEntry {
  Scope scope;
  Match match;
};

namespace {

namespace fs = std::filesystem;

// Hidden files are left out: editors and archivers put their own there.
std::vector<fs::path> json_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string name = folded(file.filename().string());
    if (name.ends_with(".json") && !name.starts_with('.')) files.push_back(file);
  }
  std::sort(files.begin(), files.end());
  return files;
}

// Collects the entries of one file or folder. Among them, the entry with the narrowest scope wins.
class Shelf {
 public:
  Shelf(Source source, const Schema& schema, const Log& log) : source_(source), schema_(schema), log_(log) {}

  std::vector<std::string> refusals;

  Shelf& read_place(const fs::path& place) {
    place_ = place;
    std::error_code ignored;
    if (!fs::is_directory(place, ignored)) {
      if (place != user_tuning_folder()) read_file(place);
      return *this;
    }
    try {
      for (const fs::path& file : json_files_in(place)) read_file(file);
    } catch (const fs::filesystem_error& error) {
      refuse("tuning folder {} is ignored: {}", place.string(), error.code().message());
    }
    return *this;
  }

  Shelf& read_shipped(std::string_view folder) {
    for (const EmbeddedFile& file : shipped_tuning_files()) {
      if (file.name.starts_with(folder)) read(fmt::format("built-in {}", file.name), [&] { return file.text; });
    }
    return *this;
  }

  // Appends the entries, narrowest first. Of two equally narrow entries, the one read later comes first.
  void move_to(std::vector<FiledEntry>& all) {
    std::stable_sort(entries_.rbegin(), entries_.rend(),
                     [](const FiledEntry& a, const FiledEntry& b) { return a.scope.is_narrower_than(b.scope); });
    std::move(entries_.rbegin(), entries_.rend(), std::back_inserter(all));
  }

 private:
  template <class... Args>
  void refuse(fmt::format_string<Args...> format, Args&&... args) {
    log_.warn("{}", refusals.emplace_back(fmt::format(format, std::forward<Args>(args)...)));
  }

  void read_file(const fs::path& file) {
    read(file.string(), [&] { return read_tuning_file(file); });
  }

  template <class TextSource>
  void read(const std::string& origin, const TextSource& text) {
    try {
      add_entries(parse_document(text()), origin);
    } catch (const std::runtime_error& error) {
      refuse("tuning file {} is ignored: {}", origin, error.what());
    }
  }

  void add_entries(const Document& document, const std::string& origin) {
    constexpr std::size_t most_warnings = 20;
    std::size_t skipped = 0;
    for (std::size_t index = 0; index < document.entries.size(); ++index) {
      try {
        if (const auto key = document.repeated_keys.find(index); key != document.repeated_keys.end()) {
          throw Error(Status::invalid, "the key {} is given twice", shown(key->second));
        }
        Entry entry = read_entry(document.entries[index], schema_);
        entries_.push_back({std::move(entry.scope), {source_, std::move(entry.parameters), origin, place_}});
      } catch (const Error& error) {
        if (++skipped > most_warnings) continue;
        refuse("tuning file {}: entry {} is skipped: {}", origin, index + 1, error.what());
      }
    }
    if (skipped > most_warnings) refuse("tuning file {}: {} more are skipped", origin, skipped - most_warnings);
  }

  Source source_;
  fs::path place_;
  const Schema& schema_;
  const Log& log_;
  std::vector<FiledEntry> entries_;
};

}  // namespace

struct Database::Entries {
  std::vector<FiledEntry> best_first;
  std::map<fs::path, std::vector<std::string>> refusals;
};

Database::Database(std::span<const fs::path> places, const Schema& schema, const Log& log)
    : entries_(std::make_unique<Entries>()) {
  std::vector<FiledEntry>& all = entries_->best_first;
  for (auto place = places.begin(); place != places.end(); ++place) {
    if (place->empty() || std::find(places.begin(), place, *place) != place) continue;
    Shelf shelf(Source::tuned, schema, log);
    shelf.read_place(*place).move_to(all);
    entries_->refusals[*place] = std::move(shelf.refusals);
  }
  Shelf(Source::tuned, schema, log).read_shipped("devices/").move_to(all);
  Shelf(Source::vendor_default, schema, log).read_shipped("defaults/").move_to(all);
}

Database::~Database() = default;

std::vector<Match> Database::find(const DeviceIdentity& device, const Key& key) const {
  std::vector<Match> matches;
  for (const FiledEntry& entry : entries_->best_first) {
    if (entry.scope.covers(device, key)) matches.push_back(entry.match);
  }
  return matches;
}

std::vector<std::string> Database::refusals(const fs::path& place) const {
  const auto found = entries_->refusals.find(place);
  return found != entries_->refusals.end() ? found->second : std::vector<std::string>();
}

std::set<std::string> Database::other_devices(const fs::path& place, const DeviceIdentity& device) const {
  std::set<std::string> devices;
  for (const FiledEntry& entry : entries_->best_first) {
    if (!place.empty() && entry.match.place == place && !entry.scope.device.matches(device))
      devices.insert(to_text(entry.scope.device));
  }
  return devices;
}

}  // namespace ballast::tuning
