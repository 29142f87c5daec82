#include "core/error.hpp"

#include <array>
#include <cstdio>

namespace ballast {
namespace {

// A std::string would be destroyed too early for calls that are made while the thread or the process exits.
thread_local std::array<char, 2048> last_error_text{};

Status record(Status status, const char* text) {
  std::snprintf(last_error_text.data(), last_error_text.size(), "%s", text);
  return status;
}

}  // namespace

Status status_of(const std::exception& error) noexcept {
  const auto* ours = dynamic_cast<const Error*>(&error);
  return ours != nullptr ? ours->status() : Status::failed;
}

const char* last_error() noexcept { return last_error_text.data(); }

Status record_current_exception() noexcept {
  try {
    throw;

  } catch (const std::bad_alloc&) {
    return record(Status::failed, "out of host memory");
  } catch (const std::exception& error) {
    return record(status_of(error), error.what());
  } catch (...) {
    return record(Status::failed, "unknown exception");
  }
}

}  // namespace ballast
