// These functions manage CLBlast's compiled kernels and their parameters. Ballast has other kernels, and its own cache
// and tuning files, so there is nothing for them to do. They succeed, because programs stop if they fail.
#include <string>
#include <unordered_map>

#include "ballast/plugin.h"
#include "dropin/clblast/types.hpp"

namespace clblast {

using Parameters = std::unordered_map<std::string, size_t>;

BALLAST_EXPORT StatusCode ClearCache() { return StatusCode::success; }
BALLAST_EXPORT StatusCode FillCache(cl_device_id /*device*/) { return StatusCode::success; }
BALLAST_EXPORT StatusCode RetrieveParameters(cl_device_id /*device*/, const std::string& /*kernel*/,
                                             Precision /*precision*/, Parameters& /*parameters*/) {
  return StatusCode::success;
}
BALLAST_EXPORT StatusCode OverrideParameters(cl_device_id /*device*/, const std::string& /*kernel*/,
                                             Precision /*precision*/, const Parameters& /*parameters*/) {
  return StatusCode::success;
}

extern "C" {
BALLAST_EXPORT StatusCode CLBlastClearCache() { return ClearCache(); }
BALLAST_EXPORT StatusCode CLBlastFillCache(cl_device_id device) { return FillCache(device); }
BALLAST_EXPORT StatusCode CLBlastOverrideParameters(cl_device_id /*device*/, const char* /*kernel*/,
                                                    Precision /*precision*/, size_t /*count*/, const char** /*names*/,
                                                    const size_t* /*values*/) {
  return StatusCode::success;
}
}

}  // namespace clblast
