// This has a file of its own, so that only programs load the shell's library.
#include "core/os/process.hpp"
#include "core/os/windows/win32.hpp"
// It needs windows.h first.
#include <shellapi.h>

namespace ballast {

std::vector<std::string> own_arguments(int count, char** given) {
  int wide_count = 0;
  const windows::Local<wchar_t*> words(CommandLineToArgvW(GetCommandLineW(), &wide_count));
  if (!words) return {given, given + count};
  std::vector<std::string> arguments;
  arguments.reserve(wide_count);
  for (int index = 0; index < wide_count; ++index) arguments.push_back(windows::narrow(words.get()[index]));
  return arguments;
}

}  // namespace ballast
