// The files in this folder share these helpers. Windows takes UTF-16, and the rest of Ballast keeps text in UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

#include "core/os/file.hpp"

namespace ballast::windows {

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

// Returns the text of a call that fills a buffer and returns the length, or at least the capacity if that is too small.
std::wstring filled_text(const auto& fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const std::size_t length = fill(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

// Returns whether a call succeeded. If it did not, errno gets the cause that GetLastError has.
bool succeeded(BOOL result);
// Returns the system's sentence for an error code, without its full stop.
std::string message_for(DWORD error);

// Takes over any kind of handle. After a failed call the result converts to false, and errno has the cause.
File owned(HANDLE handle);
inline HANDLE handle_of(const File& file) { return LongToHandle(file.descriptor()); }
File duplicate(HANDLE handle, bool is_inherited = false);

struct FreeLocal {
  void operator()(void* memory) const { LocalFree(memory); }
};
// Owns memory that the system has allocated for a result.
template <class Value>
using Local = std::unique_ptr<Value, FreeLocal>;

// Returns the program or library that holds an address, or null.
HMODULE module_containing(const void* address);

template <class Function>
Function* function_in(HMODULE module, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(module, name)));
}

// A process has only a status to say how it ended. These are the system's own codes, which no program uses for success
// or for an ordinary failure.
inline constexpr DWORD aborted_status = 0x40000015;    // STATUS_FATAL_APP_EXIT
inline constexpr DWORD timed_out_status = 0xC00000B5;  // STATUS_IO_TIMEOUT

}  // namespace ballast::windows
