// The requests of control.h. Each is a JSON object whose "request" is one of the following, or one of those in
// timing_requests.hpp.
//
// parameters        What would be used, without building anything.
//                   -> {"device", "parameters": [{"family", "precision", "shape", "source", "origin", "values"}]}
// check             {"family"?, "precision"?} Takes each ladder down to the best rung that passes on every sample call
//                   and path. The outcome is in the report. -> {"device"}
// repeat_check      {"family", "precision", "variant", "parameters", "call", "path"} One self-check, for a rehearsal in
// a
//                   child process. -> {"verdict"}
// check_parameters  {"family", "precision", "variant", "parameters"} The same check for the given parameters.
//                   -> {"verdict": "passed" | "not applicable" | "failed to build" | "failed to run" | "wrong",
//                   "reason"}
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "backends/opencl/engine/engines.hpp"

namespace ballast::opencl {

std::string answer(std::string_view request, Engines& engines, HostLink& host);

// The fields that requests share. Each throws an Error that names a bad value.
Family requested_family(const nlohmann::json& request);
Type requested_type(const nlohmann::json& request);
Parameters requested_parameters(const nlohmann::json& request);

}  // namespace ballast::opencl
