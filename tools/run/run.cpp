#include "tools/run/run.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "ballast/ballast.h"
#include "core/error.hpp"
#include "core/settings.hpp"
#include "core/supervision.hpp"
#include "core/temporary_folder.hpp"
#include "core/text.hpp"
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

bool is_strict() {
  const ballast_options quiet{.size = sizeof(quiet), .log = BALLAST_LOG_OFF};  // the program warns for itself
  return read_settings(&quiet).strict;
}

// Strict mode refuses a backend or a device that is not there, though the program might never have asked for it.
void require_settings_met() {
  const ballast_options options{.size = sizeof(options), .log = BALLAST_LOG_OFF, .report = ""};
  ballast_handle* handle = nullptr;
  if (ballast_open(&options, &handle) != BALLAST_DONE) throw Error(Status::refused, "{}", ballast_last_error());
  ballast_close(handle);
}

// Hears of a process that strict mode has ended.
class Alarm {
 public:
  Alarm() { setenv(alarm_variable, fmt::format("{}:{}", getpid(), file().string()).c_str(), 1); }
  [[nodiscard]] bool is_raised() const { return std::filesystem::exists(file()); }

 private:
  [[nodiscard]] std::filesystem::path file() const { return folder_ / "raised"; }

  TemporaryFolder folder_;
};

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
  const bool strict = is_strict();
  if (strict) require_settings_met();
  arrange_libraries(options.libraries, words[0]);
  const std::string report(trimmed(options.report));
  const bool reported = !report.empty() || options.summary;
  if (!reported && !strict) return program.take_over();

  int status = 0;
  bool failed_strictly = false;
  {
    const auto reports = reported ? std::make_unique<ProcessReports>(report) : nullptr;
    const auto alarm = strict ? std::make_unique<Alarm>() : nullptr;
    const auto is_raised = [&] { return alarm && alarm->is_raised(); };
    status = program.run_as_child(is_raised);
    failed_strictly = is_raised();
    if (reports) reports->finish(options.summary);
  }
  const bool aborted_itself = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
  if (failed_strictly && !aborted_itself)
    throw Error(Status::refused, "strict mode ended a process that {} had started, so the run has failed", words[0]);
  return pass_on(status);
}

}  // namespace ballast::tools
