// Intercepts the creation and release of objects, and counts those that are alive.
#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

std::mutex objects_mutex;

std::map<void*, Object>& objects() {
  static auto* const table = new std::map<void*, Object>;
  return *table;
}

template <class Handle>
cl_int retained(Handle handle, const char* kind, cl_int (*retain)(Handle)) {
  const cl_int code = retain(handle);
  const std::lock_guard lock(objects_mutex);
  if (code == CL_SUCCESS) ++objects().try_emplace(handle, Object{kind, 0}).first->second.references;
  return code;
}

// The entry is erased before the release, because the driver may reuse the address for another thread's object at once.
template <class Handle>
cl_int released(Handle handle, cl_int (*release)(Handle)) {
  std::unique_lock lock(objects_mutex);
  if (const auto found = objects().find(handle); found != objects().end() && --found->second.references == 0) {
    if (found->second.stand_in != nullptr) DRIVER(clReleaseProgram)(found->second.stand_in);
    objects().erase(found);
    note_release(handle);
  }
  lock.unlock();
  return release(handle);
}

}  // namespace

void adopt(void* handle, Object object) {
  const std::lock_guard lock(objects_mutex);
  if (handle != nullptr) objects()[handle] = std::move(object);
}

void with_object(void* handle, const std::function<void(Object&)>& action) {
  const std::lock_guard lock(objects_mutex);
  if (const auto found = objects().find(handle); found != objects().end()) action(found->second);
}

Object object_at(void* handle) {
  Object copy;
  with_object(handle, [&](const Object& object) { copy = object; });
  return copy;
}

std::map<std::string, std::int64_t> live_objects() {
  const std::lock_guard lock(objects_mutex);
  std::map<std::string, std::int64_t> counts;
  for (const auto& [handle, object] : objects()) ++counts[object.kind];
  return counts;
}

extern "C" {

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* code) {
  return created(__func__, {"context"}, code, DRIVER(clCreateContext), properties, count, devices, notify, data);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int* code) {
  return created(__func__, {"queue"}, code, DRIVER(clCreateCommandQueue), context, device, properties);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* memory, cl_int* code) {
  if (const auto limit = disguise().max_allocation_bytes; limit != 0 && size > limit) {
    if (code != nullptr) *code = CL_INVALID_BUFFER_SIZE;
    return nullptr;
  }
  cl_mem buffer = created(__func__, {.kind = "buffer", .bytes = size, .flags = flags}, code, DRIVER(clCreateBuffer),
                          context, flags, size, memory);
  if (buffer != nullptr && (flags & CL_MEM_USE_HOST_PTR) != 0) note_host_memory(buffer, memory, size);
  return buffer;
}

cl_mem clCreateSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                         cl_int* code) {
  const size_t size = region != nullptr ? static_cast<const cl_buffer_region*>(region)->size : 0;
  return created(__func__, {.kind = "buffer", .bytes = size, .flags = flags | object_at(whole).flags}, code,
                 DRIVER(clCreateSubBuffer), whole, flags, type, region);
}

// A rule with the code CL_SUCCESS loses the callback.
cl_int clSetMemObjectDestructorCallback(cl_mem buffer, void (*notify)(cl_mem, void*), void* data) {
  if (const auto rule = strike({{.function = __func__}})) return rule->code;
  return DRIVER(clSetMemObjectDestructorCallback)(buffer, notify, data);
}

cl_event clCreateUserEvent(cl_context context, cl_int* code) {
  return created(__func__, {"event"}, code, DRIVER(clCreateUserEvent), context);
}

cl_int clRetainContext(cl_context handle) { return retained(handle, "context", DRIVER(clRetainContext)); }
cl_int clRetainCommandQueue(cl_command_queue handle) { return retained(handle, "queue", DRIVER(clRetainCommandQueue)); }
cl_int clRetainMemObject(cl_mem handle) { return retained(handle, "buffer", DRIVER(clRetainMemObject)); }
cl_int clRetainProgram(cl_program handle) { return retained(handle, "program", DRIVER(clRetainProgram)); }
cl_int clRetainKernel(cl_kernel handle) { return retained(handle, "kernel", DRIVER(clRetainKernel)); }
cl_int clRetainEvent(cl_event handle) { return retained(handle, "event", DRIVER(clRetainEvent)); }

cl_int clReleaseContext(cl_context handle) { return released(handle, DRIVER(clReleaseContext)); }
cl_int clReleaseCommandQueue(cl_command_queue handle) { return released(handle, DRIVER(clReleaseCommandQueue)); }
cl_int clReleaseMemObject(cl_mem handle) { return released(handle, DRIVER(clReleaseMemObject)); }
cl_int clReleaseProgram(cl_program handle) { return released(handle, DRIVER(clReleaseProgram)); }
cl_int clReleaseKernel(cl_kernel handle) { return released(handle, DRIVER(clReleaseKernel)); }
cl_int clReleaseEvent(cl_event handle) { return released(handle, DRIVER(clReleaseEvent)); }

}  // extern "C"

}  // namespace ballast::test::fault
