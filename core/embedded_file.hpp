#pragma once

#include <span>
#include <string_view>

namespace ballast {

// A file that ballast_embed compiled in; its name is relative to the folder it came from.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace ballast
