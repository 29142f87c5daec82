#include "tools/report/anonymous.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <regex>

#include "core/os/process.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {

void remove_paths(nlohmann::json& value, const std::string& given_path) {
  // These may have spaces, at which the pattern below would stop. The longest goes first, since it may hold another.
  std::vector<std::string> known{given_path, plugin_folder().string(), std::filesystem::current_path().string()};
  for (const char* name :
       {"HOME", "USERPROFILE", "LOCALAPPDATA", "TEMP", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "BALLAST_CACHE_DIR",
        "BALLAST_TUNING_DB", "BALLAST_SYSTEM_BLAS", "OCL_ICD_VENDORS", "POCL_CACHE_DIR"}) {
    if (const auto path = variable(name)) known.push_back(*path);
  }
  std::erase_if(known, [](const std::string& path) { return path.size() < 2; });
  std::ranges::sort(known, std::greater(), &std::string::size);
  // A path starts with a slash, or on Windows with a drive or a server.
  const std::regex absolute_path(R"~((^|[\s("'=])(/|[A-Za-z]:[\\/]|\\\\)[^\s)"':;,]*)~");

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
