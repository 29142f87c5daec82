// Defines run_program for a system that has no `env`, or on which `env` cannot start our programs.
#include <algorithm>

#include "core/os/child.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

// Windows ends each line of text with one more character.
std::string text_of(const File& file) {
  std::string text = file.read().value();
  std::erase(text, '\r');
  return text;
}

}  // namespace

Finished run_program(const std::vector<std::string>& command, const Variables& variables, const std::string& input) {
  const TemporaryFolder folder;
  write_file(folder / "in", input);
  const File in = File::to_read(folder / "in"), out = File::in_memory(), errors = File::in_memory();
  const ScopedVariables scope(variables);
  const Ending ending = Child(Command{.words = command, .input = &in, .output = &out, .errors = &errors}).wait();
  return {ending.cause == Ending::Cause::exit ? ending.code : 128 + ending.code, text_of(out), text_of(errors)};
}

}  // namespace ballast::test
