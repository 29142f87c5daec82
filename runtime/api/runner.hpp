#pragma once

#include "ballast/ballast.hpp"

namespace ballast::api {

// Returns the process's default handle for null, or null if that cannot be opened.
ballast_handle* or_default(ballast_handle* handle);

// Runs the routines of the C API. It returns a failure as a status, and records it as this thread's last error.
struct Runner {
  ballast_handle* handle;      // Null means the default handle.
  const ballast_queue* queue;  // This may be null.
  Call* kept = nullptr;        // If this is not null, a valid BLAS call is put here instead of being run.

  [[nodiscard]] bool has_device_numbers() const { return ballast::has_device_numbers(queue); }
  [[nodiscard]] ballast_status run(const Call& call) const noexcept;
  [[nodiscard]] ballast_status run_lapack(LapackCall call) const noexcept;
  [[nodiscard]] ballast_status skip(Type type) const noexcept;
  static ballast_status reject(const char* routine, const detail::BadArgument& bad) noexcept;
};

}  // namespace ballast::api
