// Answers device queries with the values of the Disguise.
#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <cstring>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

std::string claimed_text(cl_device_id device, cl_device_info what, const Disguise& claims) {
  if (what == CL_DEVICE_NAME) return claims.name;
  if (what == CL_DEVICE_VENDOR) return claims.vendor;
  if (what != CL_DEVICE_EXTENSIONS || !claims.no_float64) return "";
  std::string extensions(1 << 16, '\0');
  DRIVER(clGetDeviceInfo)(device, what, extensions.size(), extensions.data(), nullptr);
  extensions.resize(std::strlen(extensions.c_str()));
  return boost::erase_all_copy(extensions, "cl_khr_fp64");
}

std::uint64_t claimed_limit(cl_device_info what, const Disguise& claims) {
  switch (what) {
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return claims.max_group_size;
    case CL_DEVICE_LOCAL_MEM_SIZE: return claims.local_memory_bytes;
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return claims.max_allocation_bytes;
    default: return 0;
  }
}

}  // namespace

extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void* value, size_t* needed) {
  const Disguise claims = disguise();
  if (const std::string text = claimed_text(device, what, claims); !text.empty()) {
    if (needed != nullptr) *needed = text.size() + 1;
    if (value != nullptr && size <= text.size()) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, text.c_str(), text.size() + 1);
    return CL_SUCCESS;
  }
  const cl_int code = DRIVER(clGetDeviceInfo)(device, what, size, value, needed);
  if (code != CL_SUCCESS || value == nullptr) return code;
  // Each of these answers is made of 64-bit numbers.
  const std::span numbers(static_cast<std::uint64_t*>(value), size / sizeof(std::uint64_t));
  if (what == CL_DEVICE_TYPE && claims.type != 0) numbers[0] = claims.type;
  if (what == CL_DEVICE_DOUBLE_FP_CONFIG && claims.no_float64) numbers[0] = 0;
  if (const std::uint64_t limit = claimed_limit(what, claims); limit != 0) {
    for (std::uint64_t& number : numbers) number = std::min(number, limit);
  }
  return code;
}

}  // namespace ballast::test::fault
