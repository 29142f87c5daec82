#include "core/note.hpp"

#include "core/abi_struct.hpp"

namespace ballast {

Note read_note(const ballast_note* note) {
  const ballast_note raw = read_known_fields(note, "note");
  const auto text = [](const char* given) { return given != nullptr ? given : ""; };
  return {static_cast<NoteKind>(raw.kind),
          text(raw.device),
          text(raw.family),
          text(raw.precision),
          text(raw.shape),
          text(raw.from),
          text(raw.to),
          text(raw.detail)};
}

void send_note(const Note& note, const ballast_host& host) {
  const ballast_note raw{sizeof(raw),
                         static_cast<std::uint32_t>(note.kind),
                         note.device.c_str(),
                         note.family.c_str(),
                         note.precision.c_str(),
                         note.shape.c_str(),
                         note.from.c_str(),
                         note.to.c_str(),
                         note.detail.c_str()};
  host.note(host.context, &raw);
}

}  // namespace ballast
