// Intercepts kernel launches, and tracks the buffers that they are given.
#include <algorithm>
#include <cstring>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

cl_int enforce_limits(cl_kernel kernel, std::span<const size_t> group) {
  const Disguise limits = disguise();
  size_t items = 1;
  for (const size_t extent : group) items *= extent;
  if (limits.max_group_size != 0 && items > limits.max_group_size) return CL_INVALID_WORK_GROUP_SIZE;
  if (limits.local_memory_bytes == 0) return CL_SUCCESS;
  cl_ulong used = 0;
  DRIVER(clGetKernelWorkGroupInfo)(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(used), &used, nullptr);
  return used > limits.local_memory_bytes ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

}  // namespace

extern "C" {

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (const cl_int error = injected_error(__func__)) return error;
  // The launch decides whether this is a buffer, assuming that no scalar equals the handle of a live one.
  cl_mem handle = nullptr;
  if (size == sizeof(cl_mem) && value != nullptr) std::memcpy(&handle, value, size);
  with_object(kernel, [&](Object& object) { object.buffers[index] = handle; });
  return DRIVER(clSetKernelArg)(kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint wait_count, const cl_event* wait_list,
                              cl_event* event) {
  const Object known = object_at(kernel);
  Subject subject{known.record};
  std::vector<cl_mem> buffers;
  for (const auto& [index, handle] : known.buffers) {
    const auto bytes = static_cast<std::int64_t>(object_at(handle).bytes);
    if (bytes > 0 && std::ranges::find(buffers, handle) == buffers.end()) buffers.push_back(handle);
    subject.buffer_flags |= object_at(handle).flags;
    subject.largest_buffer = std::max(subject.largest_buffer, bytes);
  }
  const auto rule = strike(subject);
  if (const cl_int error = enforce_limits(kernel, {local, local != nullptr ? dimensions : 0})) return error;

  const auto launch = [&](cl_event* done) {
    return DRIVER(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, wait_count, wait_list,
                                          done);
  };
  return submit({queue, wait_count, wait_list, event}, rule, [&] {
    if (!rule) return launch(event);
    if (wait_count > 0) DRIVER(clWaitForEvents)(wait_count, wait_list);
    const cl_int code = launch_and_damage(rule->effect, known.record, queue, buffers, [&] { return launch(nullptr); });
    return code != CL_SUCCESS ? code : DRIVER(clEnqueueMarkerWithWaitList)(queue, 0, nullptr, event);
  });
}

}  // extern "C"

}  // namespace ballast::test::fault
