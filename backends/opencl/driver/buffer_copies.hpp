// Copies between an operand in the caller's buffer and a buffer of ours. They run on the device, so neither the access
// flags nor the alignment of the caller's buffer matter.
#pragma once

#include <vector>

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// `count` runs of `length` neighbouring elements, the first at position `first` and the others `pitch` apart.
struct Runs {
  Index first;
  Index length;
  Index count = 1;
  Index pitch = 0;
};

// The elements that a view stores. What lies between them may be another command's to write.
std::vector<Runs> stored_runs(const View& view, Index batch_count);

// Copies the positions `range` of the operand's buffer to the start of `copy`.
void copy_range_out(const View& operand, Range range, const compute::buffer& copy, Sequence& sequence);
// Copies the stored elements alone back from such a copy.
void copy_stored_back(const View& operand, Index batch_count, Range range, const compute::buffer& copy,
                      Sequence& sequence);

}  // namespace ballast::opencl
