// These functions choose the memory layout for a copy of an operand, and copy between two layouts.
#pragma once

#include "ballast/view.hpp"

namespace ballast {

// Returns a layout for the same matrix that starts at offset 0 and is padded only to align its columns. `data` is null.
View compact_layout(const View& view, Index batch_count);

// Returns the size of a buffer that holds a compact layout.
Index compact_bytes(const View& compact, Index batch_count);

// Copies the stored elements between two host views of the same shape, and touches no other memory.
void copy_stored(const View& from, const View& to, Index batch_count);
// Copies some columns of one batch item in the same way. The views must not be row-major.
void copy_columns(const View& from, const View& to, Range cols);

}  // namespace ballast
