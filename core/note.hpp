#pragma once

#include <cstdint>
#include <string>
#include "ballast/plugin.h"

namespace ballast {

enum class NoteKind : std::uint32_t {
  parameters = BALLAST_NOTE_PARAMETERS,
  fallback = BALLAST_NOTE_FALLBACK,
  integer_work =
      0x10000  // This is not part of the ABI. The OpenCL plugin sends it only to a libballast that has asked.
};

// This is the C++ counterpart of ballast_note.
struct Note {
  NoteKind kind = NoteKind::fallback;
  std::string device;
  std::string family;
  std::string precision;
  std::string shape;
  std::string from;
  std::string to;
  std::string detail;

  bool operator==(const Note&) const = default;
};

Note read_note(const ballast_note* note);
void send_note(const Note& note, const ballast_host& host);

}  // namespace ballast
