// Counts the products in double precision that were computed by integer products.
#pragma once

#include <cstdint>

#include "ballast/view.hpp"
#include "core/note.hpp"

namespace ballast {

struct IntegerWork {
  Type type = Type::float64;
  std::uint64_t products = 0;
  std::uint64_t elements = 0;
  std::uint64_t recomputed = 0;  // So many of the elements were computed in double precision after all.
};

Note note_of(const IntegerWork& work);
IntegerWork integer_work_in(const Note& note);

}  // namespace ballast
