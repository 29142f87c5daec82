#include "backends/opencl/staging/relocated_call.hpp"

#include <algorithm>

#include "backends/opencl/driver/buffer_copies.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

// A copy starts at a multiple of this many elements, so that the operand suits wide accesses as well as before.
constexpr Index widest_access = 16;

// The driver aligns all other buffers for any type. A sub-buffer gives its own address.
bool is_misaligned(const View& view, const Plan& plan) {
  void* address = nullptr;
  require_success(
      clGetMemObjectInfo(static_cast<cl_mem>(view.data), CL_MEM_HOST_PTR, sizeof(address), &address, nullptr));
  if (address == nullptr) return false;
  Index alignment = bytes_of(view.type);
  for (const Step& step : plan.steps) {
    if (step.launch.takes(view)) alignment = std::max(alignment, step.launch.program.alignment());
  }
  return reinterpret_cast<std::uintptr_t>(address) % alignment != 0;
}

// A product may keep sums in its output, within one launch or from one to the next.
bool reads_back(const Call& call, const Plan& plan) {
  if (!is_product_or_solve(call.operation)) return false;
  Index launches = 0;
  for (const Step& step : plan.steps) {
    if (step.launch.takes(call.c) && (++launches > 1 || step.launch.program.reads_back())) return true;
  }
  return false;
}

}  // namespace

RelocatedCall::~RelocatedCall() {
  if (sequence_.last().get() == nullptr) return;
  for (const Copy& copy : copies_) copy.block->last_use = sequence_.last();
}

bool RelocatedCall::adapt_to(const Plan& plan, bool is_verified) {
  if (call_.queue == nullptr) return false;
  const std::size_t before = copies_.size();
  const bool inputs = reads_inputs(call_);
  if (inputs && is_in_buffer(call_.a) && is_misaligned(call_.a, plan)) relocate(call_.a, true, false);
  if ((inputs || call_.writes_b()) && is_in_buffer(call_.b) && is_misaligned(call_.b, plan))
    relocate(call_.b, true, call_.writes_b());
  const auto is_unreadable = [&] {
    return !reads_output(call_) && (is_verified || reads_back(call_, plan)) &&
           (access_flags(call_.c) & CL_MEM_WRITE_ONLY) != 0;
  };
  if (is_misaligned(call_.c, plan) || is_unreadable()) relocate(call_.c, reads_output(call_), true);
  return copies_.size() > before;
}

void RelocatedCall::relocate(View& view, bool is_read, bool is_written) {
  Range range = footprint(view, call_.batch_count);
  range.begin -= range.begin % widest_access;
  const Copy& copy = copies_.emplace_back(
      Copy{view, range, is_read, is_written, pool_.take(range.size() * bytes_of(view.type), sequence_)});
  sequence_.wait_for(copy.block->last_use);
  view.data = copy.block->buffer.get();
  view.offset -= range.begin;
}

void RelocatedCall::copy_in() {
  for (const Copy& copy : copies_) {
    if (copy.is_read) copy_range_out(copy.original, copy.range, copy.block->buffer, sequence_);
  }
}

bool RelocatedCall::has_moved_output() const { return std::ranges::any_of(copies_, &Copy::is_written); }

void RelocatedCall::copy_back() {
  for (const Copy& copy : copies_) {
    if (copy.is_written) copy_stored_back(copy.original, call_.batch_count, copy.range, copy.block->buffer, sequence_);
  }
}

}  // namespace ballast::opencl
