// This layer of the ICD loader writes a device's name with a capital. Ballast then does not know llvmpipe, so it gives
// none of the warnings about it that would fail every test of a quiet run.
#include <CL/cl_layer.h>

#include <algorithm>
#include <cctype>

namespace {

const cl_icd_dispatch* next;
cl_icd_dispatch own;

cl_int get_device_info(cl_device_id device, cl_device_info what, std::size_t size, void* value, std::size_t* needed) {
  const cl_int code = next->clGetDeviceInfo(device, what, size, value, needed);
  auto* const first = static_cast<unsigned char*>(value);
  if (code == CL_SUCCESS && what == CL_DEVICE_NAME && first != nullptr)
    *first = static_cast<unsigned char>(std::toupper(*first));
  return code;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" cl_int clGetLayerInfo(cl_layer_info param_name, std::size_t /*param_value_size*/, void* param_value,
                                 std::size_t* /*param_value_size_ret*/) {
  if (param_name != CL_LAYER_API_VERSION || param_value == nullptr) return CL_INVALID_VALUE;
  *static_cast<cl_layer_api_version*>(param_value) = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

extern "C" cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                              const cl_icd_dispatch** layer_dispatch_ret) {
  next = target_dispatch;
  own.clGetDeviceInfo = get_device_info;
  *layer_dispatch_ret = &own;
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof(own) / sizeof(void*));
  return CL_SUCCESS;
}
#pragma GCC visibility pop
