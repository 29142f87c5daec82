#include "backends/opencl/driver/launch.hpp"

#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {
namespace {

Sequence::Sizes as_sizes(Index x, Index y, Index z) {
  return {static_cast<std::size_t>(x), static_cast<std::size_t>(y), static_cast<std::size_t>(z)};
}

}  // namespace

void enqueue(const Launch& launch, const compute::kernel& kernel, std::span<const cl_mem> scratch, Sequence& sequence,
             Tracking tracking) {
  try {
    cl_uint index = 0;
    for (const Argument& argument : launch.arguments) {
      const auto slot = scratch_index(argument.buffer());
      const void* value = slot ? &scratch[*slot] : static_cast<const void*>(argument.bytes().data());
      require_success(clSetKernelArg(kernel.get(), index++, argument.bytes().size(), value));
    }
    const Extents &groups = launch.groups, &size = launch.group_size;
    sequence.launch(kernel.get(), as_sizes(groups.x * size.x, groups.y * size.y, groups.z * size.z),
                    as_sizes(size.x, size.y, size.z), tracking);
  } catch (const compute::opencl_error& error) {
    blame(launch.kernel, error);
  }
}

void require_ran(const compute::event& event, std::string_view kernel) {
  if (const cl_int status = event.status(); status < 0) blame(kernel, compute::opencl_error(status));
}

void blame(std::string_view kernel, const compute::opencl_error& error) {
  if (is_out_of_memory(error)) throw compute::opencl_error(error.error_code());
  throw KernelFault(Verdict::failed_to_run, fmt::format("kernel {}: {}", kernel, error.what()));
}

}  // namespace ballast::opencl
