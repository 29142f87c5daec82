// std::filesystem::path gives its text in UTF-8. But before GCC 13 it reads text with mbrtowc, in the code page of the
// C locale, so a path with other letters than ASCII's does not survive the round trip. The linker sends our own calls
// of mbrtowc here, which mends every conversion at once. The host's calls are not affected.
#include <bit>
#include <cerrno>
#include <cstring>
#include <cwchar>

#include "core/os/windows/win32.hpp"

extern "C" std::size_t __wrap_mbrtowc(wchar_t* letter, const char* text, std::size_t available, std::mbstate_t* state) {
  constexpr std::size_t invalid = -1, incomplete = -2;
  if (text == nullptr) return 0;
  if (available == 0) return incomplete;
  wchar_t units[2]{};
  static_assert(sizeof(*state) == sizeof(units));
  if (state != nullptr) std::memcpy(units, state, sizeof(units));
  // A letter of four bytes is two units of UTF-16. The second waits in `state`, and is given for the last byte.
  std::size_t taken = 1;
  if (units[0] == 0) {
    const std::size_t length = std::max(std::countl_one(static_cast<unsigned char>(*text)), 1);
    if (length > available) return incomplete;
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, static_cast<int>(length), units, 2);
    if (count == 0 || (count == 2 && state == nullptr)) {
      errno = EILSEQ;
      return invalid;
    }
    taken = length + 1 - count;
  }
  if (letter != nullptr) *letter = units[0];
  const wchar_t waiting[2]{units[1], 0};
  if (state != nullptr) std::memcpy(state, waiting, sizeof(waiting));
  return units[0] != 0 ? taken : 0;
}
