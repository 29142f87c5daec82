#include "core/os/threads.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/os/process.hpp"

namespace ballast {

int limited_by_variables(int most, std::initializer_list<const char*> variables) {
  for (const char* name : variables) {
    if (const int limit = std::atoi(variable(name).value_or("").c_str()); limit > 0) return std::min(limit, most);
  }
  return most;
}

}  // namespace ballast
