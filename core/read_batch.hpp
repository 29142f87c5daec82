// This part of call validation checks an operand's address range, and where the items of its batch lie. An item's place
// is its entry in `batch_places`, or its index if there is no such list.
#pragma once

#include <string_view>

#include "ballast/view.hpp"

namespace ballast {

enum class Access { read, written };

// Replaces a list of evenly spaced places by a plain batch stride, which is cheaper for a backend.
View without_needless_places(View view, Index batch_count);

// Returns the range of the operand's places. Throws an Error with Status::invalid if the operand is too large to
// address, or is an output whose items overlap.
Range check_reach(const View& view, std::string_view name, Index batch_count, Access access);

}  // namespace ballast
