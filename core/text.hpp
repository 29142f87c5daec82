#pragma once

#include <string>
#include <string_view>

namespace ballast {

std::string_view trimmed(std::string_view text);

// Returns the text trimmed and in lower case, whatever the host's locale. User input is compared in this form.
std::string folded(std::string_view text);

// Returns whether a word is a path with a folder in it, rather than a bare name.
bool has_folder(std::string_view word);

}  // namespace ballast
