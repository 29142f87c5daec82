#include "dropin/blas/library.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "core/os/process.hpp"
#include "core/supervision.hpp"

namespace ballast::netlib {
namespace {

void raise_alarm() {
  const auto alarm = variable(alarm_variable);
  if (!alarm) return;
  char* file = nullptr;
  const auto supervisor = static_cast<ProcessId>(std::strtol(alarm->c_str(), &file, 10));
  if (supervisor > 0 && *file == ':') alert_supervisor(supervisor, file + 1);
}

}  // namespace

const DirectBlas* direct_blas(ballast_handle* handle) noexcept {
  if (handle == nullptr) return nullptr;
  return static_cast<const DirectBlas*>(ballast_table()->extension(handle, direct_blas_extension));
}

Shortcut find_shortcut(ballast_handle* handle, const char* routine, const char* suffix) noexcept {
  const DirectBlas* direct = direct_blas(handle);
  if (direct == nullptr) return {};
  std::array<char, 16> symbol{};
  std::snprintf(symbol.data(), symbol.size(), "%s%s", routine, suffix);
  return {direct->find(handle, symbol.data()), direct->flop_limit, direct->element_limit, direct->calls};
}

void end_process(const char* subject, const char* cause) noexcept {
  std::fprintf(stderr, "ballast: error: %s: %s\n", subject, cause);
  ballast_write_reports();
  raise_alarm();
  abort_process();
}

void Library::run(const Call& call) const noexcept {
  if (handle != nullptr && ballast_table()->run(handle, AbiCall(call).get()) == BALLAST_DONE) return;
  end_process(routine, ballast_last_error());
}

}  // namespace ballast::netlib
