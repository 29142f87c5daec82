#include "core/integer_work.hpp"

#include <nlohmann/json.hpp>

namespace ballast {

Note note_of(const IntegerWork& work) {
  return {.kind = NoteKind::integer_work,
          .detail = nlohmann::json{work.type, work.products, work.elements, work.recomputed}.dump()};
}

IntegerWork integer_work_in(const Note& note) {
  const auto numbers = nlohmann::json::parse(note.detail);
  return {numbers.at(0), numbers.at(1), numbers.at(2), numbers.at(3)};
}

}  // namespace ballast
