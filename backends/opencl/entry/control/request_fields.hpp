// These read the fields that several requests share. Each throws an Error that names a bad value.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include "backends/opencl/model/kernel_family.hpp"

namespace ballast::opencl {

Family requested_family(const nlohmann::json& request);
Type requested_type(const nlohmann::json& request);
Parameters requested_parameters(const nlohmann::json& request);

}  // namespace ballast::opencl
