#include "backends/opencl/model/composite.hpp"

#include "core/call_facts.hpp"
#include "core/layout.hpp"

namespace ballast::opencl {
namespace {

// The patches of this many bytes of images give a product enough work to fill a device.
constexpr Index most_patch_bytes = Index{256} << 20;

// Only the map family's kernel reads numbers from a buffer.
bool needs_scaling_apart(const Call& call) {
  return call.has_device_numbers() && reads_inputs(call) && call.operation != Operation::axpy;
}

// These would round an intermediate result to the half type.
bool needs_floats(const Call& call) {
  return is_half(call.type()) && reads_inputs(call) &&
         (call.operation == Operation::mul2 || applies_triangle(call.operation) ||
          (needs_scaling_apart(call) && call.operation != Operation::move));
}

// Returns scratch memory for a matrix that is stored as `model` is.
View scratch_like(View model, Type type, Index batch_count, PlanBuilder& builder) {
  model.type = type;
  View view = compact_layout(model, batch_count);
  view.data = builder.scratch(type, footprint(view, batch_count).end).data;
  view.memory = Memory::opencl;
  return view;
}

void add_in_floats(const Call& call, PlanBuilder& builder) {
  const auto convert = [&](View from, View to) {
    from.unit_diagonal = to.unit_diagonal = false;
    builder.add({.operation = Operation::copy, .a = from, .c = to, .batch_count = stored_items(to, call.batch_count)});
  };
  Call wide = call;
  for (View Call::*operand : {&Call::a, &Call::b, &Call::c}) {
    if ((call.*operand).type == Type::none) continue;
    wide.*operand = scratch_like(call.*operand, Type::float32, call.batch_count, builder);
    if (operand != &Call::c || reads_output(call)) convert(call.*operand, wide.*operand);
  }
  builder.add(wide);
  convert(wide.c, call.c);
}

// Computes without the scalars, and applies them in a pass of its own. Scaling an input instead would not do: a zero
// must also hide the NaNs of the other input.
void add_scaling_apart(const Call& call, PlanBuilder& builder) {
  const auto rescale = [&](Scalar factor, const DeviceNumber& number) {
    builder.add({.operation = Operation::axpy,
                 .c = call.c,
                 .alpha = 0,
                 .beta = factor,
                 .batch_count = call.batch_count,
                 .beta_times = number});
  };
  Call plain = call;
  plain.alpha_times = plain.beta_times = {};
  if (!call.alpha_times && call.operation != Operation::hadamard) {
    rescale(call.beta, call.beta_times);
    plain.beta = 1;
    return builder.add(plain);
  }
  plain.alpha = 1;
  if (!has_beta(call.operation)) {
    builder.add(plain);
    return rescale(call.alpha, call.alpha_times);
  }

  // A product of two matrices need not be Hermitian or symmetric, so the term is general.
  const bool by_rows = runs_along_rows(call.c);
  const View room = builder.scratch(call.c.type, by_rows ? call.c.cols : call.c.rows,
                                    by_rows ? call.c.rows : call.c.cols, call.batch_count);
  const View term = by_rows ? room.transposed() : room;
  const bool both_ways = call.operation == Operation::mul2;
  plain.c = term;
  plain.beta = 0;
  if (both_ways) {
    plain.operation = Operation::mul;
    plain.b = primed(call.b, call.c);
  }
  builder.add(plain);
  Call sum = call;
  sum.operation = Operation::axpy;
  sum.a = term;
  sum.b = {};
  if (!both_ways) return builder.add(sum);

  // The second term is the first one's mirror image, alpha included.
  builder.add({.operation = Operation::axpy,
               .c = term,
               .alpha = 0,
               .beta = call.alpha,
               .batch_count = call.batch_count,
               .beta_times = call.alpha_times});
  sum.alpha = 1;
  sum.alpha_times = {};
  builder.add(sum);
  sum.a = primed(term, call.c);
  sum.beta = 1;
  sum.beta_times = {};
  builder.add(sum);
}

// With such a window, an image is its own matrix of patches.
bool takes_each_pixel_once(const Window& window) {
  const auto is_plain = [](const WindowAxis& axis) { return axis.kernel == 1 && axis.pad == 0 && axis.stride == 1; };
  return is_plain(window.height) && is_plain(window.width);
}

void add_convolution(const Call& call, PlanBuilder& builder) {
  if (call.a.empty() || takes_each_pixel_once(call.window)) {
    View image = call.a;
    image.rows = call.c.rows;
    return builder.add({.a = image, .b = call.b, .c = call.c, .batch_count = call.batch_count});
  }
  const Index most_images = most_patch_bytes / bytes_of(call.type()) / call.c.rows / call.b.rows;
  const Index at_once = std::clamp<Index>(most_images, 1, call.batch_count);
  const View patches = builder.scratch(call.type(), call.c.rows, call.b.rows, at_once);
  for (Index first = 0; first < call.batch_count; first += at_once) {
    const Index count = std::min(at_once, call.batch_count - first);
    builder.add({.operation = Operation::unfold,
                 .a = call.a.batch_from(first),
                 .c = patches,
                 .batch_count = count,
                 .window = call.window});
    builder.add({.a = patches, .b = call.b.batch_from(first), .c = call.c.batch_from(first), .batch_count = count});
  }
}

}  // namespace

bool is_composite(const Call& call) {
  return call.operation == Operation::convolve || needs_scaling_apart(call) || needs_floats(call);
}

void add_composite(const Call& call, PlanBuilder& builder) {
  if (call.operation == Operation::convolve) return add_convolution(call, builder);
  needs_floats(call) ? add_in_floats(call, builder) : add_scaling_apart(call, builder);
}

}  // namespace ballast::opencl
