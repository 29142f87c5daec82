#include "core/os/windows/win32.hpp"

#include <cerrno>
#include <system_error>

namespace ballast::windows {

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  const int length = static_cast<int>(text.size());
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, result.data(), length));
  return result;
}

std::string narrow(std::wstring_view text) {
  constexpr int most_bytes_per_unit = 3;
  std::string result(most_bytes_per_unit * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                    static_cast<int>(result.size()), nullptr, nullptr));
  return result;
}

bool succeeded(BOOL result) {
  if (result != FALSE) return true;
  const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  errno = cause.category() == std::generic_category() && cause.value() != 0 ? cause.value() : EIO;
  return false;
}

std::string message_for(DWORD error) {
  std::wstring text(512, L'\0');
  text.resize(FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, error, 0, text.data(),
                             static_cast<DWORD>(text.size()), nullptr));
  text.erase(text.find_last_not_of(L". \r\n") + 1);
  return text.empty() ? "error " + std::to_string(error) : narrow(text);
}

File owned(HANDLE handle) {
  return succeeded(handle != nullptr && handle != INVALID_HANDLE_VALUE) ? File(HandleToLong(handle)) : File();
}

File duplicate(HANDLE handle, bool is_inherited) {
  HANDLE copy = nullptr;
  // The invalid handle has the same value as the one that stands for this process.
  if (handle != INVALID_HANDLE_VALUE)
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, is_inherited, DUPLICATE_SAME_ACCESS);
  return owned(copy);
}

HMODULE module_containing(const void* address) {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     static_cast<const wchar_t*>(address), &module);
  return address != nullptr ? module : nullptr;
}

}  // namespace ballast::windows
