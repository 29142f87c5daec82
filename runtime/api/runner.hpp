#pragma once

#include "ballast/ballast.hpp"

namespace ballast::api {

// Runs the routines of the C API. It returns a failure as a status, and records it as this thread's last error.
struct Runner {
  ballast_handle* handle;      // Null means the default handle.
  const ballast_queue* queue;  // This may be null.

  [[nodiscard]] ballast_status run(const Call& call) const noexcept;
  [[nodiscard]] ballast_status run_lapack(LapackCall call) const noexcept;
  [[nodiscard]] ballast_status skip(Type type) const noexcept;
  static ballast_status reject(const char* routine, const detail::BadArgument& bad) noexcept;
};

}  // namespace ballast::api
