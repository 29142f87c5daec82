#include "netlib/library.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "host/direct_blas.hpp"

namespace ballast::netlib {

Shortcut find_shortcut(const char* routine) noexcept {
  ballast_handle* handle = ballast_default_handle();
  const auto* direct = static_cast<const DirectBlas*>(ballast_table()->extension(handle, direct_blas_extension));
  if (direct == nullptr) return {};
  std::array<char, 16> symbol{};
  std::snprintf(symbol.data(), symbol.size(), "%s_", routine);
  return {direct->find(handle, symbol.data()), direct->flop_limit, direct->calls};
}

void Library::run(const Call& call) const noexcept {
  ballast_handle* handle = ballast_default_handle();
  if (handle != nullptr && ballast_table()->run(handle, AbiCall(call).get()) == BALLAST_DONE) return;
  std::fprintf(stderr, "ballast: error: %s: %s\n", routine, ballast_last_error());
  ballast_write_reports();
  std::abort();
}

}  // namespace ballast::netlib
