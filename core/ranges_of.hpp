#pragma once

#include <vector>

#include "core/types.hpp"

namespace ballast {

// Cuts 0 to `extent` into consecutive ranges of `length`. The last may be shorter.
inline std::vector<Range> ranges_of(Index extent, Index length) {
  std::vector<Range> all;
  for (Index begin = 0; begin < extent; begin += length) all.push_back({begin, std::min(begin + length, extent)});
  return all;
}

}  // namespace ballast
