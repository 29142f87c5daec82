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
    const Arguments& arguments = launch.arguments;
    for (cl_uint index = 0; index < arguments.size(); ++index) {
      const auto slot = scratch.empty() ? std::nullopt : scratch_index(arguments.buffer(index));
      const std::span<const std::byte> bytes = slot ? std::as_bytes(scratch.subspan(*slot, 1)) : arguments.bytes(index);
      require_success(clSetKernelArg(kernel.get(), index, bytes.size(), bytes.data()));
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
