#pragma once

#include <string>
#include <string_view>

namespace ballast {

std::string_view trimmed(std::string_view text);

// Trimmed and in lower case, whatever the host's locale: the form in which users' words are compared.
std::string folded(std::string_view text);

}  // namespace ballast
