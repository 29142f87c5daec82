// How a copy of an operand is laid out, and the copy between two layouts.
#pragma once

#include "ballast/view.hpp"

namespace ballast {

// The same matrix from position 0, without gaps but for those that align its columns. It has no data yet.
View compact_layout(const View& view, Index batch_count);

// The bytes of a buffer that holds a compact layout.
Index compact_bytes(const View& compact, Index batch_count);

// Copies what two host views of one shape store, and touches nothing else.
void copy_stored(const View& from, const View& to, Index batch_count);
// The same for some columns of one item, of views that do not run along their rows.
void copy_columns(const View& from, const View& to, Range cols);

}  // namespace ballast
