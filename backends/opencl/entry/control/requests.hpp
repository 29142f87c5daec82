// Answers the requests of opencl_control.h. Each is a JSON object whose "request" is one of the following, or one of
// those in timing_requests.hpp.
//
// late_cpu          Allows calls of the host's run_on_cpu from any thread until `close`, not only within `run`. -> {}
// candidates        Lists the devices that calls on host memory may use, the selected one first.
//                   -> {"candidates": [{"index", "device", "platform", "driver", "gpu", "float64"}]}
// skipped           Lists the devices that cannot be used at all. -> {"skipped": [{"name", "platform", "reason"}]}
// parameters        Lists the parameters that would be used, without building anything.
//                   -> {"device", "parameters": [{"family", "precision", "shape", "source", "origin", "values"}]}
// check             {"family"?, "precision"?} Takes each ladder down to the best rung that passes on every sample call
//                   and path. The outcome is in the report. "part" and "parts" may select a share of them.
//                   -> {"device", "applies"}
// check_parameters  {"family", "precision", "variant", "parameters"} Runs the same check on the given parameters.
//                   -> {"verdict", "reason"}, with a verdict of driver/kernel_fault.hpp
// repeat_check      Takes the same fields, plus "call", "listed" and "path". Runs one self-check for a rehearsal
//                   (see proof/crash/rehearsal.hpp). -> {"verdict"}
#pragma once

#include <string>
#include <string_view>

#include "backends/opencl/entry/engines.hpp"

namespace ballast::opencl {

std::string answer(std::string_view request, Engines& engines, HostLink& host);

}  // namespace ballast::opencl
