#include "tools/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <memory>

#include "ballast/ballast.h"
#include "core/error.hpp"
#include "core/os/child.hpp"
#include "core/os/file.hpp"
#include "core/settings.hpp"
#include "core/supervision.hpp"
#include "core/text.hpp"
#include "tools/run/reports.hpp"
#include "tools/support/shared_library.hpp"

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
  if (std::filesystem::is_regular_file(given)) return std::filesystem::absolute(given).string();
  throw UsageError(fmt::format("--backend {} is not auto, opencl, system, reference or a plugin's file", given));
}

// Paths are made absolute, as the program may change its folder before its first call.
void export_settings(const RunOptions& options) {
  const auto set = [](const char* name, const std::string& value) {
    if (!value.empty()) set_variable(name, value.c_str());
  };
  set("BALLAST_BACKEND", backend_setting(options.backend));
  set("BALLAST_DEVICE", options.device);
  if (!options.tuning_db.empty()) set("BALLAST_TUNING_DB", std::filesystem::absolute(options.tuning_db).string());
  if (options.force_defaults) set("BALLAST_FORCE_DEFAULTS", "1");
  if (options.strict) set("BALLAST_STRICT", "1");
}

constexpr ballast_options silent_options{.size = sizeof(ballast_options), .log = BALLAST_LOG_OFF, .report = ""};

bool is_strict() {
  const ballast_options quiet{.size = sizeof(quiet), .log = BALLAST_LOG_OFF};  // The program prints its own warnings.
  return read_settings(&quiet).strict;
}

// Strict mode rejects a setting that matches nothing, even if the program would make no call. A child process looks for
// the device, so that this process starts no driver.
bool are_settings_met() {
  const Settings settings = read_settings(&silent_options);
  if (settings.device.empty() && settings.system_blas.empty() && settings.backend_kind() != BackendKind::misspelt)
    return true;
  const File errors = File::standard_error();
  return Child(Command{.words = {own_program(), "try-settings"}, .errors = &errors}).wait().is_success();
}

// Returns the status that a shell would.
int say_why_not_run(const char* program, int error) {
  fmt::print(stderr, "ballast: cannot run {}: {}\n", program, std::strerror(error));
  return error == ENOENT ? 127 : 126;
}

void say_not_reached(const char* program, bool strict) {
  const std::string text = fmt::format(
      "{} made no call to Ballast. On {}, `ballast run` reaches a program only if it looks for {} through {}. If it "
      "has "
      "its own copy, put {} in its place",
      program, this_system.name, this_system.blas_file, this_system.search_variable, drop_in_blas().string());
  if (strict) throw Error(Status::refused, "{}", text);
  Log(LogLevel::warn, {}).warn("{}", text);
}

// Tells whether strict mode has ended any process of the run.
class Alarm {
 public:
  Alarm() { set_variable(alarm_variable, fmt::format("{}:{}", process_id(), file().string()).c_str()); }
  [[nodiscard]] bool is_raised() const { return std::filesystem::exists(file()); }

 private:
  [[nodiscard]] std::filesystem::path file() const { return folder_ / "raised"; }

  TemporaryFolder folder_;
};

}  // namespace

Exit try_settings() {
  ballast_handle* handle = nullptr;
  if (ballast_open(&silent_options, &handle) == BALLAST_DONE && ballast_table()->device_count(handle) > 0)
    return Exit::good;
  throw Error(Status::failed, "{}", ballast_last_error());
}

std::span<char*> own_words(std::span<char*> command_line) {
  using namespace std::string_view_literals;
  if (command_line.size() < 2 || command_line[1] != "run"sv) return command_line;
  return {command_line.begin(), std::find(command_line.begin(), command_line.end(), "--"sv)};
}

int run_on_ballast(const RunOptions& options, std::span<char*> command_line, std::size_t unparsed) {
  const std::span<char*> words = program_words(command_line, unparsed);
  export_settings(options);
  const bool strict = is_strict();
  if (strict && !are_settings_met()) return static_cast<int>(Exit::failed);
  arrange_libraries(options.libraries, words[0]);
  const std::string report(trimmed(options.report));
  const std::vector<std::string> program(words.begin(), words.end());
  const auto cannot_run = [&](int error) { return say_why_not_run(words[0], error); };
  // Without preloading, only the reports show whether the program has found Ballast.
  const bool reported = !report.empty() || options.summary || !this_system.has_preloading;
  if (!reported && !strict) return cannot_run(become_program(program));

  Ending ending;
  bool failed_strictly = false;
  {
    const auto reports = reported ? std::make_unique<ProcessReports>(report) : nullptr;
    const auto alarm = strict ? std::make_unique<Alarm>() : nullptr;
    const auto is_raised = [&] { return alarm && alarm->is_raised(); };
    ending = Child::supervise(program, cannot_run, is_raised);
    failed_strictly = is_raised();
    if (reports) reports->finish(options.summary);
    if (!this_system.has_preloading && ending.is_success() && !reports->has_any()) say_not_reached(words[0], strict);
  }
  if (failed_strictly && ending.cause != Ending::Cause::abort)
    throw Error(Status::refused, "strict mode ended a process that {} had started, so the run has failed", words[0]);
  return pass_on(ending);
}

}  // namespace ballast::tools
