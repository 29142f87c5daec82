// These requests serve `ballast bench` and `ballast tune`, which time calls through the plugin's ordinary `run`.
// call_json.hpp gives the form of a call and of a candidate ({"variant", "parameters"}).
//
// queue            -> {"address"} of the cl_command_queue in the plugin's own context, which lasts until `close`.
// keys             {"call"} -> [{"family", "precision", "shape"}] whose parameters the call uses. Builds nothing.
// variant_entries  {"family", "variant"} -> the entries of a tuning file that select the device's best parameters of
//                  that variant; each entry's provenance is their source.
// tuning_job       {"family", "precision", "size"?: [m, n, k]} -> {"kernel_version", "shapes": [{"shape", "calls",
//                  "current", "source", "candidates"}]}, or {"pointless": why}. A candidate may have a "misfit".
// prove            Builds and self-checks what "calls" need in the plugin's own context, or else one "part" of the
//                  full check's "parts". With "family", "precision" and a candidate, that context first drops its
//                  ladder for the candidate. -> {"verdict", "reason"}
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "backends/opencl/entry/engines.hpp"

namespace ballast::opencl {

nlohmann::json own_queue(const nlohmann::json& request, Engines& engines, HostLink& host);
nlohmann::json keys_of_call(const nlohmann::json& request, Engines& engines, HostLink& host);
nlohmann::json variant_entries(const nlohmann::json& request, Engines& engines, HostLink& host);
nlohmann::json tuning_job(const nlohmann::json& request, Engines& engines, HostLink& host);
nlohmann::json prove(const nlohmann::json& request, Engines& engines, HostLink& host);

}  // namespace ballast::opencl
