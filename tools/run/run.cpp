#include "tools/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "support/text.hpp"
#include "tools/run/child.hpp"
#include "tools/run/reports.hpp"

namespace ballast::tools {
namespace {

std::span<char*> program_words(std::span<char*> words, std::size_t left) {
  const std::size_t own = own_words(words).size();
  const auto program = words.subspan(left > 0 ? own - left : std::min(own + 1, words.size()));
  if (program.empty()) throw UsageError("name a program: ballast run [OPTIONS] -- PROGRAM [ARGUMENTS...]");
  if (left > 0 && program[0][0] == '-') throw UsageError(fmt::format("unknown option {}", program[0]));
  return program;
}

std::string backend_setting(const std::string& given) {
  std::string name = folded(given);
  if (name.empty() || name == "auto" || name == "opencl" || name == "system" || name == "reference") return name;
  if (std::filesystem::is_regular_file(given)) return std::filesystem::absolute(given);
  throw UsageError(fmt::format("--backend {} is not auto, opencl, system, reference or a plugin's file", given));
}

// Paths are made absolute, as the program may change its folder before its first call.
void export_settings(const RunOptions& options) {
  const auto set = [](const char* variable, const std::string& value) {
    if (!value.empty()) setenv(variable, value.c_str(), 1);
  };
  set("BALLAST_BACKEND", backend_setting(options.backend));
  set("BALLAST_DEVICE", options.device);
  if (!options.tuning_db.empty()) set("BALLAST_TUNING_DB", std::filesystem::absolute(options.tuning_db));
  if (options.force_defaults) set("BALLAST_FORCE_DEFAULTS", "1");
  if (options.strict) set("BALLAST_STRICT", "1");
}

}  // namespace

std::span<char*> own_words(std::span<char*> command_line) {
  using namespace std::string_view_literals;
  if (command_line.size() < 2 || command_line[1] != "run"sv) return command_line;
  return {command_line.begin(), std::find(command_line.begin(), command_line.end(), "--"sv)};
}

int run_on_ballast(const RunOptions& options, std::span<char*> command_line, std::size_t unparsed) {
  const std::span<char*> words = program_words(command_line, unparsed);
  const Program program(words);
  export_settings(options);
  arrange_libraries(options.libraries, words[0]);
  const std::string report(trimmed(options.report));
  if (report.empty() && !options.summary) return program.take_over();

  int status = 0;
  {
    ProcessReports reports(report);
    status = program.run_as_child();
    reports.finish(options.summary);
  }
  return pass_on(status);
}

}  // namespace ballast::tools
