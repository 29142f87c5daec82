// Preloaded, it gives each of the first platform's devices its own looks. MOCK_DEVICES is a JSON list with an object
// for each: "name", "platform", "vendor", "language", "gpu", "units", "gib", "unified", "float64" and "builds".
#include <CL/cl.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

namespace {

using nlohmann::json;

// The ICD loader may have come with a plugin, out of the reach of RTLD_NEXT.
#define DRIVER(name) reinterpret_cast<decltype(&::name)>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

// The address of an entry stands for its device's platform.
json& mocks() {
  static auto* const list = new json(json::parse(std::getenv("MOCK_DEVICES")));
  return *list;
}

json& mock_of(cl_device_id device) {
  cl_platform_id platform = nullptr;
  DRIVER(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
  std::array<cl_device_id, 16> all{};
  DRIVER(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, all.size(), all.data(), nullptr);
  return mocks().at(std::ranges::find(all, device) - all.begin());
}

struct Answer {
  size_t room;
  void* place;
  size_t* needed;

  cl_int bytes(const void* source, size_t size) const {
    if (needed != nullptr) *needed = size;
    if (place != nullptr && room < size) return CL_INVALID_VALUE;
    if (place != nullptr) std::memcpy(place, source, size);
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int text(const std::string& value) const { return bytes(value.c_str(), value.size() + 1); }
  template <class Number>
  [[nodiscard]] cl_int number(Number value) const {
    return bytes(&value, sizeof(Number));
  }
};

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void* value, size_t* needed) {
  json& mock = mock_of(device);
  const Answer answer{size, value, needed};
  switch (what) {
    case CL_DEVICE_NAME: return answer.text(mock.at("name"));
    case CL_DEVICE_VENDOR: return answer.text(mock.value("vendor", "Mock"));
    case CL_DEVICE_OPENCL_C_VERSION: return answer.text("OpenCL C " + mock.value("language", "1.2"));
    case CL_DEVICE_EXTENSIONS: return answer.text(mock.value("float64", true) ? "cl_khr_fp64" : "");
    case CL_DEVICE_PLATFORM: return answer.number(&mock);
    case CL_DEVICE_TYPE:
      return answer.number<cl_device_type>(mock.value("gpu", true) ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return answer.number(mock.value("units", cl_uint{2}));
    case CL_DEVICE_GLOBAL_MEM_SIZE: return answer.number(mock.value("gib", cl_ulong{8}) << 30);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return answer.number<cl_bool>(mock.value("unified", false) ? CL_TRUE : CL_FALSE);
    default: return DRIVER(clGetDeviceInfo)(device, what, size, value, needed);
  }
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t size, void* value, size_t* needed) {
  for (json& mock : mocks()) {
    if (static_cast<void*>(&mock) == platform) return Answer{size, value, needed}.text(mock.value("platform", "Mock"));
  }
  return DRIVER(clGetPlatformInfo)(platform, what, size, value, needed);
}

cl_context clCreateContext(const cl_context_properties* /*mock_platform*/, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* code) {
  return DRIVER(clCreateContext)(nullptr, count, devices, notify, data, code);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  if (!mock_of(devices[0]).value("builds", true)) return CL_BUILD_PROGRAM_FAILURE;
  return DRIVER(clBuildProgram)(program, count, devices, options, notify, data);
}
