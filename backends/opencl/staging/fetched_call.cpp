#include "backends/opencl/staging/fetched_call.hpp"

#include "backends/opencl/driver/buffer_copies.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "backends/reference/arithmetic.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::opencl {
namespace {

// The product is rounded as the kernel rounds it.
Scalar times_number(Scalar scalar, const View& number, Type type) {
  if (number.type == Type::none) return scalar;
  return visit_type(computed_type(type), [&]<class T>(T) {
    const std::byte* const address = host_address(number, number.offset);
    const T factor = scalar_as<T>(scalar);
    if (!is_complex(number.type)) return Scalar(factor * *reinterpret_cast<const Real<T>*>(address));
    return Scalar(reference::scaled(factor, *reinterpret_cast<const T*>(address)));
  });
}

}  // namespace

FetchedCall::FetchedCall(const Call& call, Writing writing)
    : on_host_(call), alpha_times_(view_of(call.alpha_times)), beta_times_(view_of(call.beta_times)) {
  on_host_.queue = nullptr;
  on_host_.alpha_times = on_host_.beta_times = {};
  add_image(alpha_times_, true, false, writing);
  add_image(beta_times_, true, false, writing);
  const bool inputs = reads_inputs(call);
  add_image(on_host_.a, inputs, false, writing);
  add_image(on_host_.b, inputs || call.writes_b(), call.writes_b(), writing);
  add_image(on_host_.c, reads_output(call), true, writing);
}

Call FetchedCall::on_host() const {
  Call call = on_host_;
  call.alpha = times_number(call.alpha, alpha_times_, call.type());
  call.beta = times_number(call.beta, beta_times_, call.type());
  return call;
}

void FetchedCall::add_image(View& view, bool is_read, bool is_written, Writing writing) {
  if (view.batch_places != nullptr)
    view.batch_places = places_.emplace_back(view.batch_places, view.batch_places + on_host_.batch_count).data();
  if (view.memory != Memory::opencl) return;
  const View original = view;
  view.memory = Memory::host;
  view.data = nullptr;
  if (view.empty() || !(is_read || is_written)) return;

  Image image{original, &view, footprint(view, on_host_.batch_count), is_read, is_written};
  const cl_mem_flags flags = facts_of(static_cast<cl_mem>(original.data)).access;
  const bool can_read = (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) == 0;
  // A driver may take the data of a write as soon as the write is enqueued.
  const bool can_write = (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY)) == 0 && writing != Writing::ahead;
  if ((is_read && !can_read) || (is_written && !can_write)) {
    const compute::context context = compute::buffer(static_cast<cl_mem>(original.data)).get_context();
    image.buffer = compute::buffer(context, image.bytes(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR);
  } else {
    image.memory = std::make_unique_for_overwrite<std::byte[]>(image.bytes());
    view.data = image.memory.get();
  }
  view.offset -= image.range.begin;
  images_.push_back(std::move(image));
}

void FetchedCall::fetch(Sequence& sequence) {
  for (const Image& image : images_) {
    if (!image.memory) {
      if (image.is_read) copy_range_out(image.original, image.range, image.buffer, sequence);
      sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
        compute::event mapped;
        image.on_host->data =
            queue.enqueue_map_buffer_async(image.buffer, CL_MAP_READ | CL_MAP_WRITE, 0, image.bytes(), mapped, awaited);
        return mapped;
      });
    } else if (image.is_read) {
      sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
        return queue.enqueue_read_buffer_async(compute::buffer(static_cast<cl_mem>(image.original.data)),
                                               image.range.begin * bytes_of(image.original.type), image.bytes(),
                                               image.memory.get(), awaited);
      });
    }
  }
}

void FetchedCall::write_back(Sequence& sequence) const {
  unmap(sequence);
  store(sequence);
}

void FetchedCall::unmap(Sequence& sequence) const {
  for (const Image& image : images_) {
    if (image.memory) continue;
    sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_unmap_buffer(image.buffer, image.on_host->data, awaited);
    });
  }
}

void FetchedCall::store(Sequence& sequence) const {
  for (const Image& image : images_) {
    if (!image.is_written) continue;
    if (image.memory) {
      write_directly(image, sequence);
    } else {
      copy_stored_back(image.original, on_host_.batch_count, image.range, image.buffer, sequence);
    }
  }
}

void FetchedCall::write_directly(const Image& image, Sequence& sequence) const {
  const compute::buffer target(static_cast<cl_mem>(image.original.data));
  const Index size = bytes_of(image.original.type);
  for (const Runs& runs : stored_runs(image.original, on_host_.batch_count)) {
    for (Index run = 0, first = runs.first; run < runs.count; ++run, first += runs.pitch) {
      sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
        return queue.enqueue_write_buffer_async(target, first * size, runs.length * size,
                                                &image.memory[(first - image.range.begin) * size], awaited);
      });
    }
  }
}

Call with_numbers_fetched(Call call) {
  FetchedCall fetched({.operation = Operation::scal,
                       .c = {.type = call.type()},
                       .alpha = call.alpha,
                       .beta = call.beta,
                       .alpha_times = std::exchange(call.alpha_times, {}),
                       .beta_times = std::exchange(call.beta_times, {})},
                      FetchedCall::Writing::afterwards);
  Sequence sequence(*call.queue);
  try {
    fetched.fetch(sequence);
    sequence.finish();
    call.alpha = fetched.on_host().alpha;
    call.beta = fetched.on_host().beta;
    fetched.write_back(sequence);
  } catch (const std::exception&) {
    sequence.settle();
    throw;
  }
  return call;
}

}  // namespace ballast::opencl
