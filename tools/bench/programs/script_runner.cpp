#include "tools/bench/programs/script_runner.hpp"

#include <cstring>
#include <fstream>
#include <sstream>

#include "core/embedded_file.hpp"
#include "core/error.hpp"
#include "core/os/child.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast {

std::span<const EmbeddedFile> program_scripts();

namespace tools {
namespace {

std::string last_line_of(const std::string& text) {
  std::istringstream stream(text);
  std::string last;
  for (std::string line; std::getline(stream >> std::ws, line);) last = line;
  return last;
}

}  // namespace

ScriptRunner::ScriptRunner() {
  keep_childrens_statuses();
  for (const EmbeddedFile& script : program_scripts()) {
    const std::string file = path(std::filesystem::path(script.name).filename().string());
    if (!(std::ofstream(std::filesystem::path(file)) << script.text << std::flush))
      throw Error(Status::failed, "cannot write {}: {}", file, std::strerror(errno));
  }
}

ScriptRunner::Reply ScriptRunner::run(const std::vector<std::string>& command) {
  const File printed = File::in_memory(), errors = File::in_memory();
  const Command started{.words = command, .output = &printed, .errors = &errors};
  const Stopwatch watch;
  const Ending end = Child(started).wait();
  const double seconds = watch.seconds();

  auto output = nlohmann::json::parse(printed.read().value_or(""), nullptr, false);
  if (end.is_success() && output.is_object()) return {std::move(output), seconds};
  const std::string ending = end.is_success() ? "printed no result" : "ended with " + end.text();
  const std::string complaint = last_line_of(errors.read().value_or(""));
  throw Error(Status::failed, "{} {}{}{}", command.front(), ending, complaint.empty() ? "" : ": ", complaint);
}

}  // namespace tools
}  // namespace ballast
