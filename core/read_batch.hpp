// The part of reading a call that concerns how far an operand reaches, and where the items of its batch lie.
#pragma once

#include <string_view>

#include "ballast/view.hpp"

namespace ballast {

enum class Access { read, written };

// The same items with a stride alone, if their places are evenly spaced: that costs a backend less than a list.
View without_needless_places(View view, Index batch_count);

// Throws an Error, `invalid`, if the operand reaches past any address, or is an output whose items overlap. Gives the
// range of its places.
Range check_reach(const View& view, std::string_view name, Index batch_count, Access access);

}  // namespace ballast
