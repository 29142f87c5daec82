#pragma once

#include <string>
#include <vector>

#include "ballast/view.hpp"

namespace ballast::tools {

// Returns the numbers in a size such as "4096" or "8192x64x8192". Throws a UsageError for anything else.
std::vector<Index> read_size(const std::string& word);

}  // namespace ballast::tools
