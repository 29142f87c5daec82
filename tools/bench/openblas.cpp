#include "tools/bench/openblas.hpp"

#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <system_error>

#include "core/error.hpp"
#include "tools/support/output.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {

void restart_without_openblas_overrides(char* const* argv) {
  bool overridden = false;
  for (const char* variable : {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"}) {
    overridden = overridden || std::getenv(variable) != nullptr;
    unsetenv(variable);
  }
  if (!overridden) return;
  const std::filesystem::path command = std::filesystem::read_symlink("/proc/self/exe");
  execv(command.c_str(), argv);
  throw std::system_error(errno, std::generic_category(), "cannot start " + command.string());
}

nlohmann::json system_openblas() {
  nlohmann::json openblas;
  guarded([&] {
    const SharedLibrary library({openblas_file});
    const std::string config = library.function<const char*()>("openblas_get_config")();
    const std::string kernels = library.function<const char*()>("openblas_get_corename")();
    openblas = {{"library", openblas_file}, {"config", config}, {"kernels", kernels}};
  });
  return openblas;
}

std::string openblas_text(const nlohmann::json& openblas) {
  return fmt::format("{} chose its {} kernels ({})", text_at(openblas, "library"), text_at(openblas, "kernels"),
                     text_at(openblas, "config"));
}

}  // namespace ballast::tools
