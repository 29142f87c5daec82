// These functions copy between an operand in the caller's buffer and a buffer of ours. The copies run on the device, so
// neither the access flags nor the alignment of the caller's buffer matter.
#pragma once

#include <vector>

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Describes `count` runs of `length` contiguous elements, which start at position `first` and lie `pitch` apart.
struct Runs {
  Index first;
  Index length;
  Index count = 1;
  Index pitch = 0;
};

// Returns the elements that a view stores. The gaps are left out, since another command may be writing to them.
std::vector<Runs> stored_runs(const View& view, Index batch_count);

// Copies the positions `range` of the operand's buffer to the start of `copy`.
void copy_range_out(const View& operand, Range range, const compute::buffer& copy, Sequence& sequence);
// Copies only the stored elements from such a copy back to the operand's buffer.
void copy_stored_back(const View& operand, Index batch_count, Range range, const compute::buffer& copy,
                      Sequence& sequence);

}  // namespace ballast::opencl
