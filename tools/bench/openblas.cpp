#include "tools/bench/openblas.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <system_error>

#include "core/error.hpp"
#include "core/os/process.hpp"
#include "tools/support/output.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {

std::string openblas_file() {
  const std::vector<std::string> files = files_of(KnownLibrary::openblas);
  // The first name stands if no other loads, so a system with only one name loads nothing here.
  const auto loads = [](const std::string& file) { return static_cast<bool>(DynamicLibrary::load(file.c_str())); };
  const auto found = std::find_if(files.begin() + 1, files.end(), loads);
  return found != files.end() ? *found : files.front();
}

void restart_without_openblas_overrides(std::span<char* const> words) {
  bool overridden = false;
  for (const char* name : {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"}) {
    overridden = overridden || variable(name).has_value();
    set_variable(name, nullptr);
  }
  if (!overridden) return;
  std::vector<std::string> command(words.begin(), words.end());
  command.front() = own_program();
  throw std::system_error(become_program(command), std::generic_category(), "cannot start " + command.front());
}

nlohmann::json system_openblas() {
  nlohmann::json openblas;
  guarded([&] {
    const SharedLibrary library({openblas_file()});
    const std::string config = library.function<const char*()>("openblas_get_config")();
    const std::string kernels = library.function<const char*()>("openblas_get_corename")();
    openblas = {{"library", openblas_file()}, {"config", config}, {"kernels", kernels}};
  });
  return openblas;
}

std::string openblas_text(const nlohmann::json& openblas) {
  return fmt::format("{} chose its {} kernels ({})", text_at(openblas, "library"), text_at(openblas, "kernels"),
                     text_at(openblas, "config"));
}

}  // namespace ballast::tools
