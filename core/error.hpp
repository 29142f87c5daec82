#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "ballast/call.hpp"

namespace ballast {

// Inside one library, failures are thrown as exceptions. `guarded` converts them to a status at the ABI boundary.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  Error(Status status, fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), status_(status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

// Returns the status of an Error, or Status::failed for any other exception.
Status status_of(const std::exception& error) noexcept;

// Returns the message of this thread's last failure in this library.
const char* last_error() noexcept;

// Records the exception that is being handled as the last error, and returns its status.
Status record_current_exception() noexcept;

template <class Action>
ballast_status guarded(Action&& action) noexcept {
  try {
    std::forward<Action>(action)();
    return BALLAST_DONE;
  } catch (...) {
    return static_cast<ballast_status>(record_current_exception());
  }
}

}  // namespace ballast
