#include "backends/opencl/driver/device.hpp"

#include "backends/opencl/driver/kernel_fault.hpp"

namespace ballast::opencl {
namespace {

cl_mem buffer_behind(const Argument& argument, const Plan& plan, std::span<const cl_mem> scratch) {
  for (std::size_t slot = 0; slot < scratch.size(); ++slot) {
    if (argument.buffer() == &plan.scratch[slot]) return scratch[slot];
  }
  return static_cast<cl_mem>(argument.buffer());
}

[[noreturn]] void blame(const Launch& launch, const compute::opencl_error& error) {
  if (is_out_of_memory(error)) throw compute::opencl_error(error.error_code());
  throw KernelFault(Verdict::failed_to_run, fmt::format("kernel {}: {}", launch.kernel, error.what()));
}

}  // namespace

const compute::event& Device::enqueue(const Plan& plan, const Step& step, std::span<const cl_mem> scratch,
                                      Sequence& sequence) {
  const Launch& launch = step.launch;
  const auto as_sizes = [](Index x, Index y, Index z) {
    return std::array{static_cast<std::size_t>(x), static_cast<std::size_t>(y), static_cast<std::size_t>(z)};
  };
  const auto &groups = launch.groups, &size = launch.group_size;
  const auto local = as_sizes(size.x, size.y, size.z);
  const auto global = as_sizes(groups.x * size.x, groups.y * size.y, groups.z * size.z);
  try {
    auto kernel = programs.kernel(launch.program, launch.kernel);
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
      const Argument& argument = launch.arguments[index];
      if (argument.is_buffer()) {
        kernel->set_arg(index, buffer_behind(argument, plan, scratch));
      } else {
        kernel->set_arg(index, argument.bytes().size(), argument.bytes().data());
      }
    }
    return sequence.add([&](compute::command_queue& target, const compute::wait_list& awaited) {
      return target.enqueue_nd_range_kernel(*kernel, global.size(), nullptr, global.data(), local.data(), awaited);
    });
  } catch (const compute::opencl_error& error) {
    blame(launch, error);
  }
}

void require_ran(const compute::event& event, const Launch& launch) {
  if (const cl_int status = event.status(); status < 0) blame(launch, compute::opencl_error(status));
}

}  // namespace ballast::opencl
