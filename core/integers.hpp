#pragma once

#include "ballast/view.hpp"

namespace ballast {

constexpr Index divide_up(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index round_up(Index value, Index multiple) { return divide_up(value, multiple) * multiple; }

}  // namespace ballast
