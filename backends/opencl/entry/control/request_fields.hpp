// These read the fields that several requests share. Each throws an Error that names a bad value.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include "backends/opencl/model/kernel_family.hpp"
#include "backends/opencl/proof/proof.hpp"

namespace ballast::opencl {

Family requested_family(const nlohmann::json& request);
Type requested_type(const nlohmann::json& request);
Parameters requested_parameters(const nlohmann::json& request);
// Without "part" and "parts", it is the whole.
Share requested_share(const nlohmann::json& request);

}  // namespace ballast::opencl
