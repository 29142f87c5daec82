#pragma once

#include <span>
#include <string_view>

namespace ballast {

// Holds a file that ballast_embed has compiled into the binary. The name is relative to the folder that it came from.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace ballast
