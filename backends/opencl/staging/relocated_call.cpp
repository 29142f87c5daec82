#include "backends/opencl/staging/relocated_call.hpp"

#include <algorithm>

#include "backends/opencl/driver/buffer_copies.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

// A copy starts at a multiple of this many elements, so that the operand suits wide accesses as well as before.
constexpr Index widest_access = 16;

// Only a buffer over host memory can be misaligned; the driver aligns all others for any type. A sub-buffer reports its
// own address.
bool is_misaligned(const View& view, const BufferFacts& buffer, const Plan& plan) {
  if (buffer.host_address == 0) return false;
  Index alignment = bytes_of(view.type);
  for (const Step& step : plan.steps) {
    if (step.launch.takes(view)) alignment = std::max(alignment, step.launch.program.alignment());
  }
  return buffer.host_address % alignment != 0;
}

// A product may keep sums in its output, within one launch or from one to the next.
bool reads_back(const Call& call, const Plan& plan) {
  if (!is_product_or_solve(call.operation) && call.operation != Operation::convolve && !call.alpha_times) return false;
  Index launches = 0;
  for (const Step& step : plan.steps) {
    if (step.launch.takes(call.c) && (++launches > 1 || step.launch.program.reads_back())) return true;
  }
  return false;
}

}  // namespace

RelocatedCall::~RelocatedCall() {
  for (const Copy& copy : copies_) copy.block->used_until(sequence_.last_use());
}

bool RelocatedCall::adapt_to(const Plan& plan, bool is_verified) {
  const std::size_t before = copies_.size();
  auto& [a, b, c] = buffers_;
  if (is_misaligned(call_->a, a, plan)) relocate(&Call::a, a, true, false);
  if (is_misaligned(call_->b, b, plan)) relocate(&Call::b, b, true, call_->writes_b());
  const bool is_unreadable = (c.access & CL_MEM_WRITE_ONLY) != 0 && (is_verified || reads_back(*call_, plan));
  if (is_unreadable || is_misaligned(call_->c, c, plan)) relocate(&Call::c, c, reads_output(*call_), true);
  return copies_.size() > before;
}

void RelocatedCall::relocate(View Call::*operand, BufferFacts& buffer, bool is_read, bool is_written) {
  if (!moved_) call_ = &moved_.emplace(*call_);
  View& view = *moved_.*operand;
  Range range = footprint(view, call_->batch_count);
  range.begin -= range.begin % widest_access;
  const Copy& copy = copies_.emplace_back(
      Copy{view, range, is_read, is_written, pool_.take(range.size() * bytes_of(view.type), sequence_)});
  view.data = copy.block->buffer.get();
  view.offset -= range.begin;
  buffer = {};
}

void RelocatedCall::copy_in() {
  for (const Copy& copy : copies_) {
    if (copy.is_read) copy_range_out(copy.original, copy.range, copy.block->buffer, sequence_);
  }
}

bool RelocatedCall::has_moved_output() const { return std::ranges::any_of(copies_, &Copy::is_written); }

void RelocatedCall::copy_back() {
  for (const Copy& copy : copies_) {
    if (copy.is_written) copy_stored_back(copy.original, call_->batch_count, copy.range, copy.block->buffer, sequence_);
  }
}

}  // namespace ballast::opencl
