// Runs in a worker process, and times one job through a library's Fortran interface, as a program would call it.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace ballast::tools {

// The request has "routine", "order", "rounds" and "files", of which the first that loads is used. The reply has the
// "result" in the format of a row, and Ballast's "report", whose call counts cover only this job.
nlohmann::json time_job(const nlohmann::json& request);

}  // namespace ballast::tools
