#include "tools/report/anonymous.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <regex>

#include "core/os/driver_setup.hpp"
#include "core/os/process.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {

void remove_paths(nlohmann::json& value, const std::string& given_path) {
  // The pattern below may not find the end of these. The longest goes first, since it may hold another.
  std::vector<std::string> known{given_path, plugin_folder().string(), std::filesystem::current_path().string()};
  for (const char* name :
       {"HOME", "USERPROFILE", "LOCALAPPDATA", "TEMP", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "BALLAST_CACHE_DIR",
        "BALLAST_TUNING_DB", "BALLAST_SYSTEM_BLAS", "OCL_ICD_VENDORS", "POCL_CACHE_DIR"}) {
    if (const auto path = variable(name)) known.push_back(*path);
  }
  for (const std::filesystem::path driver : listed_drivers()) known.push_back(driver.parent_path().string());
  std::erase_if(known, [](const std::string& path) { return path.size() < 2; });
  std::ranges::sort(known, std::greater(), &std::string::size);
  // A path starts with a slash, or on Windows with a drive or a server. It runs over spaces up to its last
  // separator. A slash before a space is none, as in "RX 550 / 550 Series".
  const std::regex absolute_path(R"~((^|[\s("'=])(/(?!\s)|[A-Za-z]:[\\/]|\\\\)([^\n":;]*[\\/](?!\s))?[^\s)"':;,]*)~");

  for (std::vector pending{&value}; !pending.empty();) {
    nlohmann::json& next = *pending.back();
    pending.pop_back();
    if (next.is_structured()) {
      for (nlohmann::json& part : next) pending.push_back(&part);
    } else if (next.is_string()) {
      auto& text = next.get_ref<std::string&>();
      for (const std::string& path : known) boost::replace_all(text, path, "/");
      text = std::regex_replace(text, absolute_path, "$1PATH");
    }
  }
}

}  // namespace ballast::tools
