// The requests of opencl_control.h. Each is a JSON object whose "request" is one of the following, or one of those in
// timing_requests.hpp.
//
// late_cpu          The host's run_on_cpu may be called from any thread until `close`, and not only within `run`. -> {}
// candidates        The devices that calls on host memory may use, the selected one first.
//                   -> {"candidates": [{"index", "device", "platform", "driver", "gpu", "float64"}]}
// skipped           The devices that cannot be used at all. -> {"skipped": [{"name", "platform", "reason"}]}
// parameters        What would be used, without building anything.
//                   -> {"device", "parameters": [{"family", "precision", "shape", "source", "origin", "values"}]}
// check             {"family"?, "precision"?} Takes each ladder down to the best rung that passes on every sample call
//                   and path. The outcome is in the report. -> {"device"}
// check_parameters  {"family", "precision", "variant", "parameters"} The same check for the given parameters.
//                   -> {"verdict", "reason"}, with a verdict of driver/kernel_fault.hpp
// repeat_check      The same fields, "call", "listed" and "path". One self-check, for a rehearsal. -> {"verdict"}
#pragma once

#include <string>
#include <string_view>

#include "backends/opencl/entry/engines.hpp"

namespace ballast::opencl {

std::string answer(std::string_view request, Engines& engines, HostLink& host);

}  // namespace ballast::opencl
