#include "backends/opencl/proof/crash/rehearsal.hpp"

#include "core/os/child.hpp"
#include "core/os/conventions.hpp"
#include "core/os/library.hpp"

namespace ballast::opencl {
namespace {

std::filesystem::path locate_plugin() noexcept {
  const char* const file = file_containing(reinterpret_cast<void*>(&locate_plugin));
  std::error_code ignored;
  return file != nullptr ? std::filesystem::canonical(file, ignored) : "";
}

// The path is resolved while the plugin loads, before the host can change its working directory.
const std::filesystem::path& plugin_location = *new std::filesystem::path(locate_plugin());

Rehearsal judge(const std::string& output, Ending ending) {
  using enum Rehearsal::Outcome;
  const auto says = [&](std::string_view words) { return output.find(words) != std::string::npos; };
  if (says(Rehearsal::ended)) return {survived};
  if (!says(Rehearsal::began) || says(Rehearsal::gave_up)) return {unknown, "a child process cannot use the device"};
  switch (ending.cause) {
    case Ending::Cause::interrupted: return {unknown, fmt::format("a child process was stopped ({})", ending.text())};
    case Ending::Cause::time_limit: return {fatal, Hang().what()};
    case Ending::Cause::exit: return {fatal, "the self-check crashes its process"};
    default: return {fatal, fmt::format("the self-check crashes its process ({})", ending.text())};
  }
}

}  // namespace

Rehearsal rehearse(const std::string& request, const std::string& device, const Settings& settings) {
  const std::filesystem::path helper =
      plugin_location.parent_path() / (std::string("ballast-self-check") + this_system.program_suffix);
  try {
    if (!helper.is_absolute()) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    const File output = File::in_memory();
    if (!output) throw_cannot_write("its output");
    Child child(
        Command{.words = {helper.string(), plugin_location.string(), device, settings.cache_dir.string(),
                          settings.tuning_db.string(), settings.force_defaults ? "force-defaults" : "tuned", request},
                .output = &output,
                .is_apart = true});
    const Ending ending = child.wait();
    return judge(output.read().value_or(""), ending);
  } catch (const std::system_error& error) {
    return {Rehearsal::Outcome::unknown, fmt::format("{} does not start: {}", helper.string(), error.code().message())};
  }
}

}  // namespace ballast::opencl
