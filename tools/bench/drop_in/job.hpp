// A worker's half of the drop-in rows: it times one job on a library with the Fortran names, as a program calls it.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace ballast::tools {

// The request has "files", of which the first that loads is used, "routine", "order" and "rounds". The reply has the
// "result" as a row shows it, and Ballast's "report" with only this job's calls.
nlohmann::json time_job(const nlohmann::json& request);

}  // namespace ballast::tools
