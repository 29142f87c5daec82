#pragma once

#include <functional>

#include "ballast/view.hpp"

namespace ballast::test {

// How often Ballast's libraries call operator new during `action`. The driver's own calls do not count.
Index count_allocations(const std::function<void()>& action);

}  // namespace ballast::test
