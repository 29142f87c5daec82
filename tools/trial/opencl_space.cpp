#include "tools/trial/opencl_space.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

#define LOADED(name) opencl_function<decltype(name)>(loader_, #name)

namespace ballast::tools {
namespace {

// A preloaded layer, such as a tracer, takes precedence over the loader, as it does for the plugin.
template <class Function>
Function* opencl_function(const SharedLibrary& loader, const char* name) {
  void* preloaded = first_symbol(name);
  return preloaded != nullptr ? reinterpret_cast<Function*>(preloaded) : loader.function<Function>(name);
}

void require_opencl(cl_int status, std::string_view action) {
  if (status != CL_SUCCESS) throw Error(Status::failed, "cannot {}: OpenCL error {}", action, status);
}

}  // namespace

OpenclSpace::OpenclSpace(const OpenedBackend& backend)
    : finish_(LOADED(clFinish)),
      queue_(reinterpret_cast<cl_command_queue>(
          backend.control({{"request", "queue"}}).at("address").get<std::uintptr_t>())) {}

OpenclSpace::~OpenclSpace() {
  finish_(queue_);
  release_all();
}

template <class Handle>
Handle OpenclSpace::queue_info(cl_command_queue_info what) const {
  Handle handle = nullptr;
  require_opencl(LOADED(clGetCommandQueueInfo)(queue_, what, sizeof(void*), &handle, nullptr), "query the queue");
  return handle;
}

std::optional<DeviceUuid> OpenclSpace::uuid() const {
  constexpr cl_device_info device_uuid_khr = 0x106A;
  DeviceUuid uuid{};
  const cl_int status = LOADED(clGetDeviceInfo)(queue_info<cl_device_id>(CL_QUEUE_DEVICE), device_uuid_khr, uuid.size(),
                                                uuid.data(), nullptr);
  return status == CL_SUCCESS ? std::optional(uuid) : std::nullopt;
}

void OpenclSpace::write(void* buffer, Index offset, std::span<const std::byte> bytes) {
  require_opencl(LOADED(clEnqueueWriteBuffer)(queue_, static_cast<cl_mem>(buffer), CL_TRUE, offset, bytes.size(),
                                              bytes.data(), 0, nullptr, nullptr),
                 "write to the device");
}

void OpenclSpace::read(void* buffer, Index offset, std::span<std::byte> bytes) {
  require_opencl(LOADED(clEnqueueReadBuffer)(queue_, static_cast<cl_mem>(buffer), CL_TRUE, offset, bytes.size(),
                                             bytes.data(), 0, nullptr, nullptr),
                 "read from the device");
}

void OpenclSpace::repeat(void* buffer, Index offset, Index bytes) {
  auto* memory = static_cast<cl_mem>(buffer);
  require_opencl(LOADED(clEnqueueCopyBuffer)(queue_, memory, memory, 0, offset, bytes, 0, nullptr, nullptr),
                 "copy on the device");
}

void OpenclSpace::finish() { require_opencl(finish_(queue_), "finish the queue"); }

void* OpenclSpace::allocate(Index bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer =
      LOADED(clCreateBuffer)(queue_info<cl_context>(CL_QUEUE_CONTEXT), CL_MEM_READ_WRITE, bytes, nullptr, &status);
  require_opencl(status, fmt::format("allocate {} bytes on the device", bytes));
  return buffer;
}

void OpenclSpace::release(void* buffer) { LOADED(clReleaseMemObject)(static_cast<cl_mem>(buffer)); }

}  // namespace ballast::tools

#undef LOADED
